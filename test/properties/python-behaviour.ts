import { succeeded } from "../support/project.ts";

/** Calls each program's functions on awkward values, and prints what each program did as JSON. */
const DRIVER = `
import contextlib, gc, glob, io, json, os, re, warnings
from prelude import Fickle, Odd, finish, shown
warnings.simplefilter("ignore")
PAIRS = [(None, None), (None, 1), (0, 1), (1, 0), (2, 2), (1, None), ({1}, {2}), (float("nan"), 1), (Odd(), "s")]

def observe(path):
    names = {}
    exec(compile(open(path).read(), path, "exec"), names)
    for function in (names["first"], names["second"], names["third"]):
        print(function.__doc__)
        for pair in [*PAIRS, (Fickle(), 1), (0, Fickle())]:
            try:
                print(shown(finish(function(*pair))))
            except Exception as error:
                # That message quotes a local's name, which is no part of behaviour.
                message = "" if isinstance(error, UnboundLocalError) else error
                print(type(error), message, type(error.__context__))
            print(names["x"], names["total"])

# Left on, the collector would run one program's finalizers in the middle of another.
gc.disable()
seen = {}
for path in glob.glob("program_*.py"):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            observe(path)
        except SyntaxError:
            print("invalid")
    seen[path] = re.sub(" at 0x[0-9a-f]+", "", output.getvalue())
print(json.dumps(seen), flush=True)
os._exit(0)
`;

export const observe = (project) => JSON.parse(succeeded(project.exec("python3", ["-c", DRIVER])).stdout);
