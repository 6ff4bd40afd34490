"""Makes the value at an access path, the first time that a run asks for it."""

import collections
import dataclasses
import datetime
import decimal
import enum
import json
import uuid
from collections.abc import Callable
from typing import Any

import library
import mocks
import scalars
import sharing
from declared import ANY, Type
from render import contents_of, is_callers, render
from shapes import OBJECT, Shape
from world import ABSENT, ODD, World

MOST_KEYS = 24
DEEPEST = 5
FALSY: tuple[Callable[[], object], ...] = (int, str, list, bool, dict)
COLLECTIONS: dict[str, Callable[[list[Any]], Any]] = {
    "list": list,
    "sequence": list,
    "iterable": list,
    "deque": collections.deque,
    "long tuple": tuple,
    "set": set,
    "frozenset": frozenset,
}


class Record(dict[Any, Any]):
    """A generated dictionary. It notes the keys that the code asks for, so that later ones have them."""

    __slots__ = ("__shape__",)
    __shape__: Shape

    def __getitem__(self, key: Any) -> Any:
        note_key(self, key)
        return dict.__getitem__(self, key)

    def __contains__(self, key: Any) -> bool:
        note_key(self, key)
        return dict.__contains__(self, key)

    def get(self, key: Any, default: Any = None, /) -> Any:
        note_key(self, key)
        return dict.get(self, key, default)

    def pop(self, key: Any, /, *default: Any) -> Any:
        note_key(self, key)
        return dict.pop(self, key, *default)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return dict, (), None, None, iter(self.items())


class DefaultRecord(Record):
    """Like a `defaultdict` or a `Counter`, it has a value for every key."""

    __slots__ = ("__default__",)
    __default__: Callable[[object], Any]

    def __missing__(self, key: object) -> Any:
        return self.setdefault(key, self.__default__(key))


Record.__name__ = DefaultRecord.__name__ = "dict"


def note_key(record: Record, key: object) -> None:
    shape = getattr(record, "__shape__", None)
    if shape is None or type(key) not in (str, int) or key in shape.keys or not shape.knowledge.is_learning:
        return
    # A key that was computed may be any of many. A few are enough to find one present.
    if len(shape.keys) < (MOST_KEYS if key in shape.knowledge.hints.keys else 4):
        shape.keys.append(key)
        World.now.has_learned = True


def value_at(world: World, path: str, shape: Shape) -> Any:
    values = world.values
    if path not in values:
        world.shapes[path] = shape
        values[path] = make(world, path, shape)
        if world.told is not None and world.depth == 0:
            world.told[path] = render(values[path], runs=False)
    return values[path]


def make(world: World, path: str, shape: Shape) -> Any:
    draw = world.draw(path)
    if draw == ABSENT and (shape.hint.is_tested or not shape.uses & {"call", "await"}):
        if not (shape.is_optional or (shape.is_undeclared and shape.hint.is_tested)):
            world.doubt(f"`{path}` is None")
        return None
    if draw < 0:
        return make_odd(world, path, shape, abs(draw - ODD))
    if draw > 3 and (shape.is_optional or (shape.is_undeclared and shape.hint.is_tested)) and draw % 23 < 4:
        if shape.is_optional or not shape.uses & {"call", "await"}:
            return None
    types = shape.types
    if draw > 3:
        draw //= 23
    chosen = types[0] if len(types) == 1 else types[draw // 5 % len(types)]
    return make_of(world, path, shape, chosen, draw)


def make_odd(world: World, path: str, shape: Shape, draw: int) -> Any:
    """A value that few callers would pass. Where the types may forbid it, a difference is only a doubt."""
    chosen = shape.types[0]
    is_inferred = chosen.kind == "any"
    kind = shape.inferred()[0].kind if is_inferred else chosen.kind
    if kind == "object" and is_inferred and not shape.attributes and shape.uses <= {"truth"}:
        if draw // 5 % 3 == 0:
            world.doubt(f"`{path}` is a tuple")
            return (1,)
        if not shape.hint.is_tested:
            world.doubt(f"`{path}` is falsy")
        return FALSY[draw % len(FALSY)]()
    if kind == "list" and is_inferred:
        world.doubt(f"`{path}` is a tuple or an iterator")
        items = make_items(world, path, shape, Type("list"), draw // 2)
        return sharing.one_shot(world, path, items) if draw % 2 else tuple(items)
    if kind == "str" and not shape.hint.is_json:
        unusual = scalars.unusual_text(draw, shape.hint, shape.knowledge.hints, world.given.theme)
        world.doubt(f"`{path}` is {unusual!a}")
        return unusual
    if kind == "dict" and is_callers(path) and path != "os.environ":
        return make_dictionary(world, path, shape, Type("dict", chosen.parts), draw, has_default=True)
    if kind == "int" and is_inferred:
        world.doubt(f"`{path}` is a fraction")
        return scalars.fraction(draw, shape.hint, shape.knowledge.hints)
    if kind == "float":
        world.doubt(f"`{path}` is NaN")
        return float("nan")
    return make_of(world, path, shape, chosen, draw)


def make_of(world: World, path: str, shape: Shape, chosen: Type, draw: int) -> Any:
    kind, hint, hints = chosen.kind, shape.hint, shape.knowledge.hints
    if kind == "any" or (kind == "class" and not shape.knowledge.declared.is_class(chosen.parts[0])):
        if hint.named and draw % 4 and not shape.name.isupper():
            return world.program.constant(hint.named[draw // 4 % len(hint.named)], shape)
        inferred = shape.inferred()
        chosen = inferred[draw // 7 % len(inferred)] if world.depth < DEEPEST else OBJECT
        kind = chosen.kind
    if kind == "str":
        if hint.is_json and draw % 5:
            return make_document(world, path, shape)
        world.texts.append(path)
        text = scalars.text(draw, hint, hints, world.given.theme)
        # A copy, since equal strings are seldom the same object.
        return f"{scalars.respelled(text, world.given.fixed.get(f'{path} respelled'))}."[:-1]
    if kind == "int":
        return scalars.integer(draw, hint, hints)
    if kind in COLLECTIONS or kind == "iterator":
        return make_collection(world, path, shape, chosen, draw)
    match kind:
        case "float":
            return scalars.fraction(draw, hint, hints)
        case "bool":
            return draw % 2 == 1
        case "none":
            return None
        case "literal":
            return chosen.parts[0]
        case "bytes":
            return scalars.text(draw, hint, hints, world.given.theme).encode(errors="replace")
        case "dict" | "defaultdict":
            return make_dictionary(world, path, shape, chosen, draw)
        case "tuple" | "row":
            return make_row(world, path, shape, chosen, draw)
        case "awaitable":
            return mocks.Pending(
                path, shape, shape.child("await", shape.name, chosen.parts[0] if chosen.parts else ANY)
            )
        case "class":
            return make_instance(world, path, shape, chosen.parts[0], draw)
        case "datetime" | "date" | "timedelta":
            return make_time(world, shape, kind, draw)
        case "decimal":
            return decimal.Decimal(str(scalars.fraction(draw, hint, hints)))
        case "uuid":
            return uuid.UUID(int=draw % 3)
        case "path":
            return library.Path(("", "/", "d/")[draw % 3] + scalars.text(draw // 3, hint, hints, world.given.theme))
    return mocks.mock(path, shape)


def make_time(world: World, shape: Shape, kind: str, draw: int) -> object:
    unit = (1, 60, 3600, 86400)[draw % 4]
    amount = scalars.integer(draw // 4, shape.hint, shape.knowledge.hints)
    span = datetime.timedelta(seconds=max(-(10**9), min(amount * unit, 10**9)))
    if kind == "timedelta":
        return span
    moment = library.START - span
    return (
        moment.date()
        if kind == "date"
        else moment.replace(tzinfo=datetime.UTC if world.given.theme // 11 % 2 else None)
    )


def make_document(world: World, path: str, shape: Shape) -> str:
    """JSON text. Parsing it gives a generated value, whose shape is learned like any other."""
    inner = shape.child("json", shape.name + " as JSON")
    inner.hint = shape.hint
    world.depth += 1
    value = make(world, f"json({path})", inner)
    world.depth -= 1
    try:
        text = json.dumps(value, default=lambda part: render(part, runs=False))
    except TypeError:
        return "{}"
    world.documents[text] = (f"json({path})", inner)
    return text


def track(world: World, path: str, container: Any) -> Any:
    world.paths[id(container)] = path
    world.containers.append((path, container, contents_of(container)))
    return container


def parts_at(world: World, places: list[tuple[str, Shape]]) -> list[Any]:
    world.depth += 1
    try:
        return [value_at(world, path, shape) for path, shape in places]
    finally:
        world.depth -= 1


def make_items(world: World, path: str, shape: Shape, chosen: Type, draw: int) -> list[Any]:
    item = shape.child(f"[] {chosen.parts}", f"{shape.name}[]", chosen.parts[0] if chosen.parts else ANY)
    count = scalars.length(draw, shape.hint, shape.knowledge.hints, world.depth) if world.depth < DEEPEST else 0
    world.lengths[path] = count
    return parts_at(world, [(f"{path}[{index}]", item) for index in range(count)])


def make_collection(world: World, path: str, shape: Shape, chosen: Type, draw: int) -> Any:
    items = make_items(world, path, shape, chosen, draw)
    kind = chosen.kind
    if kind == "iterator" or (kind == "iterable" and draw % 3 == 2):
        return sharing.one_shot(world, path, items)
    if kind == "sequence" and draw % 7 == 6:
        world.doubt(f"`{path}` is a tuple")
        kind = "long tuple"
    elif kind.endswith("set"):
        items = [item for item in items if not isinstance(item, list | dict | set)]
    made = COLLECTIONS[kind](items)
    return track(world, path, made) if isinstance(made, list | set | collections.deque) else made


def make_row(world: World, path: str, shape: Shape, chosen: Type, draw: int) -> object:
    if chosen.kind == "tuple":
        parts = chosen.parts
    else:
        is_empty = shape.hint.is_tested and draw % 5 == 4 and "unpack" not in shape.uses
        is_open = "unpack" not in shape.uses and draw % 2
        parts = (ANY,) * (0 if is_empty else max(shape.width, 1) + is_open)
    places = [
        (f"{path}[{index}]", shape.child(f"[{index}] {types}", f"{shape.name}[]", types))
        for index, types in enumerate(parts)
    ]
    row = parts_at(world, places)
    return tuple(row) if chosen.kind == "tuple" or "unpack" in shape.uses else track(world, path, row)


def make_dictionary(
    world: World, path: str, shape: Shape, chosen: Type, draw: int, *, has_default: bool = False
) -> object:
    key_types, value_types = chosen.parts if len(chosen.parts) == 2 else (ANY, ANY)
    hints = shape.knowledge.hints
    any_value = shape.child(f"{{}} {value_types}", f"{shape.name}[]", value_types)
    places: dict[object, tuple[str, Shape]] = {}
    if draw and draw % 9 and world.depth < DEEPEST:
        is_full = draw % 9 > 5
        for key in shape.keys:
            if is_full or world.draw(f"{key!r} in {path}") % 4:
                own = shape.child(f"{key!r} {value_types}", key, value_types) if key in hints.keys else any_value
                places[key] = (f"{path}[{key!r}]", own)
        is_record = any(key in hints.keys for key in shape.keys)
        key_shape = shape.child(
            f"key {key_types}", f"{shape.name}[]", key_types if key_types != ANY else (Type("str"),)
        )
        count = draw // 9 % 4 // 3 if is_record else scalars.length(draw // 9, shape.hint, hints, world.depth)
        for key in parts_at(world, [(f"{path} key {index}", key_shape) for index in range(count)]):
            if not isinstance(key, list | dict | set):
                places.setdefault(key, (f"{path}[{render(key, runs=False)}]", any_value))
    entries = zip(places, parts_at(world, list(places.values())))
    if chosen.kind == "defaultdict":
        factory = {"list": list, "set": set, "int": int, "dict": dict}[value_types[0].kind]
        return track(world, path, collections.defaultdict(factory, entries))

    def default(key: object) -> Any:
        world.doubt(f"`{path}` is a `defaultdict`")
        return value_at(world, f"{path}[{render(key, runs=False)}]", any_value)

    record = DefaultRecord(entries) if has_default else Record(entries)
    if isinstance(record, DefaultRecord):
        record.__default__ = default
    record.__shape__ = shape
    return track(world, path, record)


def make_instance(world: World, path: str, shape: Shape, name: str, draw: int) -> object:
    knowledge = shape.knowledge
    declared, own = knowledge.declared, knowledge.of_class(name)
    lineage = declared.lineage(name)
    fields = [field for field, member in declared.members(name).items() if "returns" not in member]
    if "TypedDict" in lineage:
        present = [
            field
            for field in fields
            if not any("total" in base for base in lineage) or world.draw(f"{field!r} in {path}") % 4
        ]
        return track(
            world,
            path,
            dict(zip(present, parts_at(world, [(f"{path}[{field!r}]", own.attribute(field)) for field in present]))),
        )
    real = world.program.class_named(name)
    if real is None:
        if fields and any(base.endswith("Enum") for base in lineage):
            return world.program.constant(f"{name}.{fields[draw % len(fields)]}", own)
        return mocks.mock(path, own)
    if issubclass(real, enum.Enum):
        return list(real)[draw % len(real)] if len(real) else mocks.mock(path, own)
    if "Protocol" in lineage or world.depth >= DEEPEST:
        return mocks.mock(path, own)
    return instance_of(world, path, real)


def instance_of(world: World, path: str, real: type[Any]) -> object:
    """An object of one of the file's classes. It is not initialised: its attributes are inputs."""
    shape = world.program.knowledge.of_class(real.__name__)
    if issubclass(real, enum.Enum):
        return list(real)[world.draw(path) % len(real)]
    if tuple in real.__mro__ and hasattr(real, "_fields"):
        return real._make(parts_at(world, [(f"{path}.{name}", shape.attribute(name)) for name in real._fields]))
    if issubclass(real, dict | list | set | str | int | float | tuple):
        world.stop(f"`{real.__name__}` extends a built-in type")
    if getattr(real, "__abstractmethods__", None):
        real.__abstractmethods__ = frozenset()
    instance = (BaseException if issubclass(real, BaseException) else object).__new__(real)
    world.paths[id(instance)] = path
    world.values[f"{path} itself"] = instance
    # A default in the class would hide these from `__getattr__`.
    names = [name for name in world.program.fields_of(real) if hasattr(real, name)]
    for name, value in zip(names, parts_at(world, [(f"{path}.{name}", shape.attribute(name)) for name in names])):
        object.__setattr__(instance, name, value)
        if world.told is not None and world.depth == 0:
            world.told[f"{path}.{name}"] = render(value, runs=False)
    if dataclasses.is_dataclass(real) and hasattr(real, "__post_init__"):
        world.doubt(f"a `{real.__name__}` skips its `__post_init__`")
    return instance
