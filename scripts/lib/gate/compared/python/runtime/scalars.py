"""Strings and numbers, made from one draw. They favour the code's own literals and their neighbours."""

from collections.abc import Callable
from functools import lru_cache

from hints import Hint, Hints

WORDS = ("a", "b", "ab", "A", "Ab", "z", " a ", "a b", "", " ", "0", "1", "10", "a.b", "a/b", "a,b", "x_y", "é", "a\n")
# Case, digits, line ends, white space and length each work otherwise for some of these.
UNUSUAL = (*"ßİςǆﬁ²٣½\r\t\x0b\x0c\x1c\x85\xa0\u2028\0\\'\"%{😀", "\r\n", "e\u0301")
SMALL = (1, 0, 2, 3, -1, 1, 0, 2, 5, -2, 4, 10)
FRACTIONS = (0.0, 0.5, 1.0, -0.5, 0.1, 0.25, 2.5, 0.999, 1.5, -1.0, 0.004, 12.345)
LONGEST_TEXT = 5000
# Other spellings of a line, which stripping it or changing its case would undo.
RESPELLINGS: tuple[Callable[[str], str], ...] = (" {}".format, "{} ".format, str.swapcase, lambda _line: " ")


@lru_cache(maxsize=64)
def palette(theme: int, hints: Hints) -> tuple[str, ...]:
    """The few strings that most of one run's values share, so that keys collide."""
    pool = WORDS + tuple(hints.texts)
    first = pool[theme // 7 % len(pool)] if theme % 3 == 0 else WORDS[theme // 7 % 8]
    return first, "ab"[theme % 2], WORDS[theme // 1009 % len(WORDS)]


def varied(text: str, draw: int, few: tuple[str, ...]) -> str:
    draw, way = divmod(draw, 12)
    first, second = few[draw % 3], few[draw // 3 % 3]
    if way < 3:
        return text.join([first, second, few[draw // 9 % 3], "c"][: 2 + way])
    if way < 8:
        return (
            first + text,
            text + first,
            text + text + first,
            text + first + text,
            text[-2:] + first + text[1:] + text,
        )[way - 3]
    return (text.swapcase(), text.title(), f" {text} ", text[:-1])[way - 8]


def text(draw: int, hint: Hint, hints: Hints, theme: int) -> str:
    if draw < 3:
        return ("a", "", "b")[draw]
    few = palette(theme, hints)
    draw, way = divmod(draw, 20)
    if way < 10 and hint.texts:
        draw, index = divmod(draw, len(hint.texts))
        chosen = hint.texts[index]
        if way == 9:
            return chosen + few[draw % 3] + hint.texts[draw // 3 % len(hint.texts)] + few[draw // 7 % 3]
        return chosen if way < (5 if len(chosen) > 1 else 2) else varied(chosen, draw, few)
    if way < 14 and not (way > 10 and hint.numbers):
        return few[draw % 3]
    if way < 15:
        lengths = hint.numbers or hints.numbers or SMALL
        length = min(abs(int(lengths[draw // 3 % len(lengths)])) + draw % 3 - 1, LONGEST_TEXT)
        return ("abcdefghijklm nopqrstuvwxyZ" * (length // 27 + 1))[: max(length, 0)]
    if way < 17:
        return WORDS[draw % len(WORDS)] if way == 15 else ""
    pool = hints.texts or WORDS
    draw, index = divmod(draw, len(pool))
    return pool[index] if way == 17 else varied(pool[index], draw, few)


def respelled(text: str, way: int | None) -> str:
    return text if way is None else "\n".join(map(RESPELLINGS[way], text.split("\n")))


def unusual_text(draw: int, hint: Hint, hints: Hints, theme: int) -> str:
    draw, index = divmod(draw, len(UNUSUAL))
    draw, way = divmod(draw, 4)
    usual, mark = text(draw, hint, hints, theme), UNUSUAL[index]
    return (mark, mark + usual, usual + mark, f"{usual}{mark}b")[way]


def integer(draw: int, hint: Hint, hints: Hints) -> int:
    if draw < 3:
        return SMALL[draw]
    draw, way = divmod(draw, 16)
    pool = hint.numbers if way < 6 else hints.numbers
    if pool and way < 9:
        draw, index = divmod(draw, len(pool))
        times = (2, 3, -1)[draw // 4 % 3] if way in (5, 8) else 1
        return int(pool[index]) * times + (0, 1, -1, 0)[draw % 4]
    return SMALL[draw % len(SMALL)] if way < 13 else draw % (20, 300, 20000)[way - 13]


def fraction(draw: int, hint: Hint, hints: Hints) -> float:
    if draw < 3:
        return float(SMALL[draw])
    draw, way = divmod(draw, 8)
    pool = hint.numbers if way < 3 else hints.numbers
    if pool and way < 4:
        return pool[draw // 5 % len(pool)] + (0.0, 0.0, 0.001, -0.001, 0.5)[draw % 5]
    if way == 7:
        return draw % 100000 / 1000
    return float(integer(draw, hint, hints)) if way == 6 else FRACTIONS[draw % len(FRACTIONS)]


def length(draw: int, hint: Hint, hints: Hints, depth: int) -> int:
    if draw < 4:
        return draw
    draw, way = divmod(draw, 32)
    pool = hint.numbers if way < 3 else hints.numbers
    limits = [int(number) for number in pool if 2 < number <= 600] if way < 4 else []
    if limits and depth < 2:
        limit = limits[draw // 3 % len(limits)]
        # A long list costs as much as many short ones, so the longer the rarer.
        if draw // 64 % (limit // 20 + 1) == 0 and (way < 3 or limit < 30):
            return limit + draw % 3 - 1
    choices = (10, 7, 7, 2)[min(depth, 3)]
    return (0, 1, 1, 2, 2, 2, 3, 3, 4, 6)[draw % choices]
