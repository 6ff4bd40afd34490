// A language server for .note files. It reports each line with BAD, WARN or HINT in it, and each
// `use NAME` whose NAME.note has GONE in it. CRASH and HANG in a text do that. Its argument is "pull", "push" or "deaf".
import { appendFileSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createMessageConnection, ErrorCodes, ResponseError } from "vscode-jsonrpc/node";

const SEVERITIES = { BAD: 1, WARN: 2, HINT: 4 };
const pushes = ["push", "deaf"].includes(process.argv[2]);
const open = new Map();
const rpc = createMessageConnection(process.stdin, process.stdout);
appendFileSync(`${process.env.HOME}/starts`, `${JSON.stringify(process.env)}\n`);

const textOf = (uri) => open.get(uri) ?? readFileSync(fileURLToPath(uri), "utf8");

function diagnose(uri) {
  if (textOf(uri).includes("CRASH")) {
    console.error("fatal: out of notes");
    process.exit(3);
  }
  return textOf(uri)
    .split("\n")
    .flatMap((text, line) => {
      const used = /^use (\w+)/.exec(text)?.[1];
      const isBroken = used && textOf(new URL(`${used}.note`, uri).href).includes("GONE");
      const word = isBroken ? "BAD" : /BAD|WARN|HINT/.exec(text)?.[0];
      const start = { line, character: Math.max(text.indexOf(word), 0) };
      const message = text.replace(/ *#.*/, "").trim();
      return word
        ? { range: { start, end: start }, severity: SEVERITIES[word], code: `N${SEVERITIES[word]}`, message }
        : [];
    });
}

const publish = (uri, diagnostics) =>
  rpc.sendNotification("textDocument/publishDiagnostics", { uri, diagnostics });

function take(uri, text) {
  open.set(uri, text);
  if (!pushes || text.includes("HANG")) return;
  // As real ones do: at once that the syntax is fine, and the rest later.
  publish(uri, []);
  setTimeout(() => open.has(uri) && publish(uri, diagnose(uri)), 30);
}

// As servers built on tower-lsp do, it never answers a `$/` request. A "deaf" one answers no barrier at all.
rpc.onRequest((method) =>
  method.startsWith("$/") || (process.argv[2] === "deaf" && method.endsWith("barrier"))
    ? new Promise(() => {})
    : new ResponseError(ErrorCodes.MethodNotFound, method),
);
rpc.onRequest("initialize", () => ({ capabilities: {} }));
rpc.onNotification("textDocument/didOpen", ({ textDocument: { uri, text } }) => take(uri, text));
rpc.onNotification("textDocument/didChange", ({ textDocument, contentChanges }) =>
  take(textDocument.uri, contentChanges[0].text),
);
rpc.onNotification("textDocument/didClose", ({ textDocument: { uri } }) => {
  open.delete(uri);
  if (pushes) publish(uri, []);
});
if (!pushes) {
  rpc.onRequest("textDocument/diagnostic", ({ textDocument: { uri } }) =>
    textOf(uri).includes("HANG") ? new Promise(() => {}) : { kind: "full", items: diagnose(uri) },
  );
}
rpc.listen();
