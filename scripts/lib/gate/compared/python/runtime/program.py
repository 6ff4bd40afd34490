"""One version of the code. Each name of its module is defined when it is first used."""

import __future__

import enum
import re
import sys
from collections.abc import Callable
from functools import cache, cached_property
from types import CodeType, FunctionType
from typing import Any

import builtin
import classes
import library
import mocks
import values
from render import render
from shapes import Knowledge, Shape
from world import MOST_STEPS, Input, NotConstant, Stop, World

TOOL = 2
EVENTS = sys.monitoring.events
STEPS = (EVENTS.JUMP, EVENTS.BRANCH_LEFT, EVENTS.BRANCH_RIGHT, EVENTS.PY_START)
DEFINITION = re.compile(r"@|(async\s+)?def\s|class\s")
IMMUTABLE = (str, int, float, bytes, type(None), re.Pattern, enum.Enum, type)


class CannotRun(BaseException):
    """No input could help, so the comparison ends."""


def on_step(code: CodeType, _source: int, target: int = 0) -> None:
    world = World.now
    world.branches.add((id(code), target))
    world.steps += 1
    if world.steps > MOST_STEPS:
        world.stop("it takes too many steps")


def on_return(_code: CodeType, _offset: int, _result: object) -> None:
    """Notes the variables that both versions write, as the compared function leaves them."""
    world, variables = World.now, sys._getframe(1).f_locals
    world.variables = {name: variables[name] for name in world.program.watched if name in variables}


def start_watching() -> None:
    sys.monitoring.use_tool_id(TOOL, "steps")
    for event in STEPS:
        sys.monitoring.register_callback(TOOL, event, on_step)
    sys.monitoring.register_callback(TOOL, EVENTS.PY_RETURN, on_return)


@cache
def compiled(text: str) -> CodeType:
    try:
        code = compile(text, "compared", "exec", __future__.annotations.compiler_flag, dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise CannotRun(f"Python cannot compile it ({getattr(error, 'msg', error)})") from None
    inner = [code]
    for one in inner:
        inner += [constant for constant in one.co_consts if isinstance(constant, CodeType)]
        if one is not code:
            sys.monitoring.set_local_events(TOOL, one, sum(STEPS))
    return code


def is_immutable(value: object) -> bool:
    return all(map(is_immutable, value)) if isinstance(value, tuple | frozenset) else isinstance(value, IMMUTABLE)


class Names(dict[str, Any]):
    """Python looks here for whatever the module lacks."""

    missing: Callable[[str], Any]

    def __missing__(self, name: str) -> Any:
        return self.missing(name)


class Program:
    def __init__(
        self, version: dict[str, Any], job: dict[str, Any], knowledge: Knowledge, slip: dict[str, str] | None = None
    ) -> None:
        self.knowledge = knowledge
        self.caught: list[str] = job["caught"]
        self.watched: list[str] = job["watched"]
        self.definitions: dict[str, str] = version["definitions"] | (slip or {})
        self.inputs = set(version["inputs"])
        self.own_names = {*self.inputs, *self.definitions, *version["imports"]}
        # An exception type that only the other version imports is raised in this one too.
        self.all_imports: dict[str, list[Any]] = job["before"]["imports"] | job["after"]["imports"] | version["imports"]
        self.changed_constants: list[str] = version["changedConstants"]
        self.reset()

    def reset(self) -> None:
        names = Names({name: value for name, value in builtin.BUILTINS.items() if name not in self.own_names})
        names.missing = self.define
        names["__target__"] = self._keep_target
        self.globals: dict[str, Any] = {
            "__builtins__": names,
            "__name__": "compared",
            "__file__": "/project/src/module.py",
        }
        self.lasting = set(self.globals)
        self.classes: classes.Classes = classes.Classes(self)
        self.target: FunctionType | None = None
        # What a class or a default argument holds would outlive a run, so it is watched.
        self.held: list[tuple[str, Callable[[], object], str]] = []
        self._fields: dict[type, list[str]] = {}

    def _keep_target(self, function: FunctionType) -> FunctionType:
        self.target = function
        sys.monitoring.set_local_events(TOOL, function.__code__, sum(STEPS) | EVENTS.PY_RETURN)
        return function

    def lookup(self, name: str) -> Any:
        return self.globals[name] if name in self.globals else self.globals["__builtins__"][name]

    def define(self, name: str) -> Any:
        if name not in self.own_names:
            if name in builtin.WITHHELD or name.startswith("__"):
                World.now.stop(f"it uses `{name}`")
            raise KeyError(name)
        if name in self.definitions:
            return self._run_definition(name) if DEFINITION.match(self.definitions[name]) else self._run_constant(name)
        self.globals[name] = self.input_named(name) if name in self.inputs else self._imported(name)
        return self.globals[name]

    def _imported(self, name: str) -> Any:
        module, member = self.all_imports[name]
        return library.member_of(module, member) if member else library.module_named(module)

    def alias_of(self, module: str, member: str) -> str:
        return next((name for name, source in self.all_imports.items() if source == [module, member]), member)

    def input_named(self, name: str) -> Any:
        world = World.now
        if world.loading == "constant" and "returns" not in self.knowledge.declared.declarations.get(name, ()):
            raise NotConstant
        shape = self.knowledge.root.children.get(name) or self.knowledge.root.child(
            name, name, self.knowledge.declared.of_name(name)
        )
        return values.value_at(world, name, shape)

    def _run_definition(self, name: str) -> Any:
        """A function or a class outlasts the run that first names it, so it is made in a world of its own."""
        outer, known = World.now, set(self.globals)
        World.now = World(self, Input(0, 0, {}))
        World.now.loading = "definition"
        try:
            exec(compiled(self.definitions[name]), self.globals)
            self._watch(name, self.globals[name])
        except (Stop, Exception) as error:
            problem = World.now.stopped or f"it raises {type(error).__name__}"
            raise CannotRun(f"`{name}` cannot be defined: {problem}") from None
        finally:
            outer.has_learned |= World.now.has_learned
            World.now = outer
        self.lasting.add(name)
        for passing in self.globals.keys() - known - self.lasting:
            del self.globals[passing]
        return self.globals[name]

    def _run_constant(self, name: str) -> Any:
        world = World.now
        outer, world.loading = world.loading, "constant"
        steps = world.steps
        try:
            exec(compiled(self.definitions[name]), self.globals)
        except (NotConstant, Exception) as error:
            if name in self.changed_constants:
                problem = "comes from outside" if isinstance(error, NotConstant) else f"raises {type(error).__name__}"
                raise CannotRun(f"the value of `{name}` {problem}") from None
            del self.definitions[name]
            self.inputs.add(name)
            world.loading = outer
            return self.define(name)
        finally:
            world.loading, world.steps = outer, steps
        value = self.globals[name]
        if is_immutable(value) and not self._names_input(name):
            self.lasting.add(name)
        elif isinstance(value, list | dict | set):
            values.track(world, name, value)
        return value

    def _names_input(self, name: str) -> bool:
        """Whether a constant is made from something that each run has its own value for."""
        passing = self.globals.keys() - self.lasting - {name}
        used = [self.globals[other] for other in passing.intersection(compiled(self.definitions[name]).co_names)]
        return not all(isinstance(value, library.Module | type) for value in used)

    def _watch(self, name: str, value: object) -> None:
        def hold(label: str, read: Callable[[], object]) -> None:
            self.held.append((label, read, render(read(), runs=False)))

        value = getattr(value, "__func__", value) if isinstance(value, staticmethod | classmethod) else value
        if isinstance(value, FunctionType):
            defaults = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
            if shared := [default for default in defaults if isinstance(default, list | dict | set)]:
                hold(f"a default of {name}", lambda: shared)
        elif (
            isinstance(value, type)
            and value.__module__ == "compared"
            and not issubclass(value, enum.Enum | tuple | dict)
        ):
            classes.watch(value)
            for key, member in list(vars(value).items()):
                self._watch(f"{name}.{key}", member)
            hold(
                name,
                lambda: {
                    key: member
                    for key, member in vars(value).items()
                    if key[:2] != "__" and isinstance(member, (*IMMUTABLE[:5], list, dict, set))
                },
            )

    def class_named(self, name: str) -> type | None:
        value = self.lookup(name) if name in self.definitions else None
        return value if isinstance(value, type) else None

    def fields_of(self, cls: type) -> list[str]:
        """The attributes that each instance has its own value for."""
        if cls not in self._fields:
            members = self.knowledge.declared.members(cls.__name__)
            self._fields[cls] = [
                name
                for name, member in members.items()
                if (
                    "annotation" in member
                    and not name.isupper()
                    and "ClassVar" not in member["annotation"]
                    or len(member.get("values", ())) > 1
                )
                and not isinstance(
                    next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None),
                    (property, classes.Recorded, cached_property),
                )
            ]
        return self._fields[cls]

    def evaluate(self, dotted: str) -> Any:
        """The value of a dotted name, or None if this version lacks it."""
        first, *rest = dotted.split(".")
        try:
            value = (
                self._imported(first)
                if first in self.all_imports and first not in self.own_names
                else self.lookup(first)
            )
            for name in rest:
                value = builtin.get_attribute(value, name)
            return value
        except KeyError, AttributeError:
            return None

    def constant(self, dotted: str, shape: Shape) -> Any:
        value = self.evaluate(dotted)
        return mocks.mock(dotted, shape) if value is None else value

    def tidy_up(self, world: World) -> list[str]:
        """Forgets what a run left in the module, and says what that was."""
        changes = []
        for name in sorted(self.globals.keys() - self.lasting):
            value = self.globals.pop(name)
            if name in self.inputs and not world.stopped and value is not self.input_named(name):
                if (text := render(value, runs=False)) != render(self.input_named(name), runs=False):
                    changes.append(f"leaves {name} as {text}")
        held = [
            f"leaves {label} as {now}"
            for label, read, first in self.held
            if (now := render(read(), runs=False)) != first
        ]
        if held:
            self.reset()
        return changes + sorted(held)
