"""Runs two versions of a function on the same inputs, until they differ or the inputs have proved sharp."""

import ast
import base64
import json
import sys
import typing
import warnings
from types import ModuleType
from typing import Any

import library  # First, since the modules that need each other are loaded from there.
from declared import Declared
from explain import describe_input, first_difference, without_modules
from hints import Hints
from program import CannotRun, Program, start_counting
from running import Outcome, Runner
from search import Search
from shapes import Knowledge
from world import SIMPLEST, Input

type Verdict = dict[str, Any]

# Work is counted in steps, draws and events, never in time, so that a verdict is repeatable.
MOST_WORK = 1_300_000
FAIR_WORK = 300_000
# Of the inputs that come to the changed code: this many always do, and fewer never do.
AMPLE_INPUTS = 2500
FEWEST_INPUTS = 60
# Once there is a doubt, only a certain difference could change the verdict.
WORK_AFTER_DOUBT = 200_000
MOST_SHRINKING_WORK = 150_000
MUTANTS_AN_INPUT = 2
SIDES = ("before", "after")


def unknown(reason: str) -> Verdict:
    return {"verdict": "unknown", "reason": reason}


class Mutant:
    def __init__(self, side: str, described: dict[str, Any], job: dict[str, Any], knowledge: Knowledge) -> None:
        self.side = side
        self.needs: int = described["needs"]
        self.slip: str = described["slip"]
        self.program = Program(job[side], job, knowledge, {described["name"]: described["text"]})


class Comparison:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        texts = list(dict.fromkeys(text for side in SIDES for text in job[side]["plain"].values()))
        try:
            hints = Hints([ast.parse(text) for text in texts])
        except (SyntaxError, ValueError) as error:
            raise CannotRun(f"Python cannot read it ({error})") from None
        self.knowledge = Knowledge(Declared(job["declarations"]), hints)
        self.before, self.after = (Program(job[side], job, self.knowledge) for side in SIDES)
        self.runner = Runner(job)
        self.search = Search("\n".join(texts), hints, job["focus"])
        self.unseen = {(side, decision, way): missing for side in SIDES for decision, way, missing in job[side]["ways"]}
        self.has_decisions = bool(self.unseen)
        self.mutants = [Mutant(side, one, job, self.knowledge) for side in SIDES for one in job[side]["mutants"]]
        self.relevant = 0
        self.usable = 0
        self.why_unusable = ""
        self.doubt: str | None = job["blindSpot"] and f"it changes {job['blindSpot']}, which sampling cannot judge"
        self.work_limit = FAIR_WORK if self.doubt else MOST_WORK
        # The work that was done when the inputs last showed something new.
        self.last_news = 0

    def verdict(self) -> Verdict:
        while self.runner.cost < self.work_limit and not self._is_settled():
            if verdict := self._try(self.search.next()):
                return verdict
        if self.doubt:
            return unknown(self.doubt)
        if not self.usable:
            return unknown(f"no input could be found that it runs on: {self.why_unusable}")
        for (side, _, _), missing in self.unseen.items():
            return unknown(f"no input {missing}" + " in the old version" * (side == "before"))
        for mutant in self.mutants:
            return unknown(f"no input notices {mutant.slip}" + " in the old version" * (mutant.side == "before"))
        return {"verdict": "same"} if self.relevant >= FEWEST_INPUTS else unknown("too few inputs come to the change")

    def _is_settled(self) -> bool:
        if self.unseen or self.mutants or self.doubt:
            return False
        work = self.runner.cost
        is_fair = work >= FAIR_WORK and work >= self.last_news + FAIR_WORK // 4 and self.relevant >= 3 * FEWEST_INPUTS
        return is_fair or self.relevant >= AMPLE_INPUTS

    def _run_both(self, given: Input, **options: bool) -> tuple[Outcome, Outcome]:
        """A run that teaches something about a shape had wrong inputs, and is done again."""
        while True:
            old = self.runner.run(self.before, given, **options)
            if old.world.has_learned and self.runner.cost < MOST_WORK:
                continue
            new = self.runner.run(self.after, given, **options)
            if not new.world.has_learned or self.runner.cost >= MOST_WORK:
                return old, new

    def _try(self, given: Input) -> Verdict | None:
        old, new = self._run_both(given)
        if old.world.has_learned or new.world.has_learned:
            return None
        outcomes = {"before": old, "after": new}
        ways = [(side, *way) for side in SIDES for way in outcomes[side].world.ways]
        if not is_usable(old):
            self.why_unusable = old.world.stopped or f"it raises {type(old.world.accident).__name__}"
            if not old.world.stopped:
                self.search.add(old.world, old.world.branches, ())
            return None
        self.usable += 1
        if not old.matches(new) or new.world.stopped:
            return self._judge(given, old, new)
        is_new = self.search.add(old.world, old.world.branches | new.world.branches, ways)
        if is_new:
            self.last_news = self.runner.cost
        if ways or not self.has_decisions:
            self.relevant += 1
            for way in ways:
                self.unseen.pop(way, None)
            self._try_mutants(given, outcomes, len(self.mutants) if is_new else MUTANTS_AN_INPUT)
        return None

    def _try_mutants(self, given: Input, outcomes: dict[str, Outcome], most: int) -> None:
        reached = [one for one in self.mutants if one.needs < 0 or (one.needs, 0) in outcomes[one.side].world.ways]
        self.knowledge.is_learning = False
        for mutant in reached[:most]:
            self.mutants.remove(mutant)
            try:
                if self.runner.run(mutant.program, given).matches(outcomes[mutant.side]):
                    self.mutants.append(mutant)
            except CannotRun:
                # A mutant that cannot be loaded is told apart already.
                continue
        self.knowledge.is_learning = True

    def _judge(self, given: Input, old: Outcome, new: Outcome) -> Verdict | None:
        """A difference counts only if it is repeatable, on an input that the real program could get."""
        self.knowledge.is_learning = False
        try:
            if self.doubt and self._why_doubtful(old, new):
                return None
            if not old.matches(self.runner.run(self.before, given)):
                return self._note_doubt("it does not behave the same twice")
            doubt = self._why_uncertain(given)
            if doubt and self.doubt:
                return None
            given = self._shrink(given, must_be_certain=not doubt)
            if doubt := self._why_uncertain(given):
                return self._note_doubt(doubt)
            return {"verdict": "differs", "counterexample": self._counterexample(given)}
        finally:
            self.knowledge.is_learning = True

    def _note_doubt(self, doubt: str) -> None:
        self.doubt = self.doubt or doubt
        self.work_limit = min(self.work_limit, self.runner.cost + WORK_AFTER_DOUBT)

    def _why_doubtful(self, old: Outcome, new: Outcome) -> str | None:
        if new.world.stopped:
            return f"on some input the new version cannot be followed: {new.world.stopped}"
        if stretch := old.world.stretch or new.world.stretch:
            return f"the versions differ if {stretch}"
        for name in self.job["newCalls"]:
            if any(event.startswith("calls ") and event.partition("(")[0].endswith(name) or f".{name}(" in event for event in new.world.events):
                return f"only the new version uses `{name}`, and what that returns is not known"
        if old.ending == new.ending and old.ending in ("raises KeyError", "raises IndexError"):
            return "the versions fail at different points when a key or an item is missing"
        return None

    def _why_uncertain(self, given: Input) -> str | None:
        if doubt := self._why_doubtful(*self._run_both(given)):
            return doubt
        old, new = self._run_both(given, lenient=True)
        if old.matches(new):
            return "the versions differ in a detail that may not matter, such as sharing an object or reading the clock"
        if self._may_be_set_order(old, new):
            return "the versions differ in an order that may come from a set"
        return None

    def _may_be_set_order(self, old: Outcome, new: Outcome) -> bool:
        before, after = ("".join(self.job[side]["plain"].values()) for side in SIDES)
        has_set = any(isinstance(node, ast.Set | ast.SetComp) for text in self.job["before"]["plain"].values() for node in ast.walk(ast.parse(text)))
        if not (has_set or "set(" in before or "set[" in before.lower()) or before.count("sort") != after.count("sort") or "sort" in self.job["focus"] or "sorted" in self.job["focus"]:
            return False
        letters = [sorted("".join([one.ending, *one.world.events, *one.changes])) for one in (old, new)]
        return letters[0] == letters[1]

    def _differs(self, given: Input, *, must_be_certain: bool) -> bool:
        old, new = self._run_both(given)
        return is_usable(old) and not old.matches(new) and not (must_be_certain and self._why_uncertain(given))

    def _shrink(self, given: Input, *, must_be_certain: bool) -> Input:
        limit = self.runner.cost + MOST_SHRINKING_WORK
        for simpler in (SIMPLEST, 1, 2):
            draws = self._draws_of(given)
            for path in list(draws):
                if self.runner.cost < limit and not 0 <= draws.get(path, 0) <= simpler:
                    candidate = given.but({path: simpler})
                    if self._differs(candidate, must_be_certain=must_be_certain):
                        given, draws = candidate, self._draws_of(candidate)
        return given

    def _draws_of(self, given: Input) -> dict[str, int]:
        old, new = self._run_both(given)
        return old.world.draws | new.world.draws

    def _counterexample(self, given: Input) -> dict[str, str]:
        old, new = self._run_both(given, tells=True)
        told, draws = old.world.told | new.world.told, old.world.draws | new.world.draws
        before, after = first_difference(old, new)

        def matters(path: str) -> bool:
            is_parameter = f"parameter {path}" in self.knowledge.root.children
            if draws.get(path) != SIMPLEST or (is_parameter and len(told) <= 4):
                return True
            return not all(self._differs(given.but({path: draw}), must_be_certain=False) for draw in (1, 2, 987654321))

        modules = {module for module, member in self.after.all_imports.values() if member}
        words = {"input": describe_input(told, set(filter(matters, list(told)[:60]))), "before": before, "after": after}
        return {part: without_modules(text, modules) for part, text in words.items()}


def is_usable(old: Outcome) -> bool:
    """An input on which the old code runs into a type error is not one that it was written for."""
    return not (old.world.stopped or old.world.accident)


def compare(encoded_job: str) -> str:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(220)
    sys.unraisablehook = lambda _problem: None
    # `dataclasses` looks there to recognise `ClassVar`.
    sys.modules["compared"] = module = ModuleType("compared")
    vars(module).update(typing=typing, ClassVar=typing.ClassVar)
    start_counting()
    try:
        verdict = Comparison(json.loads(base64.b64decode(encoded_job))).verdict()
    except CannotRun as problem:
        verdict = unknown(str(problem))
    return json.dumps(verdict)
