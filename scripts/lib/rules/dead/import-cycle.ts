import { cycleThrough } from "../../graph/usage/import-cycles.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { count } from "../../system/words.ts";
import { code, type ProjectRule } from "../rule.ts";

export const importCycle: ProjectRule = {
  name: "import-cycle",
  cat: "tc-02",
  summary: "Files that import each other",
  explanation: `The file that loads second sees the other only partly initialised, so behaviour depends on
    which is imported first. An audit reports each group of such files once, with a short cycle. In a diff,
    the rule reports a new import that is part of a cycle.

    Type imports do not count. Nor do Python imports inside a function or under a condition.`,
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
