import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, repository } from "../support/project.ts";
import { SHOP } from "../support/refactor.ts";
import { messyJs, messyPy, STUBBED } from "../support/samples.ts";

export const NO_OBJECTIONS = JSON.stringify({ mechanical_edits: [], structural_notes: [], findings: [] });

const manifest = (test) => JSON.stringify({ type: "module", private: true, scripts: { test } });

const testOf = (name, file, check) =>
  `import assert from "node:assert";\nimport { it } from "node:test";\nimport { ${name} } from "../src/${file}";\n\nit("works", () => assert.equal(${check}));\n`;

const PATCH = `--- a/src/fees.py
+++ b/src/fees.py
@@ -4,2 +4,2 @@
 def fee(amount):
-    return amount + amount
+    return amount * 2
`;

const ON_MAIN = {
  ".gitignore": "node_modules\n.ruff_cache\n",
  "package.json": manifest("node --test test/*.js"),
  "eslint.config.mjs": 'export default [{ rules: { "prefer-const": "error" } }];\n',
  "tidyline.json": '{ "test": "npm test" }\n',
  "docs/index.md": "# Shop\n",
  "review.sh": `#!/bin/sh\ncat >/dev/null\necho '${NO_OBJECTIONS}'\n`,
  "patch.diff": PATCH,
  "src/money.ts": SHOP["money.js"],
  "src/invoice.ts": SHOP["invoice.js"],
  "src/rounding.js": "export function round(a) {\n  const half = a / 2;\n  return a;\n}\n",
  "src/rate.js": STUBBED,
  "src/label.js":
    "export function label(n) {\n  let text = String(n);\n  if (n) {\n    return text;\n  } else {\n    const none = text.trim();\n    return none;\n  }\n}\n\nfunction unused() {}\n",
  "src/fees.py": "import os\n\n\ndef fee(amount):\n    return amount + amount\n",
  "test_fees.py": "from src.fees import fee\n\n\ndef test_fee():\n    assert fee(2) == 4\n",
  "test/rate.test.js": testOf("rate", "rate.js", 'rate("EUR"), 3'),
};

/** A branch of `main`, with something to find in old code and in the branch's commit. */
export function sample() {
  const project = repository(ON_MAIN);
  chmodSync(project.path("review.sh"), 0o755);
  project.commit().git("update-ref", "refs/remotes/origin/main", "HEAD");
  project.git("switch", "--quiet", "--create", "work");
  return project
    .write({
      "src/total.js": messyJs(),
      "src/users.py": messyPy,
      "test/total.test.js": testOf("total", "total.js", "total([{ total: 2 }]), 2"),
    })
    .commit("Add a total");
}

/** The project whose card docs/refactor.md shows. */
export const invoicing = () =>
  repository({
    "package.json": manifest("vitest run"),
    "src/money.ts": SHOP["money.js"].replace("(amount)", "(amount: number): number"),
    "src/invoice.ts": SHOP["invoice.js"]
      .replace("(value)", "(value: number): number")
      .replace("(prices)", "(prices: number[]): number"),
    "test/invoice.test.ts": testOf("total", "invoice.js", "total([1]), 1"),
  });

const CART = `export function subtotal(prices: number[]): number {
  let sum = 0;
  for (const price of prices) sum += price;
  return sum;
}

export function shipping(total: number): number {
  if (total < 50) return 5;
  return 0;
}

export function label(count: number): string {
  if (count === 1) {
    return "1 item";
  } else {
    return count + " items";
  }
}
`;

const TIDIED_CART = `export function subtotal(prices: number[]): number {
  return prices.reduce((sum, price) => sum + price, 0);
}

export function shipping(total: number): number {
  return total > 50 ? 0 : 5;
}

export function label(count: number): string {
  return count === 1 ? "1 item" : count + " items";
}
`;

/** The project whose comparison docs/compare.md shows: three functions were tidied, and one of them wrongly. */
export const slipped = () =>
  repository({ ".gitignore": "node_modules\n", "src/cart.ts": CART }).write({ "src/cart.ts": TIDIED_CART });

/** The project of docs/guide.md, just after the agent has written the file that the page shows. */
export function untidied() {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync(join(CHECKOUT, "docs/guide.md"), "utf8"));
  return repository({ ".gitignore": "node_modules\n" }).write({ "src/shipping.js": code });
}
