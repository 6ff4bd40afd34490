"""Stand-ins for what lies outside. They record calls, and note each use so that a real value can replace them."""

import datetime
import dis
import re
import sys
from collections.abc import Callable, Generator, Iterator
from pathlib import PurePath
from typing import Any

import calls
import sharing
import values
from declared import Type
from render import render
from shapes import Shape
from world import Symbol, World

UNPACK = dis.opmap["UNPACK_SEQUENCE"]
USE_BY_OPERAND: dict[type, str] = {
    str: "text",
    float: "fraction",
    int: "number",
    list: "items",
    datetime.timedelta: "time",
}
USE_BY_COMPLAINT = {
    "datetime": "time",
    "mapping": "key",
    "integer|number": "number",
    "^(?!.*string).*(bytes-like|buffer)": "bytes",
}


def mock(path: str, shape: Shape) -> "Mock":
    # Built-in functions do not ask a mock anything, but they name its class when they refuse it.
    if shape.mock_class is None:
        shape.mock_class = type(f"Unknown{shape.number}", (Mock,), {"__slots__": ()})
    made: Mock = object.__new__(shape.mock_class)
    set_slot(made, "__where__", path)
    set_slot(made, "__shape__", shape)
    set_slot(made, "__owner__", None)
    return made


def learn_from(error: BaseException, world: World) -> None:
    """An error of the interpreter's may show that a value of unknown type was given the wrong one."""
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        for path, value in reversed(world.values.items()):
            shape = world.shapes.get(path)
            if value is error.obj and shape and shape.is_undeclared and not shape.hint.checked:
                if any(callable(getattr(kind, error.name, None)) for kind in (str, dict, list, datetime.datetime)):
                    shape.attribute(error.name).uses.add("call")
                return shape.learn(shape.attributes, error.name)
    message = str(error) if isinstance(error, TypeError) else ""
    if found := re.search(r"Unknown(\d+)", message):
        shape = world.program.knowledge.all[int(found[1])]
        shape.learn(
            shape.uses, next((how for words, how in USE_BY_COMPLAINT.items() if re.search(words, message)), "text")
        )


def use(subject: "Mock", how: str) -> None:
    shape = subject.__shape__
    if how not in shape.uses:
        shape.learn(shape.uses, how)


def part_of(subject: "Mock", step: str, label: str, kind: str | None = None) -> Any:
    """A value that depends on a mock alone, for one whose uses fit no built-in type."""
    shape = subject.__shape__
    child = shape.child(label, shape.name, (Type(kind),)) if kind else shape.child(label, f"{shape.name}[]")
    return values.value_at(World.now, subject.__where__ + step, child)


def guess(subject: "Mock", step: str, kind: str) -> Any:
    World.now.doubt(f"`{subject.__where__}` is of a type that is not known")
    return part_of(subject, step, kind, kind)


def attribute_of(world: World, owner: str, shape: Shape, name: str, *, may_vary: bool = True) -> Any:
    written = world.written.get(owner)
    if written and name in written:
        return written[name]
    path, child = f"{owner}.{name}", shape.attribute(name)
    if name in shape.knowledge.hints.probed and calls.is_missing(world, path, shape, name):
        error = AttributeError(name)
        world.deliberate.append(error)
        raise error
    calls_so_far = world.counts.get(f"calls on {owner}")
    if "awaits" in world.counts and sharing.is_state(name):
        calls_so_far, may_vary = (calls_so_far or 0) + world.counts["awaits"], True
    is_fixed = "call" in child.uses or name[:1].isupper()
    if calls_so_far and may_vary and not is_fixed and is_restless(world, owner):
        world.doubt(f"a call changes `{path}`")
        path = f"{path}#{calls_so_far + 1}"
    return values.value_at(world, path, child)


def is_restless(world: World, owner: str) -> bool:
    """Whether an object's attributes have new values after each call that is given it."""
    draw = world.draw(f"{owner} changes")
    return draw < 0 or (draw > 0 and world.given.theme // 13 % 8 == 7)


def write_attribute(world: World, owner: str, name: str, value: object) -> None:
    world.written.setdefault(owner, {})[name] = value
    if not world.loading:
        world.unreported[f"{owner}.{name}"] = value


def operator(symbol: str, *, is_reflected: bool = False) -> Callable[["Mock", object], Any]:
    def apply(self: "Mock", other: object) -> Any:
        if symbol in "+-*//%**":
            how = "time" if isinstance(other, datetime.date) else USE_BY_OPERAND.get(type(other), "number")
            if how in ("text", "items") and symbol in ("*", "/"):
                how = "number" if symbol == "*" else "path"
            use(self, "path" if isinstance(other, PurePath) else how)
        operands = [self.__where__, render(other)]
        left, right = reversed(operands) if is_reflected else operands
        return mock(f"({left} {symbol} {right})", self.__shape__.child(symbol, self.__shape__.name, (Type("object"),)))

    return apply


def comparison(symbol: str) -> Callable[["Mock", object], Any]:
    return lambda self, other: Comparison(self, symbol, other)


class Comparison(Symbol):
    """It may be part of a query, so it becomes true or false only when the code asks."""

    __slots__ = ("__where__", "__parts__")

    def __init__(self, subject: "Mock", symbol: str, other: object) -> None:
        self.__parts__ = subject, symbol, other

    def __getattr__(self, name: str) -> Any:
        subject, symbol, other = self.__parts__
        if name != "__where__":
            raise AttributeError(name)
        return f"({subject.__where__} {symbol} {render(other)})"

    def __bool__(self) -> bool:
        subject, symbol, other = self.__parts__
        if symbol not in ("==", "!="):
            use(subject, "time" if isinstance(other, datetime.date) else USE_BY_OPERAND.get(type(other), "order"))
            return guess(subject, f" {symbol} {render(other)}", "bool")
        pair = [one for one in (subject, other) if isinstance(one, Mock)]
        if other is not None and not any(one.__shape__.name.isupper() for one in pair):
            for one in pair:
                use(one, USE_BY_OPERAND.get(type(other), "scalar"))
        if not isinstance(other, Mock):
            return symbol == "!="
        is_same = other.__where__ == subject.__where__
        if not is_same and World.now.draw(" == ".join(sorted(one.__where__ for one in pair))) < 0:
            World.now.doubt(f"`{subject.__where__}` equals `{other.__where__}`")
            return symbol == "=="
        return is_same == (symbol == "==")

    def __and__(self, other: object) -> "Mock":
        return mock(f"({self.__where__} & {render(other)})", self.__parts__[0].__shape__.child("&", ""))

    def __or__(self, other: object) -> "Mock":
        return mock(f"({self.__where__} | {render(other)})", self.__parts__[0].__shape__.child("|", ""))


class Pending(Symbol):
    """The result of an outside call that the code awaits. It does its work only then."""

    __slots__ = ("__where__", "__shape__", "__result__")

    def __init__(self, path: str, shape: Shape, result: Shape) -> None:
        self.__where__, self.__shape__, self.__result__ = path, shape, result

    def __await__(self) -> Generator[None, None, Any]:
        return calls.settle(World.now, self.__where__, self.__result__)
        yield


class Mock(Symbol):
    __slots__ = ("__where__", "__shape__", "__owner__")
    __shape__: Shape
    # For a method, what it was read from.
    __owner__: "Mock | None"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__name__":
            raise AttributeError(name)
        shape = self.__shape__
        if name not in shape.attributes:
            shape.learn(shape.attributes, name)
        value = attribute_of(World.now, self.__where__, shape, name)
        if isinstance(value, Mock):
            set_slot(value, "__owner__", self)
        return value

    def __setattr__(self, name: str, value: object) -> None:
        self.__shape__.learn(self.__shape__.attributes, name)
        write_attribute(World.now, self.__where__, name, value)

    def __delattr__(self, name: str) -> None:
        World.now.record(f"deletes {self.__where__}.{name}")

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        shape, owner = self.__shape__, self.__owner__
        if "call" not in shape.uses:
            use(self, "call")
            if owner is not None:
                owner.__shape__.reconsider()
        if owner is not None and shape.name == "get" and arguments and not keywords:
            key = arguments[0]
            if type(key) is str and key in shape.knowledge.hints.keys and "/" not in key or len(arguments) == 2:
                use(owner, "lookup")
        return calls.call(World.now, self.__where__, shape.result(), arguments, keywords)

    def __await__(self) -> Generator[None, None, Any]:
        use(self, "await")
        shape = self.__shape__
        return calls.settle(World.now, self.__where__, shape.child("await", shape.name))
        yield

    def __enter__(self, how: str = "with") -> Any:
        use(self, "enter")
        return calls.enter(World.now, f"{how} {self.__where__}", self.__shape__.child("with", self.__shape__.name))

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        calls.leave(World.now, self.__where__, error)

    async def __aenter__(self) -> Any:
        return self.__enter__("async with")

    async def __aexit__(self, *problem: Any) -> None:
        self.__exit__(*problem)

    def __iter__(self) -> Iterator[Any]:
        frame, shape = sys._getframe(1), self.__shape__
        operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        if operation == UNPACK:
            if shape.knowledge.is_learning:
                shape.width = count
            use(self, "unpack")
            return iter([part_of(self, f"[{index}]", f"[{index}]") for index in range(count)])
        use(self, "iter")
        return iter(part_of(self, "[:]", "items", "list"))

    async def __aiter__(self) -> Any:
        use(self, "enter")
        for index, item in enumerate(part_of(self, "[:]", "items", "list")):
            calls.enter(World.now, f"item {index + 1} of {self.__where__}", None)
            yield item

    def __next__(self) -> Any:
        world = World.now
        if world.draw(f"{calls.numbered(world, f'next({self.__where__})')} stops") < 0:
            world.doubt(f"`{self.__where__}` has no more items")
            raise StopIteration
        return calls.call(world, f"{self.__where__}.next", self.__shape__.child("next", "next"), (), {})

    def __len__(self) -> int:
        use(self, "len")
        return len(part_of(self, "[:]", "items", "list"))

    def __bool__(self) -> bool:
        use(self, "truth")
        uses = self.__shape__.uses
        return len(self) > 0 if "len" in uses or "iter" in uses else True

    def __contains__(self, item: object) -> bool:
        use(self, "contains")
        return guess(self, f" has {render(item)}", "bool")

    def __getitem__(self, key: object) -> Any:
        if World.now.loading == "definition" and self.__shape__.name[:1].isupper():
            # A generic class with its arguments, as in `class Users(Repository[User])`.
            return self
        item = "index" if isinstance(key, int) else "key"
        use(self, "slice" if isinstance(key, slice) else item)
        step = f"[{render(key)}]"
        written = World.now.written.get(self.__where__, {})
        return (
            written[step]
            if step in written
            else part_of(self, step, step if type(key) is str and key in self.__shape__.knowledge.hints.keys else "[]")
        )

    def __setitem__(self, key: object, value: object) -> None:
        use(self, "key")
        write_attribute(World.now, self.__where__, f"[{render(key)}]", value)

    def __delitem__(self, key: object) -> None:
        use(self, "key")
        World.now.record(f"deletes {self.__where__}[{render(key)}]")

    def __hash__(self) -> int:
        if not self.__shape__.name.isupper():
            use(self, "scalar")
        return hash(self.__where__)

    def __index__(self) -> int:
        use(self, "number")
        return guess(self, " as int", "int")

    def __float__(self) -> float:
        use(self, "fraction")
        return guess(self, " as float", "float")

    def __round__(self, digits: int | None = None) -> float:
        return round(float(self), digits)

    def __neg__(self) -> int:
        return -self.__index__()

    def __abs__(self) -> int:
        return abs(self.__index__())

    def __invert__(self) -> "Mock":
        return mock(f"~{self.__where__}", self.__shape__.child("~", "", (Type("object"),)))

    def __fspath__(self) -> str:
        if not self.__shape__.attributes:
            use(self, "text")
        return f"<{self.__where__}>"

    def __str__(self) -> str:
        is_varied = World.now.draw(f"str({self.__where__}) varies") % 4 == 3
        return part_of(self, " as str", "str", "str") if is_varied else f"<{self.__where__}>"

    def __repr__(self) -> str:
        return f"<repr of {self.__where__}>"

    def __format__(self, form: str) -> str:
        if form and form[-1] in "dfeg%,":
            use(self, "number" if form[-1] in "d," else "fraction")
        return f"<{self.__where__}:{form}>" if form else str(self)

    def __copy__(self, _memo: object = None) -> "Mock":
        return mock(f"copy({self.__where__})#{World.now.count('copy')}", self.__shape__)

    def __deepcopy__(self, _memo: object) -> "Mock":
        return mock(f"deepcopy({self.__where__})#{World.now.count('copy')}", self.__shape__)

    def __mro_entries__(self, _bases: object) -> tuple[type, ...]:
        return (World.now.program.classes.outside_base(self),)

    __eq__, __ne__ = comparison("=="), comparison("!=")
    __lt__, __le__, __gt__, __ge__ = comparison("<"), comparison("<="), comparison(">"), comparison(">=")


set_slot = object.__setattr__

OPERATORS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"}
for method, sign in (OPERATORS | {"and": "&", "or": "|", "xor": "^", "matmul": "@"}).items():
    setattr(Mock, f"__{method}__", operator(sign))
    setattr(Mock, f"__r{method}__", operator(sign, is_reflected=True))
