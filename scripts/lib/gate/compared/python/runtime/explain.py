"""Puts an input and two outcomes into words."""

import os.path
import re

from running import Outcome

WIDTH = 160
MOST_FACTS = 8
GERUNDS = {"calls": "calling", "sets": "setting", "awaits": "awaiting", "yields": "yielding", "closes": "closing"}
SHARED = re.compile(r" \([^()]* itself\)")


def describe_input(told: dict[str, str]) -> str:
    facts = [describe_fact(path, text) for path, text in told.items()]
    more = f", and {len(facts) - MOST_FACTS} more" if len(facts) > MOST_FACTS else ""
    return ", ".join(facts[:MOST_FACTS]) + more if facts else "any input"


def describe_fact(path: str, text: str) -> str:
    count = text.count(f"{path}[")
    if count and text[1:-1] == ", ".join(f"{path}[{index}]" for index in range(count)):
        text = "1 item" if count == 1 else f"{count} items"
    text = text if len(text) <= WIDTH else f"{text[: WIDTH - 1]}…"
    if path.endswith("!"):
        return f"{path[:-1]} raises {text}"
    if not text:
        return path
    return f"{path} returns {text}" if re.search(r"\(…\)(#\d+)?$", path) else f"{path} = {text}"


def first_difference(before: Outcome, after: Outcome) -> tuple[str, str]:
    old, new = before.world.events, after.world.events
    endings = [SHARED.sub("", one.ending) for one in (before, after)]
    # The result of an outside call is known by its place among the calls, so those show more.
    is_told_by_calls = old != new and all(ending.startswith("returns") and "(…)" in ending for ending in endings)
    if endings[0] != endings[1] and not is_told_by_calls:
        return clipped(*endings)
    if old == new and before.changes == after.changes:
        return clipped(before.ending, after.ending)
    if told := in_place(before, after):
        return clipped(*told)
    if told := in_place(after, before):
        return clipped(told[1], told[0])
    if old == new:
        old, new = (
            [change for change in one.changes if change not in other.changes]
            for one, other in ((before, after), (after, before))
        )
        unchanged = f"{(old + new)[0].partition(' as ')[0]} unchanged"
        return clipped(old[0] if old else unchanged, new[0] if new else unchanged)
    same = len(os.path.commonprefix([old, new]))
    if same < min(len(old), len(new)):
        return clipped(old[same], new[same])
    extra = max(old, new, key=len)[same]
    shorter = without(extra, old[:same])
    return clipped(*(extra if one.world.events[same:] else f"{one.ending} {shorter}" for one in (before, after)))


def without(event: str, earlier: list[str]) -> str:
    """Each side is read by itself, so the one that lacks a step names it."""
    verb, _, rest = event.partition(" ")
    if verb not in GERUNDS:
        return "and does nothing more"
    subject = rest.partition(" to ")[0] if verb == "sets" else rest
    is_repeated = any(one == event or one.startswith(f"sets {subject} to ") for one in earlier)
    return f"without {GERUNDS[verb]} {subject}{' again' * is_repeated}"


def in_place(replacing: Outcome, changing: Outcome) -> tuple[str, str] | None:
    """A field may end with equal contents in both versions, and only other holders of its object see a difference."""
    for path, _, _ in changing.world.containers:
        left = [change for change in changing.changes if change.startswith(f"leaves {path} as ")]
        contents = left[0].partition(" as ")[2] if left else (changing.world.told or {}).get(path)
        event = f"sets {path} to {contents}"
        if event in replacing.world.events and event not in changing.world.events:
            effect = f"changes {path} in place to {contents}" if left else f"keeps the old object in {path}"
            return f"sets {path} to a new {contents}, which nothing shares", f"{effect}, and other code may share it"
    return None


def clipped(before: str, after: str) -> tuple[str, str]:
    """Long texts keep their beginning, and the part where they differ."""
    same = len(os.path.commonprefix([before, after]))

    def clip(text: str) -> str:
        text = f"{text[:50]}…{text[same - 40 :]}" if same > 100 else text
        return text if len(text) <= WIDTH else f"{text[: WIDTH - 1]}…"

    return clip(before), clip(after)


def without_modules(text: str, modules: set[str]) -> str:
    """Paths begin with the whole name of a module, where the code has only the imported name."""
    for module in sorted(modules, key=len, reverse=True):
        text = re.sub(rf"(?<![\w.']){re.escape(module)}{'' if module.endswith('.') else r'\.'}\.?(?=\w)", "", text)
    return re.sub(r"\(…\)#(\d+)", r"(…) [call \1]", text)
