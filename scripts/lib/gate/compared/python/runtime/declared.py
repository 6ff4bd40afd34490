"""Reads annotations into types. Nothing in them is evaluated."""

import ast
from typing import Any, NamedTuple

from hints import last_name

type Declaration = dict[str, Any]


class Type(NamedTuple):
    kind: str
    # For a container, the types of each part. For a class, a literal or a constant, its name or value.
    parts: tuple[Any, ...] = ()


type Types = tuple[Type, ...]

ANY: Types = (Type("any"),)
NONE = Type("none")

KINDS = {
    name: kind
    for kind, names in {
        "str": "str AnyStr LiteralString",
        "int": "int",
        "float": "float",
        "bool": "bool",
        "bytes": "bytes",
        "datetime": "datetime",
        "date": "date",
        "timedelta": "timedelta",
        "decimal": "Decimal",
        "uuid": "UUID",
        "path": "Path PurePath PurePosixPath PathLike",
        "list": "list List MutableSequence",
        "deque": "deque Deque",
        "sequence": "Sequence Collection",
        "iterable": "Iterable",
        "iterator": "Iterator Generator",
        "set": "set Set AbstractSet MutableSet",
        "frozenset": "frozenset FrozenSet",
        "tuple": "tuple Tuple",
        "dict": "dict Dict Mapping MutableMapping",
        "callable": "Callable",
        "awaitable": "Awaitable Coroutine",
        "any": "Any object",
    }.items()
    for name in names.split()
}
TRANSPARENT = ("Annotated", "Final", "ClassVar", "Mapped", "Required", "NotRequired", "ReadOnly")
LITERAL_KINDS = {ast.List: "list", ast.ListComp: "list", ast.Dict: "dict", ast.Set: "set", ast.JoinedStr: "str"}


def parse(code: str) -> ast.expr | None:
    try:
        return ast.parse(f"({code})", mode="eval").body
    except SyntaxError, ValueError:
        return None


class Declared:
    def __init__(self, declarations: dict[str, Declaration]) -> None:
        self.declarations = declarations

    def lineage(self, name: str) -> list[str]:
        """A class and its bases, as far as they are known."""
        names = [name]
        for one in names:
            bases = [
                base.partition("[")[0].rpartition(".")[2] for base in self.declarations.get(one, {}).get("bases", ())
            ]
            names += [base for base in bases if base not in names]
        return names

    def members(self, name: str) -> dict[str, Declaration]:
        found: dict[str, Declaration] = {}
        for one in reversed(self.lineage(name)):
            found |= self.declarations.get(one, {}).get("members", {})
        return found

    def is_class(self, name: str) -> bool:
        return "bases" in self.declarations.get(name, ())

    def of_name(self, name: str) -> Types:
        if self.is_class(name):
            return (Type("type", (name,)),)
        return self.of_declaration(self.declarations.get(name, {}))

    def of_declaration(self, declaration: Declaration) -> Types:
        if "returns" in declaration:
            result = self.of_code(declaration["returns"])
            return (Type("callable", ((Type("awaitable", (result,)),) if declaration["isAsync"] else result,)),)
        values = [self._of_value(parse(code)) for code in declaration.get("values", ())]
        if declaration.get("annotation"):
            types = self.of_code(declaration["annotation"])
            return (*types, NONE) if NONE in values and NONE not in types else types
        known = [value for value in dict.fromkeys(values) if value != NONE and value.kind != "any"]
        return (*(known or ANY), *([NONE] if NONE in values else []))

    def of_code(self, code: str) -> Types:
        return self.of_annotation(parse(code)) if code else ANY

    def of_annotation(self, node: ast.expr | None, depth: int = 0) -> Types:
        if depth > 8:
            return ANY
        match node:
            case ast.Constant(None):
                return (NONE,)
            case ast.Constant(str() as code):
                return self.of_annotation(parse(code), depth + 1)
            case ast.BinOp(left, ast.BitOr(), right):
                return self._union([left, right], depth)
            case ast.Tuple(parts):
                return self._union(parts, depth)
            case ast.Subscript(generic, inner):
                return self._of_generic(
                    last_name(generic), inner.elts if isinstance(inner, ast.Tuple) else [inner], depth
                )
            case ast.Name() | ast.Attribute():
                return self._of_generic(last_name(node), [], depth)
        return ANY

    def _union(self, parts: list[ast.expr], depth: int) -> Types:
        return tuple(one for part in parts for one in self.of_annotation(part, depth + 1)) or ANY

    def _of_generic(self, name: str, parts: list[ast.expr], depth: int) -> Types:
        if self.is_class(name):
            return (Type("class", (name,)),)
        if alias := self.declarations.get(name, {}).get("values"):
            return self.of_annotation(parse(alias[0]), depth + 1)
        if name in ("Optional", "Union"):
            return self._union(parts, depth) + ((NONE,) if name == "Optional" else ())
        if name in TRANSPARENT:
            return self._union(parts[:1], depth)
        if name == "Literal":
            return tuple(Type("literal", (part.value,)) for part in parts if isinstance(part, ast.Constant)) or ANY
        kind = KINDS.get(name)
        if kind is None:
            return (Type("class", (name,)),)
        if kind == "tuple" and (not parts or isinstance(parts[-1], ast.Constant) and parts[-1].value is ...):
            kind, parts = "long tuple", parts[:1]
        parts = parts[-1:] if kind in ("callable", "awaitable") else parts
        return (Type(kind, tuple(self.of_annotation(part, depth + 1) for part in parts)),)

    def _of_value(self, node: ast.expr | None) -> Type:
        match node:
            case ast.Constant(None):
                return NONE
            case ast.Constant(value) if type(value).__name__ in KINDS:
                return Type(type(value).__name__)
            case ast.Call(function, arguments):
                name = last_name(function)
                if name == "defaultdict" and arguments and last_name(arguments[0]) in ("list", "set", "int", "dict"):
                    return Type("defaultdict", (ANY, self.of_annotation(arguments[0])))
                returns = self.declarations.get(name, {}).get("returns", "")
                is_type = name in KINDS or self.is_class(name)
                return (self._of_generic(name, [], 0) if is_type else self.of_code(returns))[0]
        return Type(LITERAL_KINDS.get(type(node), "any"))
