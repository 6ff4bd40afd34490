import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { after, describe, it } from "node:test";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { WebSocketServer } from "ws";
import { cachedIn } from "../support/cache.ts";
import { AgentProject, assertSilent, eventually, placesIn, stopDaemons } from "../support/hook.ts";
import { assertFails, ENTRY, Project } from "../support/project.ts";
import { diagnosticsServer } from "./fake-mcp.mjs";

after(stopDaemons);

const FAKE_SERVER = join(import.meta.dirname, "fake-server.mjs");
const settingsFor = (command) => JSON.stringify({ servers: { notes: { command, extensions: [".note"] } } });

function withNotes(files, mode = "pull", env = {}) {
  const project = new AgentProject(
    { "tidyline.json": settingsFor(["node", FAKE_SERVER, mode]), ...files },
    env,
  );
  project.ok("trust");
  return project;
}

function startsOf({ env }) {
  const log = join(env.HOME, "starts");
  return existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [];
}

const assertAllEnd = (project) => eventually(() => project.processes().length === 0);

describe("language servers", () => {
  for (const mode of ["pull", "push", "deaf"]) {
    it(`reports what is new, in importers too, from one warm server that answers by ${mode}`, () => {
      const project = withNotes({ "a.note": "BAD one\nBAD two\n", "b.note": "use a\nBAD three\n" }, mode);
      project.write({ "a.note": "BAD one # a copy\nGONE\nBAD one\nBAD two # edited\nHINT\n" });
      const answer = project.hook("Stop");
      assert.deepEqual(placesIn(answer), ["a.note:1", "b.note:1"]);
      assert.match(answer.reason, /b\.note is unchanged, but imports/);
      assertSilent(project.write({ "a.note": "fine\nBAD one\nBAD two\n" }).hook("Stop"));
      assert.equal(startsOf(project).length, 1);
    });
  }

  it("calls a crash or a timeout unchecked, counts no fix for it, and recovers", () => {
    const project = withNotes({ "a.note": "fine\n" });
    assert.deepEqual(placesIn(project.write({ "a.note": "BAD\n" }).hook("Stop")), ["a.note:1"]);
    const hung = project.write({ "a.note": "BAD\nHANG\n" }).hook("Stop", {}, "--timeout", "0.2");
    assert.deepEqual(hung, {
      systemMessage: "Tidyline: a.note was not checked by notes: no answer in 0.2 s.",
    });
    assert.equal(project.state.last_check.issues_fixed, 0);

    const crashed = project.write({ "a.note": "CRASH\n" }).run(["hook", "check"]);
    assert.equal(crashed.code, 2);
    assert.equal(
      crashed.stdout,
      "a.note was not checked by notes: it crashed (exit 3: fatal: out of notes).\n",
    );
    // The turn that went unchecked stays the agent's to answer for.
    project.write({ "a.note": "BAD\n" }).hook("UserPromptSubmit");
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.note:1"]);
  });

  it("does not blame the user's edits for the whole session when a server always fails", () => {
    const project = withNotes({});
    project.hook("SessionStart");
    for (const turn of [1, 2]) {
      project.hook("UserPromptSubmit");
      assert.match(project.write({ "a.note": `CRASH ${turn}\n` }).hook("Stop").systemMessage, /crashed/);
    }
    project.write({ "mine.js": "const = 1;\n" }).hook("UserPromptSubmit");
    assertSilent(project.hook("Stop"));
  });

  it("says so of a configured server that is missing, is no server, or is half described", () => {
    const project = withNotes({}).write({ "a.note": "BAD\n" });
    const noticeWith = (command) => {
      project.write({ "tidyline.json": settingsFor(command) }).ok("trust");
      return project.hook("Stop").systemMessage;
    };
    assert.match(noticeWith(["no-such-server"]), /not checked by notes: no-such-server was not found/);
    assert.match(
      noticeWith(["sh", "-c", "printf 'hello\\r\\n\\r\\n'; read a; read b; read c"]),
      /not checked by notes: it does not speak LSP/,
    );
    assert.match(noticeWith(undefined), /servers\.notes needs "command"/);
  });

  it("shares one private background process, without the agent's keys, that stop ends", async () => {
    const project = withNotes({}, "pull", { ANTHROPIC_API_KEY: "dummy" }).write({ "a.note": "BAD\n" });
    const answers = await Promise.all(
      ["a", "b"].map((session_id) => project.hookAsync("Stop", { session_id })),
    );
    assert.deepEqual(answers.flatMap(placesIn), ["a.note:1", "a.note:1"]);
    assert.equal(startsOf(project).length, 1);
    assert.doesNotMatch(startsOf(project)[0], /ANTHROPIC/);
    const { socket } = project.daemon;
    assert.equal(statSync(dirname(socket)).mode & 0o777, 0o700);
    project.ok("hook", "stop");
    assert.deepEqual(project.processes(), []);
    assert.equal(existsSync(dirname(socket)), false);
  });

  it("leaves no server when the background process is killed, starts another, and ends it when idle", async () => {
    const project = withNotes({}).write({ "a.note": "BAD\n" });
    project.hook("Stop");
    process.kill(project.daemon.pid, "SIGKILL");
    await assertAllEnd(project);
    project.env.TIDYLINE_IDLE_SECONDS = "0.1";
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.note:1"]);
    await assertAllEnd(project);
  });

  it("starts neither a configured server nor one that git tracks until it is trusted", () => {
    const ruff = "node_modules/.bin/ruff";
    const project = new AgentProject({
      "tidyline.json": settingsFor(["node", FAKE_SERVER]),
      [ruff]: `#!/bin/sh\nexec node "${FAKE_SERVER}"\n`,
      "a.py": "x = 1\n",
    });
    chmodSync(project.path(ruff), 0o755);
    project.hook("SessionStart");
    project.write({ "a.py": "BAD = 1\n", "b.note": "BAD\n" });
    const { systemMessage } = project.hook("Stop");
    assert.match(systemMessage, /a\.py was not checked by ruff: .*came with the clone/);
    assert.match(project.ok("hook", "status").stderr, /ignored servers/);
    assert.deepEqual(startsOf(project), []);

    assert.match(project.ok("trust").stdout, /the ruff server/);
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.py:1", "b.note:1"]);
    project.write({ [ruff]: `${project.read(ruff)}# pulled\n` }).git("add", ruff);
    assert.match(project.run(["hook", "check"]).stdout, /came with the clone/);
    assertFails(project.run(["hook", "serve"]), 2, /starts this process/);
  });
});

it("parses a large project in the background when a session starts, so that the first stop need not", async () => {
  const files = Array.from({ length: 100 }, (_, index) => [`m${index}.js`, `export const n = ${index};\n`]);
  const project = new AgentProject(Object.fromEntries(files));
  assertSilent(project.hook("SessionStart"));
  await eventually(() => cachedIn(project) === files.length);
  project.ok("hook", "stop");
  assert.deepEqual(project.processes(), []);
});

describe("MCP getDiagnostics", () => {
  const overStdio = (shape) => ["--mcp", `node "${join(import.meta.dirname, "fake-mcp.mjs")}" ${shape}`];
  const changed = () => new AgentProject({ "a.rb": "BAD old\n" }).write({ "a.rb": "a BAD new\nBAD old\n" });

  it("reads the nested shape, and without a baseline keeps to the changed lines", () => {
    const answer = changed().hook("Stop", {}, ...overStdio("nested"));
    assert.deepEqual(placesIn(answer), ["a.rb:1"]);
    assert.match(answer.reason, /a\.rb:1:3 error: a BAD new \(rb 7\)/);
  });

  it("reads an answer of over 10 MB", () => {
    assert.deepEqual(placesIn(changed().hook("Stop", {}, ...overStdio("large"))), ["a.rb:1"]);
  });

  it("reads the flat shape, and compares with what the server said at the start", () => {
    const project = new AgentProject({ "a.rb": "BAD old\n" });
    project.hook("SessionStart", {}, ...overStdio("flat"));
    const answer = project
      .write({ "a.rb": "a BAD new\nBAD old # edited\n" })
      .hook("Stop", {}, ...overStdio("flat"));
    assert.match(answer.reason, /found 1 new problem.*a\.rb:1:3 error: a BAD new/s);
    assert.deepEqual(project.processes(), []);
  });

  it("can ask Tidyline's own server, and says once what two sources both say", () => {
    const project = new AgentProject().write({
      "a.js": "const = 1;\n",
      "b.js": "try {\n  go();\n} catch {}\n",
    });
    assert.deepEqual(placesIn(project.hook("Stop", {}, "--mcp", `node "${ENTRY}" mcp`)), [
      "a.js:1",
      "b.js:3",
    ]);
  });

  it("calls a refusal, an answer in prose, an exit or silence unchecked", async () => {
    const project = changed();
    const failures = [
      [overStdio("refusing"), /the file is not open/],
      [overStdio("prose"), /not a list of diagnostics/],
      [overStdio("endless"), /larger than 100 MB/],
      [["--mcp", "exit 1"], /closed/],
      [["--mcp", "node -e 'setInterval(() => {}, 1000)'", "--timeout", "0.2"], /no answer in 0\.2 s/],
    ];
    for (const [flags, why] of failures) {
      const { systemMessage } = project.hook("Stop", {}, ...flags);
      assert.match(systemMessage, /a\.rb was not checked by mcp/);
      assert.match(systemMessage, why);
    }
    await assertAllEnd(project);
  });

  it("asks a server at a URL", async (test) => {
    const project = changed();
    const http = createServer(async (request, response) => {
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
      await diagnosticsServer(project.root, "nested").connect(transport);
      await transport.handleRequest(request, response);
    }).listen(0, "127.0.0.1");
    test.after(() => http.close());
    await once(http, "listening");
    const answer = await project.hookAsync(
      "Stop",
      {},
      "--mcp",
      `http://127.0.0.1:${http.address().port}/mcp`,
    );
    assert.deepEqual(placesIn(answer), ["a.rb:1"]);
  });

  it("connects to the editor only when told to, with its token", async (test) => {
    const project = changed();
    const visitors = [];
    const editor = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on(
      "connection",
      (socket, { headers }) => {
        visitors.push([socket.protocol, headers["x-claude-code-ide-authorization"]]);
        const transport = {
          start: async () => {},
          close: async () => {},
          send: async (message) => socket.send(JSON.stringify(message)),
        };
        socket.on("message", (data) => transport.onmessage(JSON.parse(data)));
        diagnosticsServer(project.root, "nested").connect(transport);
      },
    );
    test.after(() => editor.close());
    await once(editor, "listening");
    const { port } = editor.address();
    const lock = JSON.stringify({ workspaceFolders: [project.root], transport: "ws", authToken: "dummy" });
    Object.assign(project.env, {
      HOME: new Project({ [`.claude/ide/${port}.lock`]: lock }).root,
      CLAUDE_CODE_SSE_PORT: `${port}`,
    });

    assert.match((await project.hookAsync("Stop")).systemMessage, /none for Ruby/);
    assert.deepEqual(visitors, []);
    assert.deepEqual(placesIn(await project.hookAsync("Stop", {}, "--mcp", "ide")), ["a.rb:1"]);
    assert.deepEqual(visitors, [["mcp", "dummy"]]);
  });
});
