"""Classes that stand for outside ones, and the exceptions that outside calls raise."""

import re
import sys
from typing import TYPE_CHECKING, Any, TypeGuard

import calls
import mocks
import values
from declared import Type
from render import render
from world import NotConstant, Stop, World

if TYPE_CHECKING:
    from program import Program

ACCIDENTS = (TypeError, AttributeError)


class OutsideError(Exception):
    """An error that no handler names."""


class Cancelled(BaseException):
    """An interruption, which `except Exception` lets through."""


def lazy_attribute(instance: Any, name: str) -> Any:
    """The `__getattr__` of the file's classes. It answers for generated objects, and for outside bases."""
    world, kind = World.now, type(instance)
    path = world.paths.get(id(instance))
    if name.startswith("__") or not (path or hasattr(kind, "__outside__")):
        raise AttributeError(name, name=name, obj=None)
    shape = world.program.knowledge.of_class(kind.__name__)
    member = shape.knowledge.declared.members(kind.__name__).get(name)
    may_vary = member is None or member.get("varies", False)
    return mocks.attribute_of(world, path or render(instance, runs=False), shape, name, may_vary=may_vary)


def watch(cls: Any) -> None:
    """Makes the attributes of a class's generated instances inputs, and their writes events."""
    store, delete = cls.__setattr__, cls.__delattr__

    def write(instance: object, name: str, value: object) -> None:
        store(instance, name, value)
        world = World.now
        path = world.paths.get(id(instance))
        if path and not hasattr(getattr(cls, name, None), "fset"):
            world.unreported[f"{path}.{name}"] = value

    def remove(instance: object, name: str) -> None:
        if id(instance) in World.now.paths:
            World.now.stop("it deletes an attribute")
        delete(instance, name)

    if not hasattr(cls, "__getattr__"):
        cls.__getattr__ = lazy_attribute
    cls.__setattr__, cls.__delattr__ = write, remove


class Recorded:
    """A method that is not run. Calls to it are recorded like outside ones."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.owner, self.name = owner.__name__, name

    def __get__(self, instance: object, _owner: type) -> Any:
        world = World.now
        path = self.owner if instance is None else render(instance, runs=False)
        shape = world.program.knowledge.of_class(self.owner).attribute(self.name)
        return values.value_at(world, f"{path}.{self.name}", shape)


class Classes:
    def __init__(self, program: "Program") -> None:
        self.program = program
        self._errors: dict[str, type[BaseException]] = {}
        self._faults: dict[int, type[BaseException]] = {}

    def error_class(self, path: str) -> type[BaseException]:
        if path not in self._errors:
            name = path.rpartition(".")[2]
            lineage = self.program.knowledge.declared.lineage(name)
            builtin: Any = next(
                (base for one in lineage[1:] if is_error(base := getattr(sys.modules["builtins"], one, None))),
                Exception,
            )
            # Imports may spell a class's module differently, so a repository's classes go by their names.
            known = self.program.knowledge.declared.is_class
            base = self.error_class(lineage[1]) if lineage[1:] and known(lineage[1]) else builtin
            made = self._errors.get(name) if known(name) else None
            self._errors[path] = made or type(name, (base,), {"__outside__": path, "__init__": keep_arguments})
            if known(name):
                self._errors[name] = self._errors[path]
        return self._errors[path]

    def outside_base(self, base: "mocks.Mock") -> type:
        path = base.__where__
        if re.search(r"(Error|Exception|Warning)$", path):
            return self.error_class(path)

        def inherited(name: str) -> Any:
            def method(instance: object, /, *arguments: object, **keywords: object) -> Any:
                result = calls.outside(World.now, f"{path}.{name}")(*arguments, **keywords)
                # A model, as in Pydantic, keeps its keywords as attributes.
                return vars(instance).update(keywords) if name == "__init__" else result

            return method

        names = self.program.knowledge.hints.inherited | {"__init__"}
        members = {name: inherited(name) for name in names}
        return type("Outside", (), {**members, "__outside__": path, "__init_subclass__": lambda *_, **__: None})

    def as_class(self, named: Any) -> Any:
        if isinstance(named, tuple):
            return tuple(map(self.as_class, named))
        return self.error_class(named.__where__) if isinstance(named, mocks.Mock) else named

    def catches(self, named: Any) -> Any:
        """Wraps the types of each handler, and so runs whenever an error looks for one."""
        world, error = World.now, sys.exception()
        if isinstance(error, Stop | NotConstant):
            raise error
        classes = self.as_class(named)
        if isinstance(error, classes):
            self.notice(world, error, classes if isinstance(classes, tuple) else (classes,))
        return classes

    def raises(self, error: Any) -> Any:
        world = World.now
        if isinstance(error, mocks.Mock):
            error = self.error_class(re.sub(r"\(…\)(#\d+)?$", "", error.__where__))(error)
        elif is_error(error):
            error = error()
        if error is not world.interpreter_error:
            world.deliberate.append(error)
        return error

    def notice(self, world: World, error: BaseException, handled: tuple[type, ...]) -> None:
        """Notes an error that the code ran into. A type error is an accident, unless the handler names it."""
        if world.is_deliberate(error):
            return
        if isinstance(error, RecursionError | MemoryError):
            world.stop("it runs out of memory or stack")
        if isinstance(error, ACCIDENTS):
            mocks.learn_from(error, world)
            if re.search(r"Unknown\d|'(Pending|Comparison|Module)'", str(error)):
                world.doubt("a stand-in is used where a real value is needed")
            if not any(kind in ACCIDENTS for kind in handled):
                world.accident = error
        world.interpreter_error = error
        if world.lenient and type(error).__module__ == "builtins":
            error.args = ()

    def fault(self, world: World, path: str, draw: int) -> BaseException:
        caught = self.program.caught
        index = draw % (len(caught) + 2) if draw % 5 else draw // 5 % 2 * (len(caught) + 2)
        if index not in self._faults:
            self._faults[index] = self._fault_class(index)
        kind = self._faults[index]
        if index == len(caught) + 2 and len(kind.__bases__) > 1:
            world.doubt("one outside exception type extends another")
        error = kind.__new__(kind)
        shape = self.program.knowledge.root.child("error", "error", (Type("str"),))
        message = values.make(world, f"the message of {path}", shape)
        error.args = (message if world.draws[f"the message of {path}"] % 2 else f"{path} failed",)
        vars(error)["__where__"] = f"the error of {path}"
        if isinstance(error, OSError):
            error.errno = (2, 13, 17, 28)[draw // 7 % 4]
        world.deliberate.append(error)
        return error

    def _fault_class(self, index: int) -> type[BaseException]:
        """The first is an error that nothing names, then come those that are caught, and then two rare ones."""
        named = [self.as_class(self.program.evaluate(code)) for code in self.program.caught]
        outside = [kind for kind in dict.fromkeys(named) if "__outside__" in getattr(kind, "__dict__", ())]
        [first, *_] = bases = [[OutsideError], *([kind] for kind in named), [Cancelled], outside or [OutsideError]][
            index
        ]
        members = {"__getattr__": error_attribute, "__str__": lambda error: str(error.args[0]), "__module__": "outside"}
        try:
            return type(first.__name__, tuple(bases), members) if is_error(first) else OutsideError
        except TypeError:
            return OutsideError


def is_error(value: object) -> TypeGuard[type[BaseException]]:
    return isinstance(value, type) and issubclass(value, BaseException)


def keep_arguments(error: BaseException, /, *arguments: object, **keywords: object) -> None:
    error.args = arguments
    vars(error).update(keywords)


def error_attribute(error: BaseException, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    world, path = World.now, vars(error).get("__where__")
    if path is None:
        raise AttributeError(name)
    return mocks.attribute_of(world, path, world.program.knowledge.of_class(type(error).__name__), name)
