"""Values as text. Two values behave alike if their texts are equal, and a person can read them."""

import collections
import dataclasses
import enum
import functools
import io
import re
from collections.abc import Iterator
from types import AsyncGeneratorType, CoroutineType, FunctionType, MethodType
from typing import Any

import calls
from world import Symbol, World

DEEPEST = 12
ADDRESS = re.compile(r" at 0x[0-9a-f]+")
SCALARS: tuple[Any, ...] = (str, int, float, bytes)
BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")")}


def contents_of(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def is_callers(path: str) -> bool:
    """Whether the caller holds the value at a path. What a call returns may be a copy, or may not."""
    return "(" not in path


def roughly(value: float) -> float:
    """Hides the last digits, which `sum` gets otherwise since Python 3.12."""
    near = value if value.is_integer() else float(f"{round(value, 12):.9g}")
    return int(near) if near.is_integer() else near


def render(value: Any, *, runs: bool = True) -> str:
    """With `runs`, a function, a coroutine or an iterator is run, as whoever receives it would."""
    kind = type(value)
    if kind is str:
        return repr(ADDRESS.sub("", value) if " at 0x" in value else value)
    if kind is int or kind is bool or value is None:
        return repr(value) if kind is not int or value.bit_length() < 9000 else hex(value)
    return Renderer(World.now, runs).text(value, 0)


def render_error(error: BaseException | None, depth: int = 0) -> str:
    if error is None:
        return "nothing"
    world, name = World.now, type(error).__name__
    # The interpreter words its own errors, and differently in each version of Python.
    if not world.is_deliberate(error) and type(error).__module__ == "builtins":
        return name
    parts = [render(argument, runs=False) for argument in error.args] if depth < 3 else []
    parts += [
        f"{key}={render(value, runs=False)}"
        for key, value in sorted(vars(error).items())
        if depth < 2 and key[:2] != "__"
    ]
    cause = f" from {render_error(error.__cause__, depth + 1)}" if error.__cause__ and depth < 3 else ""
    return f"{name}({', '.join(parts)}){cause or ' from None' * error.__suppress_context__}"


class Renderer:
    def __init__(self, world: World, runs: bool) -> None:
        self.world = world
        self.runs = runs
        # By id: each object so far, which is kept alive, and the steps that lead to it.
        self.seen: dict[int, tuple[object, str]] = {}
        self.place = ""

    def part(self, step: str, value: Any, depth: int) -> str:
        outer = self.place
        self.place += step
        text = self.text(value, depth + 1)
        self.place = outer
        return text

    def again(self, value: object) -> str:
        _, place = self.seen[id(value)]
        return f"<the same {type(value).__name__} as {f'at {place}' if place else 'the whole'}, not a copy>"

    def text(self, value: Any, depth: int) -> str:
        kind, world = type(value), self.world
        if kind is str or kind is int or kind is bool or value is None:
            return render(value)
        world.steps += 1
        if isinstance(value, Symbol):
            return self.with_writes(value.__where__, depth)
        if kind is float:
            return repr(roughly(value) if world.lenient else value)
        if depth > DEEPEST:
            world.stop("its values nest too deeply")
        if isinstance(value, list | dict | set | collections.deque):
            return self.mutable(value, depth)
        if isinstance(value, tuple | frozenset):
            return self.collection(value, depth)
        if isinstance(value, BaseException):
            return render_error(value, depth)
        if isinstance(value, enum.Enum):
            return f"{kind.__name__}.{value.name}"
        if isinstance(value, type):
            return value.__name__
        if id(value) in world.paths:
            return world.paths[id(value)]
        return self.other(value, depth)

    def with_writes(self, path: str, depth: int) -> str:
        """A log line shows an object as it is then, so writes that are not yet reported count."""
        unreported = self.world.unreported
        if not unreported or depth > 1:
            return path
        names = [name for name in sorted(unreported) if name.startswith(f"{path}.")]
        return path + "".join(f" with {name} = {self.text(unreported[name], depth + 2)}" for name in names)

    def mutable(self, value: Any, depth: int) -> str:
        world = self.world
        if id(value) in self.seen and (not world.lenient or depth > 6):
            return self.again(value)
        self.seen[id(value)] = value, self.place
        path = world.paths.get(id(value))
        is_shared = path and self.runs and not world.lenient and is_callers(path)
        return self.collection(value, depth) + (f" ({path} itself)" if is_shared else "")

    def collection(self, value: Any, depth: int) -> str:
        name, lenient = type(value).__name__, self.world.lenient
        if len(value) > 5000:
            self.world.stop("its values are too large")
        if isinstance(value, dict):
            named = [(self.text(key, depth + 1), item) for key, item in list(value.items())]
            entries = [f"{key}: {self.part(f'[{key}]', item, depth)}" for key, item in named]
            text = "{" + ", ".join(sorted(entries) if lenient else entries) + "}"
            return text if name == "dict" or lenient else f"{name}({text})"
        items = [self.part(f"[{index}]", item, depth) for index, item in enumerate(list(value))]
        if isinstance(value, set | frozenset):
            return f"{name}({{{', '.join(sorted(items))}}})"
        opening, closing = BRACKETS[list] if lenient and depth == 0 else BRACKETS.get(type(value), (f"{name}([", "])"))
        return opening + ", ".join(items) + closing

    def other(self, value: Any, depth: int) -> str:
        world, kind = self.world, type(value)
        if isinstance(value, FunctionType | MethodType | functools.partial):
            is_own = getattr(value, "__module__", "") == "compared" or kind is functools.partial
            return (
                calls.invoke(world, value) if self.runs and is_own else f"the function {getattr(value, '__name__', '')}"
            )
        if isinstance(value, CoroutineType):
            return f"a coroutine that {calls.ending_of(lambda: value)}" if self.runs else "a coroutine"
        if isinstance(value, io.StringIO | io.BytesIO):
            return f"{kind.__name__}({'closed' if value.closed else (value.getvalue(), value.tell())!r})"
        if kind.__module__ == "compared":
            return self.instance(value, depth)
        if isinstance(value, Iterator | AsyncGeneratorType):
            if self.runs:
                return f"an iterator that {calls.drain(world, value)}"
            return (
                f"iter({self.text(value.__reduce__()[1][0], depth + 1)})" if kind is type(iter([])) else "an iterator"
            )
        if kind.__name__.startswith("dict_"):
            return f"{kind.__name__}({self.collection(list(value), depth)})"
        if kind.__name__.endswith("GeneratorContextManager"):
            return f"a context manager from {self.text(value.gen, depth + 1)}"
        if hasattr(value, "hexdigest"):
            return f"{value.name}({value.hexdigest()})"
        text = repr(value)
        if ADDRESS.search(text) and kind is not object and not callable(value):
            world.stop(f"a `{kind.__name__}` cannot be compared")
        return ADDRESS.sub("", text)

    def instance(self, value: Any, depth: int) -> str:
        name = type(value).__name__
        if id(value) in self.seen:
            return self.again(value)
        self.seen[id(value)] = value, self.place
        slots = [slot for base in type(value).__mro__ for slot in vars(base).get("__slots__", ())]
        state = {slot: getattr(value, slot) for slot in slots if hasattr(value, slot)} | getattr(value, "__dict__", {})
        for base in SCALARS:
            if isinstance(value, base):
                state = {**state, "value": base.__getnewargs__(value)[0]}
        order = state if dataclasses.is_dataclass(value) else sorted(state)
        fields = [f"{key}={self.part(f'.{key}', state[key], depth)}" for key in order]
        return f"{name}({', '.join(fields)})"
