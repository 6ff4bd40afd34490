"""Calls the compared function once, and gathers all that it does."""

from collections.abc import Callable
from typing import Any

import calls
import mocks
import sharing
import values
from declared import ANY, NONE, Type, Types
from program import Program
from render import render
from shapes import Knowledge, Shape
from world import Input, NotConstant, Stop, World

SIDES = ("before", "after")
VARARGS, VARKEYWORDS = 0x04, 0x08
NO_DEFAULT = object()


class Outcome:
    def __init__(self, world: World, ending: str, changes: list[str]) -> None:
        self.world = world
        self.ending = ending
        self.changes = changes
        # An input on which the old code runs into a type error is not one that it was written for.
        self.is_usable = not (world.stopped or world.accident)

    def variable(self, name: str) -> str | None:
        """What a variable held when the function returned, if that can be put into words."""
        world = World.now = self.world
        is_lenient, world.lenient = world.lenient, True
        try:
            return render(world.variables[name], runs=False)
        except Stop:
            return None
        finally:
            world.lenient = is_lenient

    def first_other_variable(self, other: "Outcome") -> str | None:
        mine, theirs = self.world.variables, other.world.variables
        alike = [name for name in mine if name in theirs and type(mine[name]).__name__ == type(theirs[name]).__name__]
        return next((name for name in alike if self.variable(name) != other.variable(name)), None)

    def matches(self, other: "Outcome") -> bool:
        return self.ending == other.ending and self.world.events == other.world.events and self.changes == other.changes


class Versions:
    def __init__(self, job: dict[str, Any], knowledge: Knowledge) -> None:
        self.job = job
        self.knowledge = knowledge
        self.before, self.after = (Program(job[side], job, knowledge) for side in SIDES)
        self.names: list[str] = job["target"]
        self.receiver: str | None = job["receiver"]
        self.work = 0

    def run_both(self, given: Input, **options: bool) -> tuple[Outcome, Outcome]:
        return self.run(self.before, given, **options), self.run(self.after, given, **options)

    def run(self, program: Program, given: Input, *, lenient: bool = False, tells: bool = False) -> Outcome:
        world = World.now = World(program, given, lenient=lenient)
        world.told = {} if tells else None
        ending, changes = "", []
        was_learning = self.knowledge.is_learning
        try:
            act = self._prepare(world)
            ending = calls.ending_of(act)
            for later in world.deferred:
                later()
            calls.report_writes(world)
            changes = sharing.changes_seen_outside(world, ending)
        except Stop, NotConstant:
            world.stopped = world.stopped or "it cannot be set up"
        try:
            changes += program.tidy_up(world)
        except Stop:
            program.reset()
        self.knowledge.is_learning = was_learning
        self.work += 25 + world.steps + 4 * len(world.draws) + 4 * len(world.events)
        return Outcome(world, ending, changes)

    def _prepare(self, world: World) -> Callable[[], object]:
        program = world.program
        owner = program.lookup(self.names[0])
        for name in program.changed_constants:
            program.lookup(name)
        for name in self.names[1:-1]:
            owner = getattr(owner, name)
        function = program.target
        if function is None:
            world.stop("it is never defined")
        code = function.__code__
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        positional = names[: code.co_argcount]
        defaults = dict(zip(reversed(positional), reversed(function.__defaults__ or ()))) | (
            function.__kwdefaults__ or {}
        )
        arguments, keywords = [], {}
        earlier: dict[str, tuple[Any, Shape]] = {}
        for name in names:
            if self.receiver and name == names[0]:
                value = owner if self.receiver == "class" else values.instance_of(world, "self", owner)
            else:
                value = self._argument(world, name, defaults.get(name, NO_DEFAULT))
            shape = self.knowledge.root.children.get(f"parameter {name}", self.knowledge.root)
            value = self._maybe_shared(world, name, (value, shape), earlier)
            earlier[name] = value, shape
            if name in positional:
                arguments.append(value)
            else:
                keywords[name] = value
        extra = iter(code.co_varnames[len(names) :])
        if code.co_flags & VARARGS:
            arguments += self._rest(world, next(extra), lambda types: Type("long tuple", (types,))) or ()
        if code.co_flags & VARKEYWORDS:
            more = self._rest(world, next(extra), lambda types: Type("dict", ((Type("str"),), types))) or {}
            keywords |= {key: value for key, value in more.items() if type(key) is str and key not in names}
        return lambda: function(*arguments, **keywords)

    def _maybe_shared(
        self, world: World, name: str, own: tuple[Any, Shape], earlier: dict[str, tuple[Any, Shape]]
    ) -> Any:
        """Sometimes one object is passed for two parameters."""
        for other, candidate in earlier.items():
            if sharing.may_be_one(candidate, own) and world.draw(f"id({other}) == id({name})") < 0:
                world.doubt(f"`{other}` and `{name}` are one object")
                # How the code uses one parameter says nothing about the type of the other.
                self.knowledge.is_learning = False
                return candidate[0]
        return own[0]

    def _declared(self, world: World, name: str) -> Types:
        return world.program.knowledge.declared.of_code(world.program.target.__annotations__.get(name, ""))

    def _rest(self, world: World, name: str, container: Callable[[Types], Type]) -> Any:
        root = world.program.knowledge.root
        shape = root.children.get(f"*{name}") or root.child(f"*{name}", name, (container(self._declared(world, name)),))
        return values.value_at(world, name, shape)

    def _argument(self, world: World, name: str, default: object) -> Any:
        root = world.program.knowledge.root
        shape = root.children.get(f"parameter {name}")
        if shape is None:
            types = self._declared(world, name)
            if types == ANY and type(default) in (str, int, float, bool):
                types = (Type(type(default).__name__),)
            shape = root.child(f"parameter {name}", name, (*types, NONE) if default is None else types)
        has_default = default is not NO_DEFAULT and default is not None and not isinstance(default, mocks.Mock)
        if has_default and world.draw(f"{name} is left out") % 4 == 3:
            if world.told is not None:
                world.told[name] = render(default, runs=False)
            return default
        return values.value_at(world, name, shape)
