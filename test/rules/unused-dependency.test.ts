import { table, testRule } from "./support/tester.ts";

const manifest = (name, more = {}) => JSON.stringify({ dependencies: { [name]: "1" }, ...more }, null, 2);
const main = (text = "") => ({ "main.js": `${text}\nconsole.log(1);\n` });
const project = (name) => `[project]\ndependencies = [\n  "${name}>=1",\n]\n`;
const pyMain = (text = "") => ({ "main.py": `${text}\nprint(1)\n` });

testRule("unused-dependency", [
  table("package.json", [
    { name: "that nothing imports", before: manifest("dayjs"), beside: main(), lines: [3], says: /`dayjs`/ },
    {
      name: "that only prose and comments name",
      before: manifest("dayjs"),
      beside: { ...main('// import "dayjs";'), "README.md": "Built on dayjs.\n" },
      lines: [3],
    },
    {
      name: "that only an unused file imports",
      before: manifest("dayjs"),
      beside: { ...main(), "old.js": 'import dayjs from "dayjs";\nexport const now = () => dayjs();\n' },
      lines: [3],
      says: /^Only unused files import/,
    },
    {
      name: "that only a package with its own copy imports",
      before: manifest("dayjs"),
      beside: { ...main(), "site/package.json": manifest("dayjs"), "site/main.js": 'import "dayjs";\n' },
      lines: [3],
    },
    { name: "imported by a subpath", before: manifest("dayjs"), beside: main('import "dayjs/locale/de";') },
    {
      name: "run by a script",
      before: manifest("del-cli", { scripts: { clean: "del out" } }),
      beside: main(),
    },
    {
      name: "named in a setting",
      before: manifest("ms"),
      beside: { ...main(), "tool.yml": "require: ms\n" },
    },
    { name: "a plugin", before: manifest("eslint-plugin-n"), beside: main() },
    {
      name: "a peer of another",
      before: JSON.stringify({ dependencies: { graphql: "1", apollo: "1" } }),
      beside: {
        ...main('import "apollo";'),
        "package-lock.json": '{"packages": {"node_modules/apollo": {"peerDependencies": {"graphql": "1"}}}}',
      },
    },
    { name: "in a manifest that is not JSON", before: '{"dependencies": [', beside: main() },
  ]),
  table("pyproject.toml", [
    { name: "that nothing imports", before: project("requests"), beside: pyMain(), lines: [3] },
    {
      name: "in a list of requirements, with CRLF",
      file: "requirements.txt",
      before: "# web\r\nflask==3.0\r\nrequests>=2 # http\r\n",
      beside: pyMain("import flask"),
      lines: [3],
    },
    { name: "whose module has another name", before: project("PyYAML"), beside: pyMain("import os, yaml") },
    {
      name: "whose module is known",
      before: project("beautifulsoup4"),
      beside: pyMain("from bs4 import Tag"),
    },
    { name: "a driver", before: project("psycopg2-binary"), beside: pyMain() },
    {
      name: "that is run",
      before: project("alembic"),
      beside: { ...pyMain(), "start.sh": "alembic upgrade head\n" },
    },
  ]),
]);
