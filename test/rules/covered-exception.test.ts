import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

const catching = (name, handler, more) => pyBody(name, `\ntry:\n    g()\n${handler}\n    h()`, more);

testRule("covered-exception", [
  pythonTable([
    catching(
      "keeps the base class",
      "-except (ImportError, Exception) as error:\n+except Exception as error:",
    ),
    catching(
      "keeps the other classes",
      "-except (BrokenPipeError, KeyError, OSError, IOError):\n+except (KeyError, OSError):",
    ),
    catching("keeps words apart", "-except(KeyError, LookupError)as error:\n+except LookupError as error:"),
    catching("leaves two subclasses of one base", "except (KeyError, IndexError):"),
    catching("leaves what Exception does not catch", "except (KeyboardInterrupt, Exception):"),
    catching("leaves a class that is not standard", "except (a.Error, Exception):"),
    catching("leaves a list with a comment", "except (KeyError, LookupError):  # Both occur."),
    pyBody(
      "leaves a name that hides the builtin",
      "\nfrom requests import ConnectionError\ntry:\n    g()\nexcept (ConnectionError, OSError):\n    h()",
    ),
    pyBody(
      "only notes a module's class",
      "\nimport json\ntry:\n    g()\nexcept (json.JSONDecodeError, ValueError):\n    h()",
      { lines: [5] },
    ),
  ]),
  table("sample.py", [
    catching("leaves two classes of Python 2", "except (IOError, OSError):", {
      beside: { "setup.py": 'setup(python_requires=">=2.7")\n' },
    }),
  ]),
]);
