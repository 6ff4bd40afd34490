"""Puts an input and two outcomes into words."""

import os.path
import re

from running import Outcome

WIDTH = 160
MOST_FACTS = 8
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
    if old == new:
        old, new = (
            [change for change in one.changes if change not in other.changes]
            for one, other in ((before, after), (after, before))
        )
        unchanged = f"{(old + new)[0].partition(' as ')[0]} unchanged"
        return clipped(old[0] if old else unchanged, new[0] if new else unchanged)
    same = len(os.path.commonprefix([old, new]))
    steps = [one.world.events[same : same + 1] or [f"{one.ending} without that"] for one in (before, after)]
    return clipped(steps[0][0], steps[1][0])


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
