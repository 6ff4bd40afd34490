import { table, testRule } from "./support/tester.ts";

const LISTS = { "package.json": '{"name": "shop", "dependencies": {"ms": "1", "@types/estree": "1"}}' };
const PY_LISTS = { "pyproject.toml": '[project]\ndependencies = ["PyYAML"]\n', "shop/__init__.py": "" };

testRule("unlisted-dependency", [
  table("main.ts", [
    { name: "imported", before: 'import "zod/mini";\n', beside: LISTS, lines: [1], says: /`zod`/ },
    { name: "required", before: 'require("@acme/log");\n', beside: LISTS, lines: [1], says: /`@acme\/log`/ },
    {
      name: "already reported in another file",
      before: 'import "zod";\n',
      beside: { ...LISTS, "a.ts": 'import "zod";\n' },
    },
    {
      name: "added by a diff, whatever other files do",
      was: "",
      before: 'import "zod";\n',
      beside: { ...LISTS, "a.ts": 'import "zod";\n' },
      lines: [1],
    },
    {
      name: "listed, built in or the package itself",
      before: 'import "ms";\nimport "fs";\nimport "shop";\n',
      beside: LISTS,
    },
    { name: "only for its listed types", before: 'import type { Node } from "estree";\n', beside: LISTS },
    { name: "tried", before: 'try {\n  require("fsevents");\n} catch {}\n', beside: LISTS },
    {
      name: "a file of the project",
      before: 'import "utils/text";\n',
      beside: { ...LISTS, "src/utils/text.ts": "" },
    },
    { name: "where nothing is listed", before: 'import "zod";\n', beside: { "package.json": "{}" } },
  ]),
  table("shop/cart.py", [
    { name: "imported", before: "import requests\n", beside: PY_LISTS, lines: [1] },
    {
      name: "listed, standard or the project's",
      before: "import yaml, zlib, fcntl, shop\n",
      beside: PY_LISTS,
    },
    { name: "tried", before: "try:\n    import ujson\nexcept ImportError:\n    pass\n", beside: PY_LISTS },
  ]),
]);
