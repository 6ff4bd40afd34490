"""Puts an input and two outcomes into words."""

import os.path
import re

from running import Outcome

WIDTH = 160
MOST_FACTS = 8


def describe_input(told: dict[str, str], shown: set[str]) -> str:
    facts = [describe_fact(path, text) for path, text in told.items() if path in shown]
    more = f", and {len(facts) - MOST_FACTS} more" if len(facts) > MOST_FACTS else ""
    return ", ".join(facts[:MOST_FACTS]) + more if facts else "any input"


def describe_fact(path: str, text: str) -> str:
    text = text if len(text) <= WIDTH else f"{text[: WIDTH - 1]}…"
    if path.endswith("!"):
        return f"{path[:-1]} raises {text}"
    if not text:
        return path
    return f"{path} returns {text}" if re.search(r"\(…\)(#\d+)?$", path) else f"{path} = {text}"


def first_difference(before: Outcome, after: Outcome) -> tuple[str, str]:
    if before.ending != after.ending:
        return clipped(before.ending, after.ending)
    old, new = before.world.events, after.world.events
    if old == new:
        old, new = ([change for change in one.changes if change not in other.changes] for one, other in ((before, after), (after, before)))
        unchanged = f"{(old + new)[0].partition(' as ')[0]} unchanged"
        return clipped(old[0] if old else unchanged, new[0] if new else unchanged)
    same = len(os.path.commonprefix([old, new]))
    return clipped(*(events[same] if same < len(events) else f"does not, and {before.ending}" for events in (old, new)))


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
