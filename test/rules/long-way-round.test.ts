import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const rowsOf = (wrap, noted, left) => [
  ...noted.map((text) => ({ name: text, before: wrap(...text.split("\n")), lines: [2] })),
  ...left.map((text) => ({ name: `leaves ${text}`, before: wrap(...text.split("\n")) })),
];
const SOME = inFunction("return job.filter(isLate).length > 0;");

testRule("long-way-round", [
  addedTable("a.ts", [
    ...rowsOf(
      inFunction,
      [
        "return job.size > 0 ? job.size : 0;",
        "return job.tags.indexOf(tag) !== -1;",
        "return job.filter(isLate)[0];",
        'return job === "a" || job === "b" || job === "c";',
        "process.exit(1);\nreturn;",
        "return null as any;",
        'return typeof job.id === "string"\n  ? job.id\n  : String(job.id || "");',
        "const file = job.file;\nconst ids = job.id;\nconst all = job.all;",
        "return job.log\n  ? job.log\n  : {\n    info,\n  };",
        "let found;\nfor (const one of job) {\n  if (one.late) {\n    found = one;\n    break;\n  }\n}",
      ],
      [
        "return job.size > 0 ? job.size : 1;",
        "return 1 + job.size > 0 ? job.size : 0;",
        "return job.size > 0 ? job.size : 0 + 1;",
        "return job.tags.indexOf(tag, 2) !== -1;",
        "return job.filter(isLate).map(idOf)[0];",
        'return job === "a" || job === "b";',
        "if (job) process.exit(1);\nreturn;",
        'return "null as any";',
        'return typeof job.id === "string" ? job.id : String(job.id || "none");',
        "const file = job.file;\nconst ids = job.id;\nconst all = job.all();",
        "return late && job.log\n  ? job.log\n  : {\n    info,\n  };",
        "let found;\nfor (const one of job) {\n  if (one.late) {\n    found = one;\n  }\n}",
      ],
    ),
    { name: "old code", was: SOME, before: `${SOME}run();\n` },
  ]),
  addedTable("b.py", [
    {
      name: "a handler that sorts errors by hand",
      before: inDef(
        "try:",
        "    job()",
        "except Exception as e:",
        "    if isinstance(e, Late):",
        "        raise",
        "    log(e)",
      ),
      lines: [5],
    },
  ]),
  addedTable(
    "a.py",
    rowsOf(
      inDef,
      [
        'return job.id if hasattr(job, "id") else None',
        "return job[key] if key in job else 0",
        "return {key: None for key in job}",
        "return job if isinstance(job, str) else str(job)",
        "data = dict(job.data or {})\ndata.update(extra)",
        "data = {}\nif job:\n    data.update(job)",
        "if job.id != key:\n    job.id = key",
        "found = None\nfor one in job:\n    if one.late:\n        found = one\n        break",
        "if key not in job:\n    job[key] = []\njob[key].append(1)",
        "if len(job) > 0:\n    for one in job:\n        show(one)",
      ],
      [
        'return job.id if hasattr(job, "key") else None',
        "return {key: [] for key in job}",
        `data = {}\n${"#".repeat(80)}\nshow(data)`,
        "data = dict(job)\nother.update(data)",
        "data = {}\nif late:\n    data.update(job)",
        "if job.id != key:\n    job.id = key\n    save(job)",
        "try:\n    job()\nexcept Exception as e:\n    log(e)\n    if isinstance(e, Late):\n        raise",
        "found = None\nfor one in job:\n    if one.late:\n        found = one",
        "return job if job > 0 else 0.5",
        "if key not in job:\n    job[key] = []\n    announce(key)",
        "if len(job) > 0:\n    for one in job:\n        show(one)\n    flush()",
        "if len(job) > 0:\n    for one in job:\n        show(one)\nelse:\n    warn()",
        "return 1  # job[key] if key in job else 0",
      ],
    ),
  ),
]);
