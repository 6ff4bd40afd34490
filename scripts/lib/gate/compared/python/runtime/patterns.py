"""Strings that a regular expression matches, so that the code behind a match is reached."""

import re
from random import Random
from re import _parser  # type: ignore[attr-defined]
from typing import Any

CATEGORIES = {"DIGIT": "0147", "WORD": "abA1_", "SPACE": " ", "NOT_DIGIT": "a-", "NOT_WORD": "-!", "NOT_SPACE": "ab."}
ANY = "ab A1./-!"


def samples(pattern: str) -> list[str]:
    try:
        tree = _parser.parse(pattern)
    except re.error, RecursionError, OverflowError:
        return []
    random = Random(pattern)
    return [write(tree, random)[:200] for _ in range(6)]


def members_of(items: list[tuple[Any, Any]]) -> str:
    members = ""
    for operator, value in items:
        if operator.name == "LITERAL":
            members += chr(value)
        elif operator.name == "RANGE":
            members += chr(value[0]) + chr(value[1])
        elif operator.name == "CATEGORY":
            members += CATEGORIES.get(value.name.removeprefix("CATEGORY_"), "a")
    is_negated = items[0][0].name == "NEGATE"
    return "".join(letter for letter in ANY if letter not in members) if is_negated else members


def write(tree: Any, random: Random) -> str:
    text = ""
    for operator, value in tree:
        match operator.name:
            case "LITERAL":
                text += chr(value)
            case "ANY" | "NOT_LITERAL":
                text += random.choice("ab")
            case "IN":
                text += random.choice(members_of(value) or "~")
            case "BRANCH":
                text += write(random.choice(value[1]), random)
            case "SUBPATTERN":
                text += write(value[3], random)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, part = value
                text += "".join(write(part, random) for _ in range(min(least + random.choice((0, 0, 1, 2)), most, 64)))
    return text
