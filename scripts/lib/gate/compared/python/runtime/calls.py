"""Calls that leave the compared code. Each is recorded, and then returns a generated value or raises."""

import re
import sys
from collections.abc import Callable, Coroutine, Iterator
from functools import lru_cache
from types import AsyncGeneratorType, CoroutineType, FunctionType, GeneratorType
from typing import Any

import mocks
import sharing
import values
from declared import ANY, Type
from render import render, render_error
from shapes import Shape
from world import NotConstant, Stop, World

MOST_ITEMS = 150
LOGS = re.compile(
    r"(?i)(^print|(log|logger|logging|getLogger\(.*\))\.(debug|info|warn|warning|error|exception|critical|log|trace))$"
)


@lru_cache(maxsize=4096)
def is_log(path: str) -> bool:
    return LOGS.search(path) is not None


def report_writes(world: World) -> None:
    """Only what is outside could see the order of writes, so each batch is reported when control goes there."""
    if not world.unreported:
        return
    writes, world.unreported = world.unreported, {}
    for path in sorted(writes):
        if path not in world.values or world.values[path] is not writes[path] or world.count(f"sets {path}") > 1:
            world.record(f"sets {path} to {render(writes[path])}")
            world.count(f"sets {path}")


def may_fail(world: World, path: str) -> None:
    draw = world.draw(f"{path}!")
    if draw < 0 or (draw and world.given.theme // 5 % 4 == 0 and draw % 16 == 0):
        error = world.program.classes.fault(world, path, abs(draw) // 16)
        if world.told is not None:
            world.told[f"{path}!"] = type(error).__name__
        raise error


def numbered(world: World, path: str) -> str:
    count = world.count(path)
    return path if count == 1 else f"{path}#{count}"


def call(world: World, path: str, result: Shape, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    if world.loading == "definition":
        return mocks.mock(f"{path}({render_arguments(world, arguments, keywords)})", result)
    logs = is_log(path)
    if not logs:
        report_writes(world)
    event = f"calls {path}({render_arguments(world, arguments, keywords)})"
    if logs:
        shows_error = path.endswith("exception") or keywords.get("exc_info") is True
        world.record(f"{event} while handling {render_error(sys.exception())}" if shows_error else event)
        return None
    world.record(event)
    for subject in (path.rpartition(".")[0], *(world.paths.get(id(one)) or place_of(one) for one in arguments)):
        if subject:
            world.count(f"calls on {subject}")
    sharing.hand_out(world, (*arguments, *keywords.values()), path)
    place = numbered(world, f"{path}(…)")
    value = values.value_at(world, place, result)
    if not isinstance(value, mocks.Pending):
        may_fail(world, place)
    return value


def place_of(value: object) -> str | None:
    return value.__where__ if isinstance(value, mocks.Mock) else None


def render_arguments(world: World, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    parts = [render(argument) for argument in arguments]
    if world.lenient:
        return ", ".join(parts + [render(value) for value in keywords.values()])
    return ", ".join(parts + [f"{name}={render(keywords[name])}" for name in sorted(keywords)] if keywords else parts)


def settle(world: World, path: str, result: Shape) -> Any:
    report_writes(world)
    world.record(f"awaits {path}")
    sharing.let_other_tasks_run(world)
    may_fail(world, path)
    return values.value_at(world, f"await {path}", result)


def enter(world: World, path: str, result: Shape | None) -> Any:
    report_writes(world)
    world.record(f"begins {path}")
    place = numbered(world, f"({path})")
    may_fail(world, place)
    return result and values.value_at(world, place, result)


def leave(world: World, path: str, error: BaseException | None) -> None:
    if not isinstance(error, Stop):
        report_writes(world)
        world.record(f"leaves {path}" + (f" with {render_error(error)}" if error else ""))


def is_missing(world: World, path: str, owner: Shape, name: str) -> bool:
    draw = world.draw(f"{path} is missing")
    member = owner.knowledge.declared.members(owner.class_name).get(name) if owner.class_name else None
    is_certain = member is not None and not member.get("varies")
    if not (draw < 0 or (draw % 4 == 3 and not is_certain)):
        return False
    if member is not None or not owner.is_undeclared:
        world.doubt(f"`{path}` is missing")
    if world.told is not None:
        world.told[f"{path} is missing"] = ""
    return True


def finish(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """Nothing here really waits, so a coroutine runs to its end in one step."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    World.now.stop("it waits for something that is not modelled")


def ending_of(act: Callable[[], object]) -> str:
    world = World.now
    try:
        result = act()
        if isinstance(result, CoroutineType):
            result = finish(result)
        return f"returns {render(result)}"
    except Stop, NotConstant:
        raise
    except BaseException as error:
        world.program.classes.notice(world, error, ())
        return f"raises {render_error(error)}"


def drain(world: World, items: Iterator[Any] | AsyncGeneratorType[Any, Any]) -> str:
    """Records each item among the other events, since when it is made is part of the behaviour."""
    place = numbered(world, "the consumer")
    is_async = isinstance(items, AsyncGeneratorType)

    def advance(method: str, *arguments: object) -> object:
        return finish(getattr(items, f"a{method}")(*arguments)) if is_async else getattr(items, method)(*arguments)

    def consume() -> object:
        is_generator = is_async or isinstance(items, GeneratorType)
        draw = world.draw(f"{place} stops") if is_generator else 0
        try:
            for index in range(MOST_ITEMS):
                item = advance("send", None) if is_generator else advance("__next__")
                report_writes(world)
                world.record(f"yields {render(item)}")
                if is_generator:
                    sharing.note_delegation(world, items)
                    sharing.hand_out(world, (item,))
                if draw < 0 and index == -draw // 2 % 2:
                    if world.told is not None:
                        world.told[f"{place} stops"] = ""
                    if draw % 2:
                        return advance("close")
                    world.record(
                        f"yields {render(advance('throw', world.program.classes.fault(world, place, -draw // 4)))}"
                    )
        except (StopIteration, StopAsyncIteration) as end:
            return getattr(end, "value", None)
        world.stop("it yields too many items")

    return ending_of(consume).removeprefix("returns None") or "ends"


def invoke(world: World, callback: Callable[..., Any]) -> str:
    """Whoever is handed a function may call it at once, or after the code that made it has ended."""
    place = numbered(world, "callback")
    function = getattr(callback, "__func__", None) or getattr(callback, "func", callback)
    bound = int(hasattr(callback, "__func__")) + len(getattr(callback, "args", ()))

    def run() -> str:
        if world.count("callbacks") > 40:
            return "is not called"
        given = getattr(callback, "keywords", {})
        names = required_parameters(function)[bound:] if isinstance(function, FunctionType) else []
        knowledge = world.program.knowledge
        arguments = []
        for index, name in enumerate(name for name in names if name not in given):
            types = knowledge.declared.of_code(function.__annotations__.get(name, ""))
            shape = knowledge.root.child(f"{place} {index}", name, types)
            arguments.append(values.value_at(world, f"argument {index + 1} of {place}", shape))
        return ending_of(lambda: callback(*arguments))

    if world.draw(f"{place} is late") % 4 == 3:
        world.deferred.append(lambda: world.record(f"has a {place} that later {run()}"))
        return "a function"
    return f"a function that {run()}"


def required_parameters(function: FunctionType) -> list[str]:
    code = function.__code__
    return list(code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())])


def outside(world: World, path: str, kind: str | None = None) -> "mocks.Mock":
    """An outside function, whose result has a known kind or one that is learned."""
    name = path.rpartition(".")[2]
    result = (
        (Type("list", ((Type(kind[:-1]),),)) if kind.endswith("s") and kind != "bytes" else Type(kind),)
        if kind
        else ANY
    )
    return mocks.mock(path, world.program.knowledge.root.child(f"outside {name}", name, (Type("callable", (result,)),)))
