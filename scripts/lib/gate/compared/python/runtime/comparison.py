"""Runs two versions of a function on the same inputs, until they differ or the inputs have proved sharp."""

import ast
import base64
import json
import sys
import typing
import warnings
from json.encoder import encode_basestring_ascii
from types import ModuleType
from typing import Any

from declared import Declared
from difference import Difference, why_doubtful
from explain import without_modules
from hints import Hints
from program import CannotRun, Program, start_watching
from running import SIDES, Outcome, Versions
from search import Search
from shapes import Knowledge
from world import Input

type Verdict = dict[str, Any]

# Work is counted in steps, draws and events, never in time, so that a verdict is repeatable.
MOST_WORK = 1_300_000
FAIR_WORK = 300_000
# How many inputs must come to each changed statement: for little work, for a fair amount, and for the most.
AMPLE_INPUTS = 2500
FAIR_INPUTS = 200
FEWEST_INPUTS = 20
# Once there is a doubt, only a certain difference could change the verdict.
WORK_AFTER_DOUBT = 200_000
MUTANTS_AN_INPUT = 2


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
        self.versions = Versions(job, self.knowledge)
        self.search = Search("\n".join(texts), hints, job["focus"])
        self.unseen = {
            (side, decision, way): missing for side in reversed(SIDES) for decision, way, missing in job[side]["ways"]
        }
        self.statements = [(side, decision, 0) for side in SIDES for decision in job[side]["statements"]]
        self.mutants = [Mutant(side, one, job, self.knowledge) for side in SIDES for one in job[side]["mutants"]]
        self.usable = 0
        self.why_unusable = ""
        self.doubt: str | None = job["blindSpot"] and f"it changes {job['blindSpot']}, which sampling cannot judge"
        self.work_limit = FAIR_WORK if self.doubt else MOST_WORK
        # The work that was done when the inputs last showed something new.
        self.last_news = 0

    def verdict(self) -> Verdict:
        while self.versions.work < self.work_limit and not self._is_settled():
            if verdict := self._try(self.search.next(is_near=self._fewest_arrivals() > 0)):
                return verdict
        if self.doubt:
            return unknown(without_modules(self.doubt, self.knowledge.modules))
        if not self.usable:
            return unknown(f"no input could be found that it runs on: {self.why_unusable}")
        for (side, _, _), missing in self.unseen.items():
            return unknown(f"no input {missing}" + " in the old version" * (side == "before"))
        for mutant in self.mutants:
            return unknown(f"no input notices {mutant.slip}" + " in the old version" * (mutant.side == "before"))
        if self._fewest_arrivals() < FEWEST_INPUTS:
            return unknown("too few inputs come to the changed code")
        return {"verdict": "same"}

    def _fewest_arrivals(self) -> int:
        return min((self.search.hits.get(statement, 0) for statement in self.statements), default=self.usable)

    def _is_settled(self) -> bool:
        if self.unseen or self.mutants or self.doubt or self.search.repeated:
            return False
        is_fair = self.versions.work >= max(FAIR_WORK, self.last_news + FAIR_WORK // 4)
        return self._fewest_arrivals() >= (FAIR_INPUTS if is_fair else AMPLE_INPUTS)

    def _try(self, given: Input) -> Verdict | None:
        old, new = self.versions.run_both(given)
        if old.world.has_learned or new.world.has_learned:
            # Some values were of the wrong kind, so the run shows nothing.
            self.search.repeat(given)
            return None
        outcomes = {"before": old, "after": new}
        ways = [(side, *way) for side in SIDES for way in outcomes[side].world.ways]
        if not old.is_usable:
            self.why_unusable = old.world.stopped or f"it raises {type(old.world.accident).__name__}"
            if not old.world.stopped:
                self.search.add(old.world, new.world, ())
            return None
        self.usable += 1
        if not old.matches(new) or new.world.stopped:
            return self._judge(given, old, new)
        # A wrong value that seldom shows in the result is the easiest slip to miss.
        if not self.doubt and not old.world.stretch and (name := old.first_other_variable(new)):
            self._note_doubt(
                f"`{name}` can end with another value, although no input showed an effect of that", MOST_WORK
            )
        is_new = self.search.add(old.world, new.world, ways)
        if is_new:
            self.last_news = self.versions.work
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
                if self.versions.run(mutant.program, given).matches(outcomes[mutant.side]):
                    self.mutants.append(mutant)
            except CannotRun:
                # A mutant that cannot be loaded is told apart already.
                continue
        self.knowledge.is_learning = True

    def _judge(self, given: Input, old: Outcome, new: Outcome) -> Verdict | None:
        self.knowledge.is_learning = False
        difference = Difference(self.versions, given)
        doubt = why_doubtful(old, new, self.job) or difference.why_uncertain()
        if not (doubt and self.doubt):
            difference.shrink(must_be_certain=not doubt)
            doubt = difference.why_uncertain()
        if not doubt:
            return {"verdict": "differs", "counterexample": difference.counterexample()}
        self.knowledge.is_learning = True
        self._note_doubt(doubt, WORK_AFTER_DOUBT)
        return None

    def _note_doubt(self, doubt: str, more_work: int) -> None:
        self.doubt = self.doubt or doubt
        self.work_limit = min(self.work_limit, self.versions.work + more_work)


def as_json(value: Verdict | str) -> str:
    """Compared code can change the classes of the `json` module, but not this."""
    if isinstance(value, str):
        return encode_basestring_ascii(value)
    return "{" + ", ".join(f'"{key}": {as_json(part)}' for key, part in value.items()) + "}"


def compare(encoded_job: str) -> str:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(220)
    sys.unraisablehook = lambda _problem: None
    # `dataclasses` looks there to recognise `ClassVar`.
    sys.modules["compared"] = module = ModuleType("compared")
    vars(module).update(typing=typing, ClassVar=typing.ClassVar)
    start_watching()
    try:
        verdict = Comparison(json.loads(base64.b64decode(encoded_job))).verdict()
    except CannotRun as problem:
        verdict = unknown(str(problem))
    except Exception as error:
        verdict = unknown(f"its inputs could not be made ({type(error).__name__}: {error})")
    return as_json(verdict)
