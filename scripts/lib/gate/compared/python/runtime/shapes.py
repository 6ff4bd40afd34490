"""What is known of the values at one access path: their declared types, or else how the code uses them."""

import datetime

from declared import ANY, NONE, Declared, Type, Types
from hints import Hints
from world import World

# For each kind: its type, the methods that give it away, and the uses that it allows.
CANDIDATES: dict[str, tuple[type, str, str]] = {
    "str": (
        str,
        """strip lstrip rstrip lower upper casefold title capitalize split rsplit splitlines startswith endswith replace
        partition rpartition isdigit isalpha isalnum isspace removeprefix removesuffix zfill ljust rjust""",
        "text scalar order len iter index slice contains truth",
    ),
    "bytes": (bytes, "decode", "bytes len slice truth"),
    "dict": (dict, "items keys values setdefault", "key lookup index len iter contains truth"),
    "list": (list, "append extend sort reverse", "items len iter index slice contains truth unpack"),
    "set": (set, "discard union intersection difference issubset", "len iter contains truth"),
    "datetime": (datetime.datetime, "isoformat strftime timestamp astimezone weekday", "time scalar order truth"),
    "timedelta": (datetime.timedelta, "total_seconds", "scalar order truth"),
}
# The first use that a value has decides among these.
KINDS_BY_USE = {
    "bytes": "bytes",
    "path": "path",
    "text": "str",
    "key": "dict",
    "lookup": "dict",
    "time": "datetime",
    "fraction": "float",
    "number": "int",
    "unpack": "row",
    "items": "list",
    "iter": "list",
    "index": "row",
    "contains": "dict list str",
    "slice": "str list",
    "len": "list list str",
    "order": "int",
    "scalar": "str str int",
}
ALLOWED = {kind: set(uses.split()) for kind, (_, _, uses) in CANDIDATES.items()}
ALLOWED["row"] = ALLOWED["list"] | {"scalar"}
ALLOWED["int"] = ALLOWED["float"] = {"number", "fraction", "order", "scalar", "truth"}
ALLOWED["path"] = {"path", "text", "scalar", "truth"}
OBJECT = Type("object")


class Knowledge:
    """The shapes of one comparison. Both versions share them, and both add to them."""

    def __init__(self, declared: Declared, hints: Hints) -> None:
        self.declared = declared
        self.hints = hints
        self.is_learning = True
        # The outside modules that names were taken from.
        self.modules: set[str] = set()
        self.all: list[Shape] = []
        self.root = Shape(self, "", ANY)
        self._classes: dict[str, Shape] = {}

    def of_class(self, name: str) -> "Shape":
        """All instances of a class share the shapes of their attributes."""
        if name not in self._classes:
            self._classes[name] = Shape(self, name, (Type("class", (name,)),))
        return self._classes[name]


class Shape:
    def __init__(self, knowledge: Knowledge, name: str, types: Types) -> None:
        self.knowledge = knowledge
        self.name = name
        self.number = len(knowledge.all)
        knowledge.all.append(self)
        self.hint = knowledge.hints.about(name)
        self.types = tuple(one for one in types if one != NONE) or (NONE,)
        self.is_optional = NONE in types
        self.is_undeclared = any(one.kind == "any" for one in types)
        self.class_name: str | None = next((one.parts[0] for one in types if one.kind in ("class", "type")), None)
        self.children: dict[str, Shape] = {}
        self.uses: set[str] = set()
        self.attributes: set[str] = set()
        self.keys: list[object] = []
        self.width = self.hint.width
        self.mock_class: type | None = None
        self._inferred: Types | None = None

    def child(self, label: str, name: str, types: Types = ANY) -> "Shape":
        child = self.children.get(label)
        if child is None:
            child = self.children[label] = Shape(self.knowledge, name, types)
        return child

    def attribute(self, name: str) -> "Shape":
        child = self.children.get(f".{name}")
        if child is None:
            declared = self.knowledge.declared
            member = declared.members(self.class_name).get(name, {}) if self.class_name else {}
            is_enum = self.class_name and any(
                base.endswith(("Enum", "Flag")) for base in declared.lineage(self.class_name)
            )
            # On the class itself an attribute may be something else, such as a column to build a query from.
            is_plain = self.types[0].kind != "type" or "returns" in member
            types = declared.of_declaration(member) if is_plain and not is_enum else ANY
            child = self.child(f".{name}", name, types)
        return child

    def result(self) -> "Shape":
        [first, *_] = self.types
        if first.kind == "type":
            return self.child("()", f"{self.name}()", (Type("class", first.parts),))
        return self.child("()", f"{self.name}()", first.parts[0] if first.kind == "callable" and first.parts else ANY)

    def learn(self, facts: set[str], fact: str) -> None:
        """Each new fact may change what a value is or does, so the run that finds one is done again."""
        if fact in facts or not self.knowledge.is_learning:
            return
        facts.add(fact)
        self.reconsider()

    def reconsider(self) -> None:
        self._inferred = None
        World.now.has_learned |= self.knowledge.is_learning

    def inferred(self) -> Types:
        if self._inferred is None:
            checked = [one for node in self.hint.checked for one in self.knowledge.declared.of_annotation(node)]
            used = self._by_use()
            builtin = [one for one in checked if one.kind != "class" and one.kind not in [kind.kind for kind in used]]
            self._inferred = (*used, *used, *dict.fromkeys(builtin)) if self.is_undeclared else used
        return self._inferred

    def _by_use(self) -> Types:
        uses, attributes = self.uses, self.attributes
        if uses == {"await"} and not attributes:
            return (Type("awaitable"),)
        if uses & {"call", "enter", "await"}:
            return (OBJECT,)
        if attributes:
            return (self._by_attributes(),)
        compared = sorted(self.hint.compared) if self.is_undeclared and not self.hint.named else []
        kinds = [kind for kind in compared if uses <= ALLOWED.get(kind, {"truth", "scalar"})]
        if "float" in kinds or (kinds and "fraction" not in uses):
            # A name may mean other things elsewhere. Until a use bears the hint out, some values stay stand-ins.
            return tuple(map(Type, kinds)) if uses - {"truth"} else (*map(Type, kinds * 3), OBJECT)
        for use, names in KINDS_BY_USE.items():
            if use in uses and (kinds := [kind for kind in names.split() if uses <= ALLOWED[kind]]):
                return tuple(map(Type, kinds))
        return (OBJECT, OBJECT, Type("bool")) if "truth" in uses and self.is_undeclared else (OBJECT,)

    def _by_attributes(self) -> Type:
        called = {name for name in self.attributes if "call" in self.attribute(name).uses}
        if any("await" in self.attribute(name).result().uses for name in called):
            return OBJECT
        for kind, (real, telling, _) in CANDIDATES.items():
            fits = all(
                hasattr(real, name) and callable(getattr(real, name)) == (name in called) for name in self.attributes
            )
            is_shown = called & set(telling.split()) or self.uses - {"truth", "scalar", "order"}
            if fits and is_shown and self.uses <= ALLOWED[kind]:
                return Type(kind)
        return OBJECT
