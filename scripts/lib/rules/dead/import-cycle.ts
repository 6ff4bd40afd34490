import { cycleThrough } from "../../graph/usage/import-cycles.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { count } from "../../system/words.ts";
import { code, type ProjectRule } from "../rule.ts";

export const importCycle: ProjectRule = {
  name: "import-cycle",
  cat: "tc-02",
  summary: "Files that import each other",
  explanation: `Whichever is loaded second sees the other half made, so the program depends on where it is entered, and
    neither file can be read or moved alone. An audit reports each set of such files once, with its shortest cycle from the
    first of them. A diff is told of an import that it adds to one.

    Imports of types, and imports inside a function or under a condition in Python, do not count.`,
  refactoring: "Move function",
  examples: [
    {
      file: "customers.js",
      before: code`
        import { ordersOf } from "./orders.js";

        export const nameOf = (id) => "customer " + id;
        export const statementOf = (id) => ordersOf(id).join();`,
      beside: {
        "orders.js": code`
          import { nameOf } from "./customers.js";

          export const ordersOf = (id) => [nameOf(id)];`,
      },
    },
  ],
  check({ graph, file: { path }, focus }) {
    const cycle = cycleThrough(graph, path, focus && ((imported) => touches(focus, imported)));
    if (!cycle) return [];
    const { imported, chain, tangle } = cycle;
    const others = tangle.length - chain.length;
    const rest = others > 0 ? `, in a tangle with ${count(others, "more file")}` : "";
    return [
      {
        span: spanOf(imported),
        message: `Import cycle: ${[path, ...chain].join(" → ")}${rest}`,
        advice: "Move what both sides need to a file of its own, or pass it in.",
      },
    ];
  },
};
