import { field, fields, is, type Node, statementOf } from "./ast.ts";
import type { PythonSource } from "./source.ts";

/** One name that an import statement brings in. */
export interface Imported {
  statement: Node;
  /** The item in the statement's list. */
  item: Node;
  /** The module that the statement names, with the dots of a relative import. */
  module: string;
  /** What `from` takes out of the module. */
  member: string | undefined;
}

/**
 * Standard modules that every platform has, and whose loading does nothing that a program would notice.
 * Optional ones (`ssl`, `zlib`, `sqlite3`) and those that act (`readline`, `site`, `this`) are left out.
 */
const QUIET_STANDARD = new Set(
  `abc argparse array ast asyncio atexit base64 binascii bisect builtins calendar cmath cmd codecs collections
  collections.abc colorsys concurrent.futures configparser contextlib contextvars copy csv dataclasses datetime decimal
  difflib dis email enum errno filecmp fileinput fnmatch fractions functools gc getopt getpass gettext glob graphlib
  hashlib heapq hmac html html.parser http http.client http.server importlib importlib.util inspect io ipaddress itertools
  json keyword linecache locale logging logging.config logging.handlers marshal math mimetypes numbers operator os os.path
  pathlib pickle pkgutil platform posixpath pprint queue random re reprlib sched secrets select selectors shlex shutil
  signal socket socketserver stat statistics string struct subprocess sys sysconfig tarfile tempfile textwrap threading time timeit
  token tokenize traceback types typing unicodedata unittest unittest.mock urllib urllib.error urllib.parse
  urllib.request uuid warnings weakref xml.etree.ElementTree zipfile`.split(/\s+/),
);

export const isQuietStandard = (module: string): boolean => QUIET_STANDARD.has(module);

/** The standard submodules that importing their package does not load. */
export const LAZY_SUBMODULES = [...QUIET_STANDARD].filter((name) => name.includes(".") && name !== "os.path");

function importedAs(source: PythonSource, item: Node): Imported {
  const statement = statementOf(item);
  const pathOf = (node: Node | undefined): string => source.textOf(node).replace(/[\s\\]/g, "");
  const name = pathOf(is(item, "aliased_import") ? field(item, "name") : item);
  if (is(statement, "import_statement")) return { statement, item, module: name, member: undefined };
  return { statement, item, module: pathOf(field(statement, "module_name")), member: name };
}

export const importsIn = (source: PythonSource, statement: Node): Imported[] =>
  fields(statement, "name").map((item) => importedAs(source, item));

/** The identifier that an item binds: `a` in `import a.b`, and `c` in `import a.b as c`. */
export const boundBy = ({ item }: Imported): Node => field(item, "alias") ?? (item.children[0] as Node);
