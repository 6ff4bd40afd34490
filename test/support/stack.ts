import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { ENTRY, ENV, fromJsonl, repository } from "./project.ts";

export const SUITE = "node --test test/";

const testOf = (name, module, assertion) =>
  `import assert from "node:assert/strict";\nimport { it } from "node:test";\nimport { ${name} } from "../src/${module}.js";\n\nit("${name}", () => assert.equal(${assertion}));\n`;

export const numbered = (length, edit = {}) =>
  Array.from({ length }, (_, index) => `${edit[index + 1] ?? `step(${index + 1});`}\n`).join("");

export const CART = `import { discountOf } from "./pricing/coupon.js";

export function total(items, code) {
  let sum = 0;
  for (const { price, quantity } of items) sum += price * quantity;
  const discount = discountOf(code, sum);
  return Math.round(sum - discount);
}
`;

/** A branch `coupons` that tidies one file, adds a module, uses it, documents it and deletes a file. */
export function shop() {
  const project = repository({
    "package.json": '{ "type": "module", "private": true }\n',
    "README.md": "# Shop\n",
    "src/cart.js": `export function total(items) {
  let sum = 0;
  for (const { price, quantity } of items) sum += price * quantity;
  return Math.round(sum);
}
`,
    "src/format.js": "export function format(cents) { return (cents/100).toFixed(2) }\n",
    "src/voucher.js": "export const vouchers = [];\n",
    "test/cart.test.js": testOf("total", "cart", "total([{ price: 50, quantity: 2 }]), 100"),
  });
  project.git("switch", "--quiet", "--create", "coupons");
  project
    .write({
      "src/pricing/coupon.js":
        'const RATES = new Map([["TEN", 0.1]]);\n\nexport const discountOf = (code, sum) => sum * (RATES.get(code) ?? 0);\n',
      "test/coupon.test.js": testOf("discountOf", "pricing/coupon", 'discountOf("TEN", 100), 10'),
      "src/format.js": "export function format(cents) {\n  return (cents / 100).toFixed(2);\n}\n",
    })
    .commit("Look up coupons\n\nMarketing hands out codes.");
  rmSync(project.path("src/voucher.js"));
  return project
    .write({
      "src/cart.js": CART,
      "test/cart.test.js": testOf("total", "cart", 'total([{ price: 50, quantity: 2 }], "TEN"), 90'),
      "README.md": "# Shop\n\nA coupon takes a share off the total.\n",
    })
    .commit("Apply a coupon to the total");
}

/** A repository with one commit on `main`, and one on `work`, which is checked out. `null` deletes. */
export function branch(base, tip, message = "commit") {
  const project = repository(base);
  project.git("switch", "--quiet", "--create", "work");
  return change(project, tip, message);
}

export function change(project, files, message = "commit") {
  for (const [path, contents] of Object.entries(files))
    if (contents === null) rmSync(project.path(path));
    else project.write({ [path]: contents });
  return project.commit(message);
}

/** Runs a command of `stack`, which must succeed. */
export const stack = (project, name, ...args) =>
  JSON.parse(project.ok("stack", name, "--json", ...args).stdout);

export const threadsIn = (project, ...flags) => fromJsonl(project.ok("stack", "comments", ...flags).stdout);

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** What a page was given. */
export const dataIn = (html) =>
  JSON.parse(/<script id="data" type="application\/json">(.*?)<\/script>/s.exec(html)[1]);

/** A command that runs beside the test, and at most as long. */
export function start(project, ...args) {
  const child = spawn(process.execPath, [ENTRY, "stack", ...args], { cwd: project.root, env: ENV });
  process.on("exit", () => child.kill("SIGKILL"));
  const closed = once(child, "close");
  return { child, closed, kill: () => child.kill("SIGKILL") && closed };
}

export async function serve(project, ...flags) {
  const server = start(project, "serve", "--json", ...flags);
  const complaint = text(server.child.stderr);
  const failed = server.closed.then(async () => Promise.reject(new Error(await complaint)));
  const [line] = await Promise.race([once(server.child.stdout, "data"), failed]);
  return { ...server, url: JSON.parse(line).url };
}

/** Not fetch, which sets Host itself. */
export async function call(url, path, { body, headers = {} } = {}) {
  const target = new URL(url);
  target.pathname = path;
  const sent = request(target, { method: body ? "POST" : "GET", headers, agent: false });
  const [response] = await once(sent.end(body && JSON.stringify(body)), "response");
  return { status: response.statusCode, text: await text(response) };
}
