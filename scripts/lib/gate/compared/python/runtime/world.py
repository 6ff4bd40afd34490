"""One run of one version: the choices that it is given, and what it is seen to do."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from program import Program
    from shapes import Shape

MOST_STEPS = 6000
MOST_EVENTS = 400

# A draw is a number that decides one value. Besides the random ones, these have a meaning.
SIMPLEST = 0
ABSENT = -1
ODD = -2


class Stop(BaseException):
    """Ends a run that can show nothing. Handlers in compared code pass it on."""


class NotConstant(BaseException):
    """A module's variable got its value from outside, so it is an input."""


class Input:
    """Decides a draw for every access path, so that both versions see one world."""

    __slots__ = ("seed", "theme", "fixed")

    def __init__(self, seed: int, theme: int, fixed: dict[str, int]) -> None:
        self.seed = seed
        # Chooses what holds for the whole run, such as its few strings.
        self.theme = theme
        self.fixed = fixed

    def but(self, changes: dict[str, int]) -> "Input":
        return Input(self.seed, self.theme, {**self.fixed, **changes})


class World:
    now: "World"

    def __init__(self, program: "Program", given: Input, *, lenient: bool = False) -> None:
        self.program = program
        self.given = given
        # A lenient run hides what may be an artefact: the clock, wording, identity and order of keys.
        self.lenient = lenient
        self.draws: dict[str, int] = {}
        self.values: dict[str, Any] = {}
        # The paths of the generated strings.
        self.texts: list[str] = []
        self.shapes: dict[str, Shape] = {}
        # By id: the path of each generated object, and each generated container with its first contents.
        self.paths: dict[int, str] = {}
        self.containers: list[tuple[str, Any, list[Any]]] = []
        # The containers that the code made and gave to other code, with their contents at that time.
        self.handed: list[tuple[Any, list[Any]]] = []
        self.iterators: dict[str, Iterator[Any]] = {}
        self.documents: dict[str, tuple[str, Shape]] = {}
        self.lengths: dict[str, int] = {}
        self.counts: dict[str, int] = {}
        self.events: list[str] = []
        self.written: dict[str, dict[str, Any]] = {}
        self.unreported: dict[str, Any] = {}
        self.deferred: list[Callable[[], object]] = []
        self.deliberate: list[BaseException] = []
        self.ways: set[tuple[int, int]] = set()
        self.branches: set[tuple[int, int]] = set()
        self.variables: dict[str, Any] = {}
        self.steps = 0
        self.depth = 0
        # "constant" or "definition" while the module's own code is being run.
        self.loading: str | None = None
        self.has_learned = False
        self.stopped: str | None = None
        self.accident: BaseException | None = None
        self.interpreter_error: BaseException | None = None
        # Why this input may be one that the real program never gets.
        self.stretch: str | None = None
        # Only for a run that is shown to a person: each input in words.
        self.told: dict[str, str] | None = None

    def draw(self, path: str) -> int:
        given = self.given
        drawn = given.fixed.get(path)
        if drawn is None:
            drawn = hash((given.seed, path)) >> 1 & 0x3FFFFFFF if given.seed else SIMPLEST
        self.draws[path] = drawn
        return drawn

    def count(self, name: str) -> int:
        count = self.counts[name] = self.counts.get(name, 0) + 1
        return count

    def record(self, event: str) -> None:
        if self.loading == "constant":
            raise NotConstant
        if self.loading:
            return
        self.events.append(event)
        if len(self.events) > MOST_EVENTS:
            self.stop("it makes too many calls")

    def stop(self, why: str) -> NoReturn:
        self.stopped = self.stopped or why
        raise Stop

    def doubt(self, why: str) -> None:
        self.stretch = self.stretch or why

    def is_deliberate(self, error: BaseException) -> bool:
        return any(error is known for known in self.deliberate)


class Symbol:
    """Something outside, which is known by its path. The names are ones that compared code may not spell."""

    __slots__ = ()
    __where__: str
