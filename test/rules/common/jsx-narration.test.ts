import { file, indented, withTabsAndCrlf } from "../../support/diff-rows.ts";
import { gradeTable } from "../../support/grade-table.ts";
import { ruleTable } from "../../support/rule-table.ts";

const row = (name, children) =>
  file(name, `\nexport const Page = () => (\n  <main>${indented(children, "    ")}\n  </main>\n);`);

const labels = row(
  "comments that name the element under them",
  `
-{/* Header */}
<header>Shop</header>

-{/* Render the user list */}
<UserList users={users} />

-{/* Submit button */}
<button type="submit">Go</button>
-{/* Search bar section */}
<div className="search-bar" />`,
);

ruleTable("narration-comment", "page.jsx", [
  labels,
  withTabsAndCrlf(labels, "  "),
  row(
    "a label that the element does not spell",
    '\n{/* Sidebar */}\n<div className="flex sidebar-wide w-64" />',
  ),
  row("a reason", "\n{/* Header must come first */}\n<Header />"),
  row("between two texts, which would gain a space", "\nHello\n{/* World */}\nWorld"),
  row("under a text", "\nHello\n{/* Header */}\n<Header />"),
  row("beside a space that counts", "\n<b /> {/* Header */}\n<Header />"),
  row("the only child", "\n{/* Main */}"),
  row("under a directive", "\n{/* eslint-disable-next-line */}\n{/* Header */}\n<Header />"),
  row("with an expression", "\n{/* Header */ header}\n<Header />"),
]);

gradeTable("page.jsx", {
  inert: [
    ["narration between elements", "<a>\n  {/* Header */}\n  <Header />\n</a>;", "<a>\n  <Header />\n</a>;"],
  ],
  unproven: [
    ["an empty expression between texts", "<a>\n  one\n  {}\n  two\n</a>;", "<a>\n  one\n  two\n</a>;"],
    ["a space between elements", "<a><b /> <b /></a>;", "<a><b />\n<b /></a>;"],
  ],
});
