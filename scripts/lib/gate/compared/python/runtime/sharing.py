"""What other code can do with the objects that it shares with the compared code, and what it can see of them."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import Any

import mocks
import values
from render import contents_of, is_callers, render
from shapes import Shape
from world import World

MOST_GROWTH = 4
CONTAINERS = (list, dict, set)
STATE = re.compile(
    r"(^|_)(state|status|phase|mode|count|counter|version|generation|current|active|busy|ready|done|open|closed|running"
    r"|stopped|paused|cancell?ed|connected|enabled|pending|dirty|balance|token|value)$|^_?(is|has|current|last)_"
)


def is_state(name: str) -> bool:
    """Whether a field's name suggests that other tasks change it."""
    return STATE.search(name) is not None


def hand_out(world: World, handed: Sequence[object], callee: str = "") -> None:
    """Control goes outside. Code there may keep what it gets, and change that or a collection that holds it."""
    reached = [one for one in handed if isinstance(one, CONTAINERS)]
    for path, container, first in world.containers:
        holds_one = callee.startswith(f"{path}[") or any(one is item for one in handed for item in first)
        if holds_one and is_callers(path) and not any(container is one for one in reached):
            reached.append(container)
    if reached and mocks.is_restless(world, "a collection"):
        for container in reached:
            disturb(world, container)
    # A lenient run assumes that a callee keeps nothing. Whoever takes items from an iterator often does.
    if not (callee and world.lenient):
        own = [one for one in handed if isinstance(one, CONTAINERS) and id(one) not in world.paths]
        world.handed += [(one, contents_of(one)) for one in own]


def disturb(world: World, container: Any) -> None:
    if not container:
        return
    world.doubt(f"other code changes {f'`{path}`' if (path := world.paths.get(id(container))) else 'what it is given'}")
    way = abs(world.draws["a collection changes"]) % 3
    if way == 0:
        container.clear()
    elif way == 1 and isinstance(container, list):
        container += container[: world.count("growth") <= MOST_GROWTH]
    elif isinstance(container, dict):
        container.popitem()
    else:
        container.remove(next(iter(container)))


def let_other_tasks_run(world: World) -> None:
    """A field that is made when it is read varies by itself. These are the ones that `self` holds already."""
    world.count("calls on self")
    turn, instance = world.count("awaits"), world.values.get("self itself")
    fields = getattr(instance, "__dict__", {})
    names = sorted(name for name, value in fields.items() if is_state(name) and isinstance(value, str | int | float))
    if names and mocks.is_restless(world, "self"):
        shape = world.program.knowledge.of_class(type(instance).__name__)
        for name in names:
            world.doubt(f"another task changes `self.{name}`")
            fields[name] = values.value_at(world, f"self.{name} after await {turn}", shape.attribute(name))


def one_shot(world: World, path: str, items: list[Any]) -> Iterator[Any]:
    world.iterators[path] = iter(items)
    return world.iterators[path]


def note_delegation(world: World, generator: object) -> None:
    """`yield from` passes on what the consumer sends or throws, and a loop does not."""
    while generator := getattr(generator, "gi_yieldfrom", None):
        for path, iterator in world.iterators.items():
            if generator is iterator and not world.lenient:
                world.record(f"delegates to {path}")


def may_be_one(first: tuple[Any, Shape], second: tuple[Any, Shape]) -> bool:
    """Whether a caller could pass the first value in place of the second."""
    (value, shape), (other, other_shape) = first, second
    if isinstance(value, mocks.Mock) and isinstance(other, mocks.Mock):
        return shape.types == other_shape.types and bool(value.__shape__.attributes & other.__shape__.attributes)
    if isinstance(value, CONTAINERS):
        return type(value) is type(other) and shape.types == other_shape.types
    if id(value) not in World.now.paths:
        return False
    if isinstance(other, mocks.Mock) and other_shape.is_undeclared:
        members = shape.knowledge.declared.members(type(value).__name__)
        return bool(other_shape.attributes) and other_shape.attributes <= members.keys()
    return type(value) is type(other)


def has_changed(container: Any, first: list[Any]) -> bool:
    now = contents_of(container)
    if len(now) == len(first) and all(map(operator.is_, now, first)):
        return False
    return render(now, runs=False) != render(first, runs=False)


def changes_seen_outside(world: World, ending: str) -> list[str]:
    changes = [
        f"leaves {path} as {render(container, runs=False)}"
        for path, container, first in world.containers
        if (is_callers(path) or not world.lenient) and has_changed(container, first)
    ]
    changes += [
        f"leaves the {type(container).__name__} that it handed out as {render(container, runs=False)}"
        for container, first in world.handed
        if has_changed(container, first)
    ]
    if not world.lenient and ending.startswith("returns"):
        changes += [
            f"leaves {path} as an iterator with {left} more"
            for path, iterator in world.iterators.items()
            if is_callers(path) and (left := operator.length_hint(iterator))
        ]
    return sorted(changes)
