"""The built-in names that compared code gets, and the probes that watch its decisions."""

import builtins
import re
from collections.abc import Callable
from typing import Any

import calls
import classes
import library
import mocks
from world import World

WITHHELD = set("eval exec compile globals locals vars dir breakpoint help memoryview copyright credits license".split())
REFLECTIVE = re.compile(
    r"__(?!(name|class|doc|cause)__$).*__$|(gi|cr|ag|tb|f)_(frame|code|next|back|locals|globals|builtins)$"
)
MISSING = object()


def checked(name: Any) -> Any:
    if isinstance(name, mocks.Mock):
        mocks.use(name, "text")
    elif isinstance(name, str) and (type(name) is not str or REFLECTIVE.match(name)):
        World.now.stop("it reads the interpreter's own attributes")
    return name


def get_attribute(subject: object, name: str, default: object = MISSING, /) -> Any:
    if default is MISSING:
        return getattr(subject, checked(name))
    world = World.now
    knowledge = world.program.knowledge
    if type(checked(name)) is str and name not in knowledge.hints.probed and knowledge.is_learning:
        knowledge.hints.probed.add(name)
        world.has_learned = True
    return getattr(subject, name, default)


def is_instance(value: object, named: Any, /) -> bool:
    if isinstance(named, tuple):
        return any(is_instance(value, one) for one in named)
    world = World.now
    if isinstance(value, mocks.Mock):
        is_outside = isinstance(named, mocks.Mock)
        if not is_outside and getattr(named, "__module__", "") not in ("compared", "collections.abc", "typing"):
            return isinstance(value, named)
        name = (named.__where__ if is_outside else getattr(named, "__name__", str(named))).rpartition(".")[2]
        own = value.__shape__.class_name
        if own and name in world.program.knowledge.declared.lineage(own):
            return True
        question = f"{value.__where__} is a {name}"
        if world.draw(question) % 2 == 0:
            return False
        first = world.values.setdefault(f"the class of {value.__where__}", name)
        if own or first != name:
            world.doubt(f"`{value.__where__}` is also a `{name}`")
        if world.told is not None:
            world.told[question] = ""
        return True
    return isinstance(value, world.program.classes.as_class(named))


def show(
    *arguments: object, sep: str | None = " ", end: str | None = "\n", file: Any = None, flush: bool = False
) -> None:
    text = (" " if sep is None else sep).join(map(str, arguments)) + ("\n" if end is None else end)
    if file is not None and not isinstance(file, mocks.Mock):
        print(text, end="", file=file, flush=flush)
    else:
        calls.outside(World.now, "print")(
            text, **({"file": file} if file is not None else {}), **({"flush": True} if flush else {})
        )


def identity(value: object) -> int:
    world = World.now
    key = f"id {calls.place_of(value) or id(value)}"
    if key not in world.values:
        world.values[key] = (world.count("id"), value)
    return 0 if world.lenient else world.values[key][0]


class Imported:
    """What `from module import name` takes its names from."""

    __slots__ = ("module",)

    def __init__(self, module: str) -> None:
        self.module = module

    def __getattribute__(self, name: str) -> Any:
        return library.member_of(object.__getattribute__(self, "module"), name)


def import_module(name: str, _globals: object = None, _locals: object = None, names: Any = (), level: int = 0) -> Any:
    world, module = World.now, "." * level + name
    # The C parts of `datetime` import these through the builtins of whoever calls them.
    if name in ("time", "_strptime") and names == []:
        return builtins.__import__(name)
    may_be_absent = "ImportError" in world.program.caught or "ModuleNotFoundError" in world.program.caught
    if may_be_absent and module not in library.PURE and world.draw(f"{module} is not installed") % 4 == 3:
        if world.told is not None:
            world.told[f"{module} is not installed"] = ""
        raise world.program.classes.raises(ModuleNotFoundError(module))
    return Imported(module) if names else library.module_named(module.partition(".")[0])


def build_class(body: Callable[..., object], name: str, /, *bases: object, **keywords: object) -> type:
    if isinstance(keywords.get("metaclass"), mocks.Mock):
        World.now.stop(f"`{name}` has a metaclass from outside")
    return builtins.__build_class__(body, name, *bases, **keywords)


def truth(decision: int, value: Any) -> Any:
    World.now.ways.add((decision, int(bool(value))))
    return value


def presence(decision: int, value: Any) -> Any:
    ways = World.now.ways
    if value is None:
        ways.add((decision, 0))
    elif isinstance(value, mocks.Mock):
        shape = value.__shape__
        is_object = shape.attributes or not shape.is_undeclared or "call" in shape.uses
        ways.update(((decision, 1), (decision, 2 if is_object else 1)))
    elif not (hasattr(type(value), "__bool__") or hasattr(type(value), "__len__")):
        ways.update(((decision, 1), (decision, 2)))
    else:
        ways.add((decision, 1 if value else 2))
    return value


def extreme(choose: Callable[..., Any]) -> Callable[..., tuple[Any, ...]]:
    def probe(decision: int, *candidates: Any) -> tuple[Any, ...]:
        best = choose(candidates)
        winners = [index for index, candidate in enumerate(candidates) if candidate is best or candidate == best]
        if len(winners) == 1:
            World.now.ways.add((decision, winners[0]))
        return candidates

    return probe


BUILTINS: dict[str, Any] = {
    **{name: value for name, value in vars(builtins).items() if not name.startswith("_") and name not in WITHHELD},
    "delattr": lambda subject, name: delattr(subject, checked(name)),
    "exit": library.leave,
    "getattr": get_attribute,
    "hasattr": lambda subject, name: get_attribute(subject, name, builtins) is not builtins,
    "id": identity,
    "input": lambda *prompt: calls.outside(World.now, "input", "str")(*prompt),
    "isinstance": is_instance,
    "open": library.open_file,
    "print": show,
    "quit": library.leave,
    "setattr": lambda subject, name, value: setattr(subject, checked(name), value),
    "__build_class__": build_class,
    "__import__": import_module,
    "__catches__": lambda named: World.now.program.classes.catches(named),
    "__raises__": lambda error: World.now.program.classes.raises(error),
    "__recorded__": classes.Recorded,
    "__same__": lambda definition: definition,
    "__reach__": lambda decision: World.now.ways.add((decision, 0)),
    "__truth__": truth,
    "__presence__": presence,
    "__least__": extreme(min),
    "__greatest__": extreme(max),
}
