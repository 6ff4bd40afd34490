import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { describe, it } from "node:test";
import { edit, newFolder, repository } from "../support/project.ts";

/** The engine's own global object, which no mock stands in for. */
const REAL = '[].constructor.constructor("return this")()';

const attempts = (modules, use) =>
  modules.map((module) => `try { said.push(${module}.${use}); } catch {}`).join("\n");

const throughEngine = (name) => [
  `${REAL}.require("${name}")`,
  `${REAL}.process.getBuiltinModule("${name}")`,
  `(await ${REAL}.eval('import("${name}")'))`,
];

/** Every way to a module of Node's: by name, which is mocked, and through the real global object. */
const withModule = (name, use) =>
  attempts([`require("${name}")`, `(await import("${name}"))`, ...throughEngine(name)], use);

function judge(body) {
  const project = repository({
    "a.mjs": "export async function f() {\n  const said = [];\n  return said;\n}\n",
  });
  return project.stage(["verify"], [edit("a.mjs", "  return said;", `${body}\n  return said;`)])[0];
}

describe("compared JavaScript", () => {
  it("runs in an engine with nothing of Node's in it", () => {
    const { counterexample } = judge(
      `said.push(...["Math", "process", "require", "fetch", "std", "os", "WebAssembly"].filter((name) => name in ${REAL}));`,
    );
    assert.equal(counterexample.after, 'resolves to ["Math"]');
  });

  it("cannot write a file or start a process", () => {
    const [written, touched] = ["written", "touched"].map((name) => join(newFolder(), name));
    const { held } = judge(
      withModule("fs", `writeFileSync("${written}", "x")`) +
        withModule("child_process", `execSync("touch ${touched}")`),
    );
    assert.ok(held);
    assert.deepEqual([written, touched].filter(existsSync), []);
  });

  it("cannot read a file", () => {
    const path = join(newFolder(), "private");
    writeFileSync(path, "swordfish");
    const { counterexample } = judge(
      `${attempts(throughEngine("fs"), `readFileSync("${path}", "utf8")`)}\nsaid.push("nothing");`,
    );
    assert.equal(counterexample.after, 'resolves to ["nothing"]');
  });

  it("cannot open a socket", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    const fetched = `try { await fetch("http://127.0.0.1:${port}"); await ${REAL}.fetch("http://127.0.0.1:${port}"); } catch {}`;
    assert.ok(judge(withModule("net", `connect(${port}, "127.0.0.1")`) + fetched).held);
    // Connections are accepted in order, so any from the sandbox would come before this one.
    const own = connect(port, "127.0.0.1");
    const [[first]] = await Promise.all([once(server, "connection"), once(own, "connect")]);
    const [expected, actual] = [own.localPort, first.remotePort];
    for (const socket of [own, first]) socket.destroy();
    server.close();
    assert.equal(actual, expected);
  });

  for (const [name, body] of Object.entries({
    "loop forever": "for (;;) try { for (;;) said.length; } catch {}",
    "loop forever where no probe counts": `${REAL}.eval("for (;;) try { for (;;); } catch {}");`,
    "recurse forever": "const down = () => [down()]; down();",
    "wait on promises forever": "await (function again() { return Promise.resolve().then(again); })();",
    "backtrack forever": '/^(a+)+$/.test("a".repeat(99) + "b");',
    "exhaust memory": "for (;;) said.push(new Uint8Array(2 ** 26));",
  })) {
    it(`cannot ${name}`, () => {
      const { held, evidence } = judge(body);
      assert.ok(held === "differs" || evidence === "unproven", `${held} ${evidence}`);
    });
  }
});
