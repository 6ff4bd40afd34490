"""Chooses the next input: a small change to one that went somewhere rare, or came to the changed code."""

import re
from collections import deque
from collections.abc import Hashable, Iterable
from random import Random

from hints import Hints, stem_of
from scalars import RESPELLINGS
from world import ABSENT, ODD, SIMPLEST, Input, World

LARGEST_DRAW = 1 << 30
LONGEST_SWEEP = 60
MOST_RESPELLED = 8
NORMALISES = re.compile(r"\.([lr]?strip|lower|upper|casefold)\b")
# The draws that decide an event and not a value. A negative one makes it happen.
EVENT_ENDINGS = ("!", " stops", " changes", " is missing")


class Sample:
    """An input that has run, with the paths that either version asked it for."""

    def __init__(self, old: World, new: World, near: set[str]) -> None:
        self.given = old.given
        self.draws = old.draws | new.draws
        self.one_sided = [path for path in self.draws if path not in old.draws or path not in new.draws]
        self.texts = list(dict.fromkeys(old.texts + new.texts))
        self._shapes = old.shapes | new.shapes
        self._near = near
        self._paths: tuple[list[str], list[str]] | None = None

    def paths(self) -> tuple[list[str], list[str]]:
        """All of them, and those whose names are near the changed code."""
        if self._paths is None:
            shapes = self._shapes
            near = [
                path
                for path in self.draws
                if (shape := shapes.get(path.rstrip("!"))) and stem_of(shape.name) in self._near
            ]
            self._paths = list(self.draws), near + self.one_sided
        return self._paths


class Search:
    def __init__(self, code: str, hints: Hints, focus: list[str]) -> None:
        self.random = Random(code)
        self.normalises = bool(NORMALISES.search(code))
        self.near = hints.sources_of(focus)
        # How many inputs took each branch, or each way of a decision in the changed code.
        self.hits: dict[Hashable, int] = {}
        self.by_branch: dict[Hashable, Sample] = {}
        self.by_way: dict[Hashable, Sample] = {}
        self.queue: deque[Input] = deque()
        self.repeated: list[Input] = []

    def repeat(self, given: Input) -> None:
        self.repeated.append(given)

    def add(self, old: World, new: World, ways: Iterable[Hashable]) -> bool:
        """Says whether the input went anywhere new."""
        sample = Sample(old, new, self.near)
        # Later inputs replace earlier ones, so the search drifts. It must not drift into doubtful ones.
        is_sound = not (old.stretch or new.stretch or old.accident) and len(sample.draws) < 200
        known = len(self.by_branch), len(self.by_way)
        for table, keys in ((self.by_branch, old.branches | new.branches), (self.by_way, ways)):
            if is_sound and self.random.random() < 0.3:
                table.update(dict.fromkeys(keys, sample))
            for key in keys:
                self.hits[key] = self.hits.get(key, 0) + 1
                table.setdefault(key, sample)
        if len(self.by_way) > known[1]:
            self._sweep(sample)
            self._respell(sample)
        return known != (len(self.by_branch), len(self.by_way))

    def _sweep(self, sample: Sample) -> None:
        """Tries each value near the change as None and as something odd, and lets each call there fail."""
        every, near = sample.paths()
        events = [path for path in every if path.endswith(EVENT_ENDINGS[1:]) or path.startswith("id(")]
        for path in dict.fromkeys(sample.one_sided[:LONGEST_SWEEP] + (near + events)[-LONGEST_SWEEP:]):
            edges = [self._event()] if path.endswith(EVENT_ENDINGS) or " == " in path else [ABSENT, self._odd()]
            self.queue.extend(sample.given.but({path: edge}) for edge in edges)

    def _respell(self, sample: Sample) -> None:
        """A test that moves before or after a `strip` shows only on text that takes the same way once stripped."""
        for path in sample.texts[-MOST_RESPELLED:] if self.normalises else ():
            self.repeated += (sample.given.but({f"{path} respelled": way}) for way in range(len(RESPELLINGS)))

    def next(self, *, is_near: bool) -> Input:
        """Until inputs come to all of the changed code (`is_near`), most of them look for a way there."""
        random = self.random
        if self.repeated:
            return self.repeated.pop()
        if self.queue and random.random() < 0.4:
            return self.queue.popleft()
        choice = random.random()
        if choice < 0.12 or not self.by_branch:
            return Input(self._draw(), self._draw(), {})
        has_arrived = self.by_way and choice < (0.8 if is_near else 0.35)
        table, rivals = (self.by_way, 3) if has_arrived else (self.by_branch, 6)
        return self._vary(table[min(random.choices(list(table), k=rivals), key=self.hits.__getitem__)])

    def _draw(self) -> int:
        return self.random.randrange(4, LARGEST_DRAW)

    def _odd(self) -> int:
        return ODD - self._draw()

    def _event(self) -> int:
        return -self._draw()

    def _vary(self, sample: Sample) -> Input:
        random, given = self.random, sample.given
        every, near = sample.paths()
        if not every:
            return given
        choice = random.random()
        if choice < 0.25:
            # The first draws led here. All the later ones are made anew.
            kept = every[: random.randrange(len(every))]
            return Input(self._draw(), given.theme, {path: sample.draws[path] for path in kept})
        if choice < 0.4 and near:
            return given.but({path: self._draw() for path in near if random.random() < 0.6})
        if choice < 0.43:
            return Input(given.seed, self._draw(), given.fixed)
        changes = {}
        for _ in range(random.choice((1, 1, 2, 3))):
            paths = near if near and random.random() < 0.5 else every
            path = random.choice(paths)
            changes[path] = self._redraw(path, sample.draws[random.choice(paths)])
        return given.but(changes)

    def _redraw(self, path: str, another: int) -> int:
        choice = self.random.random()
        if path.endswith(EVENT_ENDINGS) or " == " in path:
            return self._event() if choice < 0.7 else SIMPLEST
        if choice < 0.16:
            return ABSENT if choice < 0.08 else self._odd()
        # Two values with one draw are equal, which finds ties and duplicates.
        return max(another, 0) if choice < 0.3 else self._draw()
