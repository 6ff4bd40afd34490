"""Decides whether a difference is certain, and finds the simplest input that shows it."""

import itertools
import re
from typing import Any

from explain import describe_input, first_difference, without_modules
from running import SIDES, Outcome, Versions
from world import SIMPLEST, Input

MOST_SHRINKING_WORK = 150_000
LONGEST_LIST_SHRUNK = 8
MOST_FACTS_TRIED = 60
IDENTITY_TEST = re.compile(r" is (?:not )?(?!not |None|True|False)[a-z_]")
READS_ALL = re.compile(r"\.(fetchall|readlines|tolist)\(\)$")
HAS_SET = re.compile(r"(?i)set[(\[]|\{[^{}:]+\bfor\b|= \{[^{}:]+\}")


def why_doubtful(old: Outcome, new: Outcome, job: dict[str, Any]) -> str | None:
    if new.world.stopped:
        return f"on some input the new version cannot be followed: {new.world.stopped}"
    if stretch := old.world.stretch or new.world.stretch:
        return f"the versions differ if {stretch}"
    for name in job["newCalls"]:
        if any(f".{name}(" in event or event.startswith(f"calls {name}(") for event in new.world.events):
            return f"only the new version uses `{name}`, and what that returns is not known"
        if new.ending == "raises AttributeError":
            return f"only the new version uses `{name}`, which the stand-in for its owner may lack"
    if (" == None)" in old.ending or " != None)" in old.ending) and "None)" not in new.ending:
        return "the versions differ if the value has an `__eq__` of its own"
    reads = [sum(map(bool, map(READS_ALL.search, one.world.events))) for one in (old, new)]
    if reads[0] != reads[1]:
        return "only one version asks for all the items at once, and the other may get the same ones by iterating"
    if old.ending == new.ending and old.ending in ("raises KeyError", "raises IndexError"):
        return "the versions fail at different points when a key or an item is missing"
    return None


class Difference:
    def __init__(self, versions: Versions, given: Input) -> None:
        self.versions = versions
        self.given = given

    def why_uncertain(self, given: Input | None = None) -> str | None:
        """A difference counts only if it is repeatable, on an input that the real program could get."""
        versions, given = self.versions, given or self.given
        old, new = versions.run_both(given)
        if doubt := why_doubtful(old, new, versions.job):
            return doubt
        if old.matches(new) or not old.matches(versions.run(versions.before, given)):
            return "it does not behave the same twice"
        old, new = versions.run_both(given, lenient=True)
        if old.matches(new):
            return "the versions differ in a detail that may not matter, such as sharing an object or reading the clock"
        return "the versions differ in an order that may come from a set" if self._may_be_set_order(old, new) else None

    def _may_be_set_order(self, old: Outcome, new: Outcome) -> bool:
        job = self.versions.job
        before, after = ("".join(job[side]["plain"].values()) for side in SIDES)
        if not HAS_SET.search(before) or before.count("sort") != after.count("sort"):
            return False
        letters = [sorted("".join([one.ending, *one.world.events, *one.changes])) for one in (old, new)]
        return letters[0] == letters[1]

    def _changes_identity_test(self) -> bool:
        before, after = (IDENTITY_TEST.findall("".join(self.versions.job[side]["plain"].values())) for side in SIDES)
        return len(before) != len(after)

    def _shows(self, given: Input, *, must_be_certain: bool = False) -> bool:
        old, new = self.versions.run_both(given)
        return old.is_usable and not old.matches(new) and not (must_be_certain and self.why_uncertain(given))

    def _draws(self) -> tuple[dict[str, int], dict[str, int]]:
        """Those that the input is asked for, and the lengths of its lists."""
        old, new = self.versions.run_both(self.given)
        return old.world.draws | new.world.draws, old.world.lengths | new.world.lengths

    def shrink(self, *, must_be_certain: bool) -> None:
        limit = self.versions.work + MOST_SHRINKING_WORK

        def adopts(changes: dict[str, int]) -> bool:
            candidate = self.given.but(changes)
            is_better = self.versions.work < limit and self._shows(candidate, must_be_certain=must_be_certain)
            self.given = candidate if is_better else self.given
            return is_better

        for simpler in (SIMPLEST, 1, 2):
            draws, lengths = self._draws()
            for path in list(draws):
                if 0 <= draws.get(path, SIMPLEST) <= simpler:
                    continue
                length = lengths.get(path, 0) if simpler == SIMPLEST else 0
                if adopts({path: simpler}) or any(map(adopts, shortened(path, length, draws))):
                    draws, lengths = self._draws()

    def counterexample(self) -> dict[str, str]:
        knowledge = self.versions.knowledge
        old, new = self.versions.run_both(self.given, tells=True)
        told, draws = (old.world.told or {}) | (new.world.told or {}), old.world.draws | new.world.draws
        before, after = first_difference(old, new)

        def matters(path: str) -> bool:
            is_parameter = f"parameter {path}" in knowledge.root.children
            if draws.get(path) != SIMPLEST or (is_parameter and len(told) <= 4) or f"sets {path} " in before + after:
                return True
            return not all(self._shows(self.given.but({path: draw})) for draw in (1, 2, 3))

        # A stand-in is shown by its path, which says nothing more.
        paths = [path for path, text in told.items() if text != path and not path.startswith("json(")]
        facts = {path: told[path] for path in paths[:MOST_FACTS_TRIED] if matters(path)}
        note = " (equal values are separate objects)" if self._changes_identity_test() else ""
        words = {"input": describe_input(facts) + note, "before": before, "after": after}
        return {part: without_modules(text, knowledge.modules) for part, text in words.items()}


def shortened(path: str, length: int, draws: dict[str, int]) -> list[dict[str, int]]:
    """The changes that leave one item of a list, or two. The draws that are smallest give those lengths."""
    sizes = [size for size in (1, 2) if size < length <= LONGEST_LIST_SHRUNK]
    return [
        {path: len(kept)}
        | {
            inner.replace(f"{path}[{index}]", f"{path}[{place}]"): draw
            for place, index in enumerate(kept)
            for inner, draw in draws.items()
            if f"{path}[{index}]" in inner
        }
        for size in sizes
        for kept in itertools.combinations(range(length), size)
    ]
