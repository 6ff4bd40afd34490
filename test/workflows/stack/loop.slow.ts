import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { after, it } from "node:test";
import { anchorAt } from "../../../scripts/lib/web/review-shared/anchors.ts";
import { newEvent } from "../../../scripts/lib/web/review-shared/threads.ts";
import { assertFails, fromJsonl, Project, toJsonl } from "../../support/project.ts";
import {
  CART,
  call,
  change,
  dataIn,
  SUITE,
  serve,
  shop,
  stack,
  start,
  threadsIn,
} from "../../support/stack.ts";

const project = shop();
const ran = stack(project, "run", "main");
let server = await serve(project);
after(() => server.kill());

function onCart(line, said) {
  const anchor = anchorAt(CART.split("\n"), "new", project.git("rev-parse", "HEAD:src/cart.js"), {
    start: line,
    end: line,
  });
  return newEvent({ type: "comment", slice: "any", path: "src/cart.js", anchor, text: said }, "reviewer", 1);
}
const [rounding, naming] = [onCart(7, "Round down."), onCart(4, "Why let?")];
const post = (body, headers) => call(server.url, "/events", { body, headers });
const commit = (...paths) =>
  project.run([
    "stack",
    "commit",
    rounding.id,
    "--json",
    "--test",
    SUITE,
    "-m",
    "Round down",
    "--",
    ...paths,
  ]);

it("refuses a request with no token, or a foreign Host or Origin, and a malformed one", async () => {
  const { origin, port } = new URL(server.url);
  assert.equal(origin, `http://127.0.0.1:${port}`);
  for (const path of ["/", "/page", "/update", "/updates", "/health", "/events"]) {
    const body = path === "/events" ? [rounding] : undefined;
    const answers = await Promise.all([
      call(origin, path, { body }),
      call(`${origin}/?token=wrong`, path, { body }),
      call(server.url, path, { body, headers: { host: `foreign.test:${port}` } }),
      call(server.url, path, { body, headers: { origin: "http://foreign.test" } }),
      call(server.url, path, { body, headers: { origin: "null" } }),
    ]);
    assert.deepEqual(
      answers.map(({ status }) => status),
      [401, 401, 403, 403, 403],
      path,
    );
  }
  assert.equal((await post([{ ...rounding, author: "agent" }])).status, 400);
  assert.equal((await post([{ ...rounding, text: " " }])).status, 400);
  assert.deepEqual(threadsIn(project), []);
  assert.equal(statSync(project.path(".agents/local/state/stack/server.json")).mode & 0o077, 0);
});

it("is live only while an agent waits, and wakes it with a thread and its code", async () => {
  assert.match(stack(project, "status").gaps.join(), /^no agent waits/);
  const waiting = start(project, "comments", "--wait");
  const printed = text(waiting.child.stdout);
  while (!stack(project, "status").live) assert.equal(waiting.child.exitCode, null);
  assert.equal((await post([rounding, naming], { origin: new URL(server.url).origin })).status, 200);
  assert.equal((await post([rounding])).text, '{"stored":0}');
  const threads = fromJsonl(await printed);
  assert.deepEqual(
    threads.map(({ id, file, line, code, messages }) => [id, file, line, code, messages.length]),
    [
      [rounding.id, "src/cart.js", 7, "  return Math.round(sum - discount);", 1],
      [naming.id, "src/cart.js", 4, "  let sum = 0;", 1],
    ],
  );
});

it("commits nothing when the suite is red, or green only thanks to a file that is not named", () => {
  const head = project.git("rev-parse", "HEAD");
  project.write({
    "src/cart.js": `import { floor } from "./floor.js";\n${CART.replace("Math.round", "floor")}`,
    "src/floor.js": "export const floor = Math.floor;\n",
  });
  assertFails(
    commit("src/cart.js"),
    1,
    /suite failed \(exit 1: test\/cart.test.js\), so nothing was committed/,
  );
  assertFails(commit("src/cart.js", "package.json"), 1, /no change to commit in package.json/);
  assertFails(commit("../outside.js"), 2, /outside.js is/);
  assertFails(commit(), 2, /then the files of the fix/);
  assert.equal(project.git("rev-parse", "HEAD"), head);
  assert.equal(project.git("diff", "--cached"), "");
  assert.equal(threadsIn(project, "--open")[0].messages.length, 1);
});

it("commits exactly the named paths, republishes, replies and resolves", () => {
  project.write({ "README.md": "Staged, and not part of the fix.\n" }).git("add", "README.md");
  const { code, stdout, stderr } = commit("src/cart.js", "src/floor.js");
  assert.equal(code, 0, stderr);
  const landed = JSON.parse(stdout);
  assert.equal(
    project.git("show", "--name-only", "--format=%H %s"),
    `${landed.commit} Round down\n\nsrc/cart.js\nsrc/floor.js`,
  );
  assert.equal(project.git("status", "--porcelain"), "M  README.md");
  project.git("reset", "--quiet", "--hard");
  const last = project.git("for-each-ref", "--format=%(refname)", "refs/heads/review").split("\n").at(-1);
  assert.equal(project.git("diff", last, "HEAD"), "");

  const [fixed, other] = threadsIn(project);
  assert.deepEqual(
    [fixed.status, fixed.outdated, fixed.resolution.commit],
    ["resolved", true, landed.commit],
  );
  assert.equal(
    fixed.messages[1].text,
    `Round down\n\nCommit ${landed.commit.slice(0, 8)} · \`${SUITE}\`: 2 tests passed · page version 2`,
  );
  assert.deepEqual([other.status, other.outdated, other.line], ["open", false, 5]);
  assert.deepEqual([fixed.line, fixed.code], [8, "  return Math.round(sum - discount);"]);
  assert.match(fixed.context, /^8\| {3}return floor\(sum - discount\);$/m);
  assert.deepEqual(
    dataIn(readFileSync(ran.page, "utf8")).events.map(({ type }) => type),
    ["comment", "comment", "reply", "resolve"],
  );
});

it("resolves only with a commit that the reviewer can see, or a reason", () => {
  const resolve = (...flags) => project.run(["stack", "resolve", naming.id, ...flags]);
  assertFails(
    resolve("--commit", project.git("commit-tree", "HEAD^{tree}", "-m", "Elsewhere")),
    1,
    /not on the source branch/,
  );
  change(project, { "README.md": "Unpublished.\n" });
  assertFails(resolve("--commit", "HEAD"), 1, /not in the published version/);
  assertFails(resolve("--commit", "main"), 1, /part of the base/);
  assertFails(resolve(), 2, /one of --commit/);
  assertFails(project.run(["stack", "reply", "0000000000", "Hello"]), 2, /no thread 0000000000/);
  stack(project, "reply", naming.id, "--", "- Checking.");
  const { open, gaps } = stack(project, "status");
  assert.deepEqual(
    open.map(({ id, awaits_answer }) => [id, awaits_answer]),
    [[naming.id, false]],
  );
  assert.match(gaps[0], /the page is behind coupons/);
  assert.equal(resolve("--no-change", "The loop adds to it.").code, 0);
  assert.deepEqual(threadsIn(project, "--wait", "--timeout", "0.1"), []);
});

it("comes back at its address after a kill, and never counts an acknowledgement as an answer", async () => {
  const { url } = server;
  await server.kill();
  appendFileSync(join(dirname(ran.meta_file), "threads.jsonl"), '{"format":1,"id":"torn');
  assert.equal(stack(project, "status").server, null);
  server = await serve(project, "--acknowledge");
  assert.equal(server.url, url);
  await post([newEvent({ type: "comment", slice: ran.slices[0].slug, text: "Why?" }, "reviewer", 2)]);
  const [thread, ...others] = threadsIn(project, "--wait");
  assert.deepEqual([thread.messages.map(({ author }) => author), others], [["reviewer", "automatic"], []]);
  assert.equal(threadsIn(project).length, 3);
});

it("imports all of a download or none of it, and only once", () => {
  const reply = newEvent({ type: "reply", thread: naming.id, text: "Use reduce." }, "reviewer", 2);
  const load = (input) => project.run(["stack", "comments", "--import"], { input });
  assertFails(load(toJsonl([reply, { ...reply, author: "agent" }])), 1, /nothing was imported/);
  assert.match(load(toJsonl([reply])).stderr, /Imported 1 new entry/);
  const { stderr, stdout } = load(toJsonl([reply]));
  assert.match(stderr, /Imported 0 new/);
  assert.equal(fromJsonl(stdout)[1].status, "open");
});

it("serves in the background until it is stopped", async () => {
  await server.kill();
  const { url } = stack(project, "serve", "--detach");
  try {
    assert.equal((await call(url, "/")).status, 200);
  } finally {
    assert.deepEqual(stack(project, "serve", "--stop"), { stopped: true });
  }
  await assert.rejects(call(url, "/"), /ECONNREFUSED/);
});

it("leaves the index as it was when a hook refuses, and a thread open when its fix breaks a slice", () => {
  const other = shop();
  stack(other, "run", "main", "--test", "node --test {}");
  other.run(["stack", "comments", "--import"], { input: toJsonl([rounding]) });
  const land = () =>
    other.run(["stack", "commit", rounding.id, "--test", SUITE, "-m", "Fix", "--", "test", "new.txt"]);
  // The whole suite passes, but the coupon's slice lies below the one that teaches the cart about codes.
  other.write({ "test/coupon.test.js": other.read("test/cart.test.js"), "new.txt": "new\n" });

  writeFileSync(other.path(".git/hooks/pre-commit"), "#!/bin/sh\necho Not today >&2; exit 1\n", {
    mode: 0o755,
  });
  const status = other.git("status", "--porcelain");
  assertFails(land(), 1, /git refused the commit: Not today/);
  assert.equal(other.git("status", "--porcelain"), status);

  rmSync(other.path(".git/hooks/pre-commit"));
  assertFails(land(), 1, /threads stay open: the tests of look-up-coupons now fail/);
  const [thread] = threadsIn(other, "--open");
  assert.match(thread.messages[1].text, /Left open: the tests of look-up-coupons now fail/);
});

/** A stack of its own, with one thread. */
function commented() {
  const other = shop();
  const log = join(dirname(stack(other, "run", "main").meta_file), "threads.jsonl");
  writeFileSync(log, toJsonl([rounding]));
  const land = (test, ...paths) =>
    other.run(["stack", "commit", rounding.id, "--test", test, "-m", "Fix", "--", ...paths]);
  return { other, land, log };
}

it("lets no answer cover what the reviewer wrote after the agent last read", () => {
  const { other, land, log } = commented();
  const followUp = (text) => toJsonl([newEvent({ type: "reply", thread: rounding.id, text }, "reviewer", 1)]);
  appendFileSync(log, followUp("And the tax."));
  other.write({ "src/cart.js": CART.replace("round", "floor") });
  stack(other, "status");
  assertFails(other.run(["stack", "reply", rounding.id, "On it."]), 1, /has written more/);
  assertFails(other.run(["stack", "resolve", rounding.id, "--no-change", "No."]), 1, /has written more/);
  assertFails(land("true", "src"), 1, /has written more .* Read it/);

  assert.equal(threadsIn(other)[0].messages.length, 2);
  const outside = new Project().write({ suite: `echo '${followUp("Wait.").trim()}' >> '${log}'` });
  assertFails(land(`sh ${outside.path("suite")}`, "src"), 1, /committed and published.* has written more/);
  const [thread] = threadsIn(other, "--wait", "--timeout", "0.1");
  assert.deepEqual(
    thread.messages.map(({ author }) => author),
    ["reviewer", "reviewer", "reviewer", "automatic"],
  );
  stack(other, "resolve", rounding.id, "--commit", "HEAD");
});

it("takes for the fix what git would: no hidden edit or sparse file, but a move and a forced file", () => {
  const { other, land } = commented();
  other.git("update-index", "--assume-unchanged", "src/format.js");
  other.git("update-index", "--skip-worktree", "test/cart.test.js");
  for (const path of ["test/cart.test.js", "test/coupon.test.js"]) rmSync(other.path(path));
  other.git("mv", "README.md", "GUIDE.md");
  other.write({
    "src/format.js": "// Private.\n",
    "new/é 1.txt": "1\n",
    ".git/info/exclude": "*.log\n",
    "forced.log": "1\n",
    "ignored.log": "1\n",
  });
  other.git("add", "--force", "forced.log");
  for (const path of ["src/crat.js", "ignored.log", "src/format.js"])
    assertFails(land("true", path), 1, new RegExp(`no change to commit in ${path}`));

  const { code, stderr } = land("test -f test/cart.test.js", ".");
  assert.equal(code, 0, stderr);
  assert.deepEqual(other.git("show", "--name-only", "--no-renames", "--format=", "-z").split("\0"), [
    "GUIDE.md",
    "README.md",
    "forced.log",
    "new/é 1.txt",
    "test/coupon.test.js",
    "",
  ]);
  assert.equal(other.read("src/format.js"), "// Private.\n");
});
