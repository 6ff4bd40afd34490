import { classNamedBy, lineageOf } from "../../graph/classes.ts";
import { code, type Rule } from "../rule.ts";

const IS_ERROR = /(Error|Exception|Warning)$/;
/** A class with this many heirs is where a framework is extended, and what lies above it is not their concern. */
const HEIRS_OF_A_FRAMEWORK = 4;

export const deepInheritance: Rule = {
  name: "deep-inheritance",
  cat: "tc-01",
  summary: "A class with too many ancestors in the project",
  explanation: `To understand such a class, a reader has to open all of its ancestors, and a change to any of
    them can break it.

    Only the project's own concrete classes with methods count. The rule ignores error classes, because
    handlers rely on their hierarchy, and subclasses of a widely extended class, such as a base for plugins.`,
  refactoring: "Replace inheritance with delegation",
  threshold: { value: 3, meaning: "classes in one line of descent" },
  examples: [
    {
      file: "reports.py",
      before: code`
        class Report:
            def render(self): return self.rows
        class TableReport(Report):
            def render(self): return tabulate(super().render())
        class PagedReport(TableReport):
            def render(self): return paginate(super().render())
        class SalesReport(PagedReport):
            def render(self): return with_totals(super().render())`,
    },
  ],
  check: ({ source, threshold, ask }) =>
    source.symbols().classes.flatMap(({ name, head, bases: [base], methods }) => {
      if (!base || methods.length === 0 || IS_ERROR.test(name)) return [];
      const lineage = ask(lineageOf, source.path, classNamedBy(base));
      const above = lineage.filter((one) => one.methods.length > 0 && !one.isAbstract);
      if (lineage.some(({ heirs }) => heirs >= HEIRS_OF_A_FRAMEWORK)) return [];
      if (above.length < threshold || lineage.some((one) => IS_ERROR.test(one.name))) return [];
      return {
        span: head,
        facts: { value: above.length + 1, threshold },
        message: `\`${name}\` takes its behaviour from ${above.length} classes above it: ${above.map((one) => one.name).join(", ")}`,
        advice: "Merge levels that add little, or pass what varies in as an object.",
      };
    }),
};
