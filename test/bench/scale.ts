// What ten times the input costs, for the shapes of input that could cost its square.
import { emptyRepository, repository } from "../support/project.ts";
import { javaScriptCorpus, linesOf, sourcesOf } from "./corpus.ts";
import { coldTidyline, report } from "./cost.ts";

const LIMIT = 12;
const MEGABYTES = 1500;
const COMMANDS = [
  ["audit", "--format", "pretty"],
  ["clean", "--all", "--dry-run"],
];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const inOneFile = (name, make) => (count) => ({ [name]: times(count, make).join("") });
const copiesOf = (name, text) => (count) =>
  Object.fromEntries(times(count, (n) => [`part${n}/${name}`, text]));

const MESSY_JAVASCRIPT = (n) => `export function total${n}(rows, isMember) {
  const unused = ${n};
  // Initialize the total
  let total = 0;
  for (const row of rows) total += row.price * row.count;
  if (isMember) {
    return Math.floor(total * 0.9);
  } else {
    return Math.floor(total);
  }
}
`;
const MESSY_PYTHON = (n) => `def total${n}(rows, is_member):
    unused = ${n}
    # Initialize the total
    total = 0
    for row in rows:
        total += row.price * row.count
    if is_member:
        return int(total * 0.9)
    else:
        return int(total)


`;

const SHAPES = [
  ["copies of a JavaScript file", 2000, copiesOf("cart.js", MESSY_JAVASCRIPT(0))],
  ["copies of a Python file", 2000, copiesOf("cart.py", MESSY_PYTHON(0))],
  ["messy functions in one JavaScript file", 3000, inOneFile("a.js", MESSY_JAVASCRIPT)],
  ["messy functions in one Python file", 3000, inOneFile("a.py", MESSY_PYTHON)],
  ["narrated calls in one file", 10_000, inOneFile("a.js", (n) => `// Save the user\nsaveUser(${n});\n`)],
  ["unused constants in one file", 10_000, inOneFile("a.mjs", (n) => `const unused${n} = ${n};\n`)],
  ["unused imports in one file", 10_000, inOneFile("a.mjs", (n) => `import name${n} from "module${n}";\n`)],
  [
    "nested ifs at the top of one file",
    10_000,
    inOneFile("a.js", (n) => `if (a${n}) {\n  if (b) {\n    go();\n  }\n}\n`),
  ],
  [
    "unused functions in one Python file",
    10_000,
    inOneFile("a.py", (n) => `def _f${n}():\n    return ${n}\n\n\n`),
  ],
  [
    "unused locals in one function",
    10_000,
    (count) => ({
      "a.js": `export function f() {\n${times(count, (n) => `  const a${n} = ${n};\n`).join("")}  return 1;\n}\n`,
    }),
  ],
];

const wanted = new RegExp(process.argv[2] ?? "");
for (const [shape, count, filesFor] of SHAPES.filter(([name]) => wanted.test(name))) {
  const [small, large] = [count / 10, count].map((size) => repository(filesFor(size)));
  for (const command of COMMANDS) {
    const [tenth, whole] = [small, large].map((project) => coldTidyline(project, ...command).seconds);
    report(`${command[0]}, ${count} ${shape}`, whole, "a tenth", tenth, LIMIT);
  }
}

if (wanted.test("real code")) {
  const large = javaScriptCorpus(["a", "b", "c"]);
  const everyTenth = sourcesOf(large).filter((_, index) => index % 10 === 0);
  const small = emptyRepository(
    Object.fromEntries(everyTenth.map((path) => [path, large.read(path)])),
  ).commit();
  const [tenth, whole] = [small, large].map((project) => coldTidyline(project, ...COMMANDS[0]));
  const [few, many] = [linesOf(small), linesOf(large)];
  report(
    `audit, ${many} lines of real code`,
    whole.seconds,
    `${few} lines`,
    tenth.seconds,
    Math.round((1.2 * many) / few),
  );
  const { megabytes } = whole;
  console.log(
    `its peak memory: ${Math.round(megabytes)} MB, limit ${MEGABYTES}${megabytes > MEGABYTES ? ": over" : ""}`,
  );
}
