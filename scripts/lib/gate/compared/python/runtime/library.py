"""The standard library as compared code sees it: pure parts are real, and clocks and chance are repeatable."""

import datetime
import importlib
import io
import json
import pathlib
import random
import sys
import uuid
from collections.abc import Callable
from types import ModuleType
from typing import Any

import calls
import mocks
import values
from declared import ANY, Type
from render import render, render_error
from world import NotConstant, Symbol, World

PURE: set[str] = set()
# Only their exception types and their constants are real.
ACTING = (
    "asyncio concurrent.futures configparser logging os queue shutil socket sqlite3 subprocess urllib.error".split()
)
# These would be loaded on first use, in the middle of a run.
LOADED_LATE = "_strptime encodings.ascii encodings.latin_1 encodings.utf_8_sig annotationlib".split()
# Parts of pure modules that reach outside, and those that reach into the interpreter.
NOT_PURE = {"io.open", "io.FileIO", "contextlib.chdir", "contextlib.redirect_stdout", "contextlib.redirect_stderr"}
REFLECTIVE = set(
    """attrgetter methodcaller Formatter get_type_hints ForwardRef evaluate_forward_ref update_wrapper make_dataclass
    singledispatch singledispatchmethod FunctionType CodeType LambdaType FrameType ModuleType global_enum""".split()
)
PURE_PATH_FUNCTIONS = set("join basename dirname split splitext normpath isabs commonpath commonprefix sep".split())
# A final `s` means a list of them.
RESULTS = {
    name: kind
    for kind, names in {
        "bool": "exists isfile isdir islink is_file is_dir is_symlink access isatty",
        "str": "abspath realpath expanduser expandvars relpath getcwd read_text input",
        "strs": "listdir",
        "bytes": "read_bytes",
        "int": "getsize getpid",
        "float": "getmtime",
        "path": "resolve absolute cwd home",
        "paths": "iterdir glob rglob",
    }.items()
    for name in names.split()
}


def load(pure: list[str]) -> None:
    PURE.update(pure)
    for name in [*pure, *ACTING, *LOADED_LATE]:
        importlib.import_module(name)
    # `List["code"]` holds one of these, which would evaluate its text with the real builtins.
    del sys.modules["annotationlib"].ForwardRef.evaluate


def seconds_passed() -> float:
    """Time passes only in outside calls, so that two readings in a row agree."""
    world = World.now
    if world.loading == "constant":
        raise NotConstant
    return 0.0 if world.lenient else len(world.events) * 1.25


def chance() -> random.Random:
    world = World.now
    if world.loading == "constant":
        raise NotConstant
    return random.Random(world.draw("chance") * 1000 + (0 if world.lenient else world.count("chance")))


class StandsFor(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.__bases__)


class DateTime(datetime.datetime, metaclass=StandsFor):
    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> "DateTime":
        # Local time is not UTC, or the two could be confused unseen.
        moment = cls.utcnow()
        return moment.replace(tzinfo=datetime.UTC).astimezone(tz) if tz else moment + datetime.timedelta(hours=2)

    @classmethod
    def utcnow(cls) -> "DateTime":
        return START + datetime.timedelta(seconds=seconds_passed())

    @classmethod
    def today(cls) -> "DateTime":
        return cls.now()


class Date(datetime.date, metaclass=StandsFor):
    @classmethod
    def today(cls) -> datetime.date:  # type: ignore[override]
        return DateTime.now().date()


class Path(pathlib.PurePosixPath):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(pathlib.Path, name):
            raise AttributeError(name)
        if name == "open":
            return lambda *arguments, **keywords: open_file(self, *arguments, **keywords)
        return calls.outside(World.now, f"{self!r}.{name}", "path" if name == "expanduser" else RESULTS.get(name))

    @classmethod
    def cwd(cls) -> "Path":
        return cls("/cwd")

    @classmethod
    def home(cls) -> "Path":
        return cls("/home")


DateTime.__name__, Date.__name__ = "datetime", "date"
START: DateTime = DateTime(2024, 3, 10, 23, 30)


class File(io.StringIO):
    """What counts is the text that is written, and not the pieces that it comes in."""

    __where__: str

    def write(self, text: str) -> int:
        events, prefix = World.now.events, f"writes to {self.__where__}: "
        count = super().write(text)
        earlier = events.pop() if events and events[-1].startswith(prefix) else prefix
        if text or earlier != prefix:
            World.now.record("".join((earlier, text)))
        return count

    def flush(self) -> None:
        World.now.record(f"flushes {self.__where__}")

    def close(self) -> None:
        if not self.closed:
            World.now.record(f"closes {self.__where__}")
        super().close()

    def __del__(self) -> None:
        """Collecting a file is not closing it."""


def open_file(file: object, mode: str = "r", *arguments: object, **keywords: object) -> Any:
    world = World.now
    handle = calls.outside(world, "open", "object")(file, mode, *arguments, **keywords)
    if type(mode) is not str or "b" in mode or not isinstance(handle, mocks.Mock):
        return handle
    shape = world.program.knowledge.root.child("file", "read()", (Type("str"),))
    text = values.value_at(world, f"the text of {handle.__where__}", shape) if "r" in mode else ""
    opened = File(text)
    opened.__where__ = world.paths[id(opened)] = opened.name = handle.__where__
    world.values[f"{handle.__where__} itself"] = opened
    return opened


def parse_json(text: Any, **keywords: Any) -> Any:
    world = World.now
    if keywords or type(text) is not str or text not in world.documents:
        return json.loads(text, **keywords)
    path, shape = world.documents[text]
    return copied(values.value_at(world, path, shape))


def copied(value: Any) -> Any:
    if isinstance(value, values.Record):
        record = values.Record((key, copied(item)) for key, item in value.items())
        record.__shape__ = value.__shape__
        return record
    return [copied(item) for item in value] if isinstance(value, list | tuple) else value


def write_json(value: Any, **keywords: Any) -> str:
    """A stand-in may be anything that JSON can hold. It is written as an object, so that each option shows."""
    has_default = keywords.get("default") is not None
    fallback = keywords.pop("default", None) or (keywords.get("cls") or json.JSONEncoder)().default

    def default(part: object) -> object:
        is_plain = isinstance(part, mocks.Mock) and not (has_default and World.now.draw("JSON needs its default") % 2)
        return {render(part): "…"} if is_plain else fallback(part)

    return json.dumps(value, default=default, **keywords)


def environment() -> Any:
    world = World.now
    if world.loading == "constant":
        raise NotConstant
    text = (Type("str"),)
    return values.value_at(
        world, "os.environ", world.program.knowledge.root.child("environ", "environ", (Type("dict", (text, text)),))
    )


def logger_named(name: object = None) -> Any:
    return calls.outside(World.now, "logger" if name == "compared" else f"getLogger({render(name)})", "object")


def leave(*status: object) -> None:
    raise World.now.program.classes.raises(SystemExit(*status))


async def gather(*awaitables: Any, return_exceptions: bool = False) -> list[Any]:
    """Runs them in turn. The record shows that they were started together, and none is cancelled by another."""
    world = World.now
    world.record(f"gathers {len(awaitables)} awaitables")
    results, first_error = [], None
    for awaitable in awaitables:
        try:
            results.append(await awaitable)
        except Exception as error:
            world.program.classes.notice(world, error, ())
            results.append(error)
            first_error = first_error or error
    world.record("ends gathering")
    if first_error and not return_exceptions:
        raise first_error
    return results


async def to_thread(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    calls.enter(World.now, "a thread", None)
    try:
        return function(*arguments, **keywords)
    finally:
        calls.leave(World.now, "the thread", None)


async def wait_for(awaitable: Any, timeout: object) -> Any:
    calls.enter(World.now, f"waiting for {render(timeout)} seconds", None)
    try:
        return await awaitable
    finally:
        calls.leave(World.now, "the wait", None)


def by_chance(name: str) -> Callable[..., Any]:
    return lambda *arguments, **keywords: getattr(chance(), name)(*arguments, **keywords)


def clock(start: float) -> Callable[[], float]:
    return lambda: start + seconds_passed()


REPLACED: dict[str, object] = {
    "asyncio.gather": gather,
    "asyncio.to_thread": to_thread,
    "asyncio.wait_for": wait_for,
    "datetime.date": Date,
    "datetime.datetime": DateTime,
    "functools.wraps": lambda wrapped: lambda wrapper: wrapper,
    "json.dump": lambda value, file, **keywords: file.write(write_json(value, **keywords)) and None,
    "json.dumps": write_json,
    "json.load": lambda file, **keywords: parse_json(file.read(), **keywords),
    "json.loads": parse_json,
    "logging.getLogger": logger_named,
    "os.getenv": lambda key, default=None: environment().get(key, default),
    "os.sep": "/",
    "pathlib.Path": Path,
    "pathlib.PosixPath": Path,
    "sys.exit": leave,
    "time.monotonic": clock(500.0),
    "time.perf_counter": clock(70.0),
    "time.time": clock(START.timestamp()),
    "traceback.format_exc": lambda: f"<traceback of {render_error(sys.exception())}>",
    "uuid.uuid1": lambda: uuid.UUID(int=chance().getrandbits(128), version=1),
    "uuid.uuid4": lambda: uuid.UUID(int=chance().getrandbits(128), version=4),
    "uuid.uuid7": lambda: uuid.UUID(int=chance().getrandbits(128), version=7),
    **{
        f"random.{name}": by_chance(name)
        for name in "random randint randrange uniform choice choices sample shuffle".split()
    },
}


class Module(Symbol):
    """A standard module. It never hands out the modules that it imports, or its private names."""

    __slots__ = ("__where__",)

    def __init__(self, name: str) -> None:
        object.__setattr__(self, "__where__", name)

    def __getattr__(self, name: str) -> Any:
        return member_of(self.__where__, name)

    def __setattr__(self, name: str, value: object) -> None:
        if self.__where__ in PURE or f"{self.__where__}.{name}" in (*REPLACED, "os.environ"):
            World.now.stop(f"it changes `{self.__where__}.{name}`")
        mocks.write_attribute(World.now, self.__where__, name, value)


def module_named(name: str) -> Any:
    if name.partition(".")[0] in sys.stdlib_module_names:
        return Module(name)
    return mocks.mock(name, World.now.program.knowledge.root.child(f"module {name}", name, (Type("object"),)))


def member_of(module: str, name: str) -> Any:
    world, path = World.now, f"{module}.{name}"
    knowledge = world.program.knowledge
    if module.partition(".")[0] not in sys.stdlib_module_names:
        knowledge.modules.add(module)
        types = knowledge.declared.of_name(world.program.alias_of(module, name))
        return values.value_at(world, path, knowledge.root.child(path, name, types))
    if name in world.written.get(module, ()):
        return world.written[module][name]
    if path in REPLACED:
        return REPLACED[path]
    if name.startswith("_") or name in REFLECTIVE or module in ("gc", "inspect", "ctypes", "builtins"):
        world.stop(f"it uses `{path}`")
    if path == "os.environ":
        return environment()
    if path in PURE or path in ACTING or path in ("urllib.request", "http.client", "asyncio.subprocess"):
        return Module(path)
    is_pure = (
        module in PURE
        and path not in NOT_PURE
        and (module not in ("os.path", "posixpath") or name in PURE_PATH_FUNCTIONS)
    )
    if is_pure or module in ACTING:
        real = getattr(sys.modules[module], name) if is_pure else getattr(sys.modules[module], name, None)
        is_error = isinstance(real, type) and issubclass(real, BaseException)
        if isinstance(real, ModuleType) and is_pure:
            world.stop(f"it uses `{path}`")
        if is_pure or is_error or (name.isupper() and isinstance(real, int)):
            return real
    if name in RESULTS:
        return calls.outside(world, path, RESULTS[name])
    return values.value_at(world, path, knowledge.root.child(path, name, ANY))
