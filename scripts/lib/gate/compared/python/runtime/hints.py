"""What the code's text says about the values that are worth trying, by the name that they go by."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator

import patterns

KEEPS_NAME = set("list set tuple sorted reversed iter loads".split())
DERIVES = set("len str int float abs round enumerate next min max sum".split())
KEEPS_RECEIVER = set(
    "lower upper casefold strip lstrip rstrip replace split rsplit splitlines items keys values copy decode".split()
)
TAKES_PART = set(
    """startswith endswith split rsplit partition rpartition strip lstrip rstrip replace find rfind count index
    removeprefix removesuffix""".split()
)
MATCHES = set("match search fullmatch findall finditer sub subn split".split())
SAMPLES: dict[str, list[object]] = {
    "int": ["7", "0", "-3", "12", " 4 "],
    "float": ["1.5", "0", "-2", "7"],
    "Decimal": ["1.50", "0", "-2"],
    "UUID": ["12345678-1234-5678-1234-567812345678"],
    "fromisoformat": ["2024-03-10", "2024-03-10T08:30:00", "2023-12-31T23:59:59Z", "2024-03-11T01:00:00+02:00"],
    "strptime": ["2024-03-10", "2024-03-10 08:30:00"],
    "splitlines": ["\n"],
    "urlparse": ["https://a.test/b/c?d=1", "http://a.test:80"],
}


class Hint:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self.numbers: list[float] = []
        # Constants that have a name and no known value, such as the members of an imported enum.
        self.named: list[str] = []
        # The types that it is compared with, and those that `isinstance` asks about.
        self.compared: set[str] = set()
        self.checked: list[ast.expr] = []
        self.is_tested = False
        self.is_json = False
        self.width = 0

    def take(self, other: "Hint", *, is_same_value: bool) -> None:
        self.texts += [text for text in other.texts if text not in self.texts]
        self.numbers += [number for number in other.numbers if number not in self.numbers]
        self.is_json |= other.is_json
        if is_same_value:
            self.named += other.named
            self.compared |= other.compared
            self.checked += other.checked
            self.is_tested |= other.is_tested
            self.width = max(self.width, other.width)


def stem_of(name: str) -> str:
    return name.rstrip("[]()~")


def text_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def last_name(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.Name):
        return node.id
    return ""


def names_of(node: ast.AST | None) -> list[str]:
    """
    The last steps of the access paths that a value may come from.

    An element of `x` is `x[]`, its result is `x()`, and what is derived from it, such as its length, is `x~`.
    """
    match node:
        case ast.Name() | ast.Attribute():
            return [last_name(node)]
        case ast.Subscript(value, ast.Slice()) | ast.Await(value) | ast.NamedExpr(_, value) | ast.UnaryOp(_, value):
            return names_of(value)
        case ast.Subscript(value, index):
            return [key] if (key := text_of(index)) else [f"{name}[]" for name in names_of(value)]
        case ast.BoolOp(_, parts) | ast.Tuple(parts):
            return [name for part in parts for name in names_of(part)]
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return names_of(left) + names_of(right)
        case ast.ListComp(_, [first, *_]) | ast.GeneratorExp(_, [first, *_]):
            return names_of(first.iter)
        case ast.Call(function, arguments):
            return names_of_call(function, arguments)
    return []


def names_of_call(function: ast.expr, arguments: list[ast.expr]) -> list[str]:
    name = last_name(function)
    receiver = names_of(function.value) if isinstance(function, ast.Attribute) else []
    if name in ("get", "pop", "getenv", "getattr", "setdefault"):
        key = next(filter(None, map(text_of, arguments[:2] if name == "getattr" else arguments[:1])), None)
        return [key] if key else [f"{name}()", *(f"{owner}[]" for owner in receiver)]
    if name in KEEPS_NAME and arguments:
        return names_of(arguments[0])
    if name in DERIVES and arguments:
        return [f"{source.rstrip('~')}~" for source in names_of(arguments[0])]
    return receiver if name in KEEPS_RECEIVER else [f"{name}()"]


class Hints:
    def __init__(self, modules: Iterable[ast.Module]) -> None:
        self.texts: list[str] = []
        self.numbers: list[float] = []
        self.keys: set[str] = set()
        # The attributes that `hasattr` or `getattr` asks for, and those that `super()` is asked for.
        self.probed: set[str] = set()
        self.inherited: set[str] = set()
        self._own: defaultdict[str, Hint] = defaultdict(Hint)
        # For each name, the variables that its value goes into.
        self._flows: defaultdict[str, set[str]] = defaultdict(set)
        self._merged: dict[str, Hint] = {}
        nodes = [node for module in modules for node in ast.walk(module)]
        self._constants = {
            last_name(target): node.value
            for node in nodes
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
            for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
            if last_name(target).isupper() or isinstance(node.value, ast.Constant | ast.Tuple | ast.List | ast.Set)
        }
        self._functions = {
            node.name: node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        }
        for node in nodes:
            self._read(node)
        self.texts = list(dict.fromkeys(self.texts + [text for hint in self._own.values() for text in hint.texts]))
        self.numbers = list(dict.fromkeys(self.numbers))

    def about(self, name: str) -> Hint:
        if name not in self._merged:
            hint = self._merged[name] = Hint()
            same = self.holders(name)
            relatives = [name.replace("[]", ""), f"{name}[]", *(f"{holder}~" for holder in same)]
            related = [holder for relative in relatives for holder in self.holders(relative)]
            for names, is_same_value in ((same, True), (related, False)):
                for holder in names:
                    if holder in self._own:
                        hint.take(self._own[holder], is_same_value=is_same_value)
        return self._merged[name]

    def holders(self, name: str) -> list[str]:
        """A name, and the variables that come to hold its value."""
        found = [name]
        for holder in found:
            next_ones = set(self._flows.get(holder, ()))
            if holder.endswith("[]"):
                next_ones.update(f"{owner}[]" for owner in self._flows.get(holder[:-2], ()))
            found += sorted(next_ones.difference(found)) if len(found) < 40 else []
        return found

    def sources_of(self, names: Iterable[str]) -> set[str]:
        """Some names, and those whose values flow into them."""
        wanted = set(names)
        return wanted | {stem_of(name) for name in self._flows if wanted.intersection(self.holders(name))}

    def _literals(self, node: ast.AST | None, depth: int = 0) -> Iterator[object]:
        match node:
            case ast.Constant(value):
                yield value
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
                yield -value
            case ast.BinOp(ast.Constant(int() as left), ast.Mult(), ast.Constant(int() as right)):
                yield left * right
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts) | ast.Dict(parts):
                for part in parts:
                    yield from self._literals(part, depth)
            case ast.Call(function, [first, *_]) if last_name(function) in ("frozenset", "set", "compile"):
                yield from self._literals(first, depth)
            case ast.Name() | ast.Attribute() if depth < 3 and last_name(node) in self._constants:
                yield from self._literals(self._constants[last_name(node)], depth + 1)

    def _suggest(self, subject: ast.AST, values: Iterable[object], *, is_compared: bool = False) -> None:
        values = list(values)
        for name in names_of(subject):
            hint = self._own[name]
            for value in values:
                if isinstance(value, str):
                    hint.texts.append(value)
                elif isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e15:
                    hint.numbers.append(value)
                hint.is_tested |= value is None
                if is_compared and type(value) in (str, int, float, bool):
                    hint.compared.add(type(value).__name__)

    def _compare(self, subject: ast.expr, other: ast.expr, *, is_whole: bool) -> None:
        self._suggest(subject, self._literals(other), is_compared=is_whole)
        for part in other.elts if isinstance(other, ast.Tuple | ast.List | ast.Set) else [other]:
            if is_whole and isinstance(part, ast.Attribute) and part.attr.isupper():
                for name in names_of(subject):
                    self._own[name].named.append(ast.unparse(part))

    def _test(self, node: ast.expr) -> None:
        if not isinstance(node, ast.Compare):
            for name in names_of(node):
                self._own[name].is_tested = True

    def _flow(self, value: ast.AST | None, target: ast.AST, suffix: str = "") -> None:
        if isinstance(target, ast.Tuple):
            for part in target.elts:
                self._flow(value, part, f"{suffix}[]")
            return
        for name in names_of(value):
            self._flows[name + suffix].update(names_of(target))

    def _read(self, node: ast.AST) -> None:
        match node:
            case ast.Constant(str() as text) if len(text) <= 24:
                self.texts.append(text)
            case ast.Constant(int() | float() as number) if not isinstance(number, bool) and abs(number) < 1e15:
                self.numbers.append(number)
            case ast.Compare(left, operators, others):
                for first, operator, second in zip([left, *others], operators, others):
                    is_member = isinstance(operator, ast.In | ast.NotIn)
                    self._compare(first, second, is_whole=not (is_member and text_of(second)))
                    self._compare(second, first, is_whole=not is_member)
                    if is_member and (key := text_of(first)):
                        self.keys.add(key)
            case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test) | ast.UnaryOp(ast.Not(), test):
                self._test(test)
            case ast.BoolOp(_, parts):
                self._test(parts[0])
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, value) | ast.NamedExpr(target, value):
                self._flow(value, target)
            case ast.For(target, items) | ast.AsyncFor(target, items) | ast.comprehension(target, items):
                self._flow(items, target, "[]")
                self._suggest(target, self._literals(items))
                for test in getattr(node, "ifs", ()):
                    self._test(test)
            case ast.ExceptHandler(name=str() as name):
                self._flows["error"].add(name)
            case ast.Match(subject, cases):
                for pattern in (part for case in cases for part in ast.walk(case.pattern)):
                    if isinstance(pattern, ast.MatchValue):
                        self._compare(subject, pattern.value, is_whole=True)
            case ast.BinOp(left, ast.FloorDiv() | ast.Mod(), right):
                self._suggest(left, self._literals(right))
            case ast.Subscript():
                self._read_subscript(node)
            case ast.Call():
                self._read_call(node)

    def _read_subscript(self, node: ast.Subscript) -> None:
        match node.slice:
            case ast.Constant(str() as key):
                self.keys.add(key)
            case ast.Constant(int() as index) if index < 40:
                for name in names_of(node.value):
                    self._own[name].width = max(self._own[name].width, index + 1)
            case ast.Slice(lower, upper):
                self._suggest(node.value, [value for end in (lower, upper) if end for value in self._literals(end)])
            case index:
                self._suggest(index, self._literals(node.value))

    def _read_call(self, node: ast.Call) -> None:
        name, arguments = last_name(node.func), node.args
        receiver = node.func.value if isinstance(node.func, ast.Attribute) else None
        if receiver and isinstance(receiver, ast.Call) and last_name(receiver.func) == "super":
            self.inherited.add(name)
        if function := self._functions.get(name):
            parameters = [parameter.arg for parameter in function.args.args if parameter.arg not in ("self", "cls")]
            for parameter, value in [*zip(parameters, arguments), *((word.arg, word.value) for word in node.keywords)]:
                self._flow(value, ast.Name(parameter or ""))
                self._suggest(ast.Name(parameter or ""), self._literals(value))
        if name in SAMPLES and (subject := arguments[0] if arguments else receiver):
            self._suggest(subject, SAMPLES[name])
        if not arguments:
            return
        first = arguments[0]
        if name in ("loads", "load"):
            for holder in names_of(first) if name == "loads" else ["read()"]:
                self._own[holder].is_json = True
        elif name == "isinstance" and len(arguments) == 2:
            for holder in names_of(first):
                self._own[holder].checked.append(arguments[1])
        elif name in ("hasattr", "getattr") and len(arguments) == 2 + (name == "getattr"):
            self.probed.update(value for value in self._literals(arguments[1]) if isinstance(value, str))
        elif name in ("min", "max"):
            for argument in arguments:
                self._suggest(argument, [value for other in arguments for value in self._literals(other)])
        elif receiver and name in ("get", "pop", "setdefault"):
            self.keys.update(filter(None, [text_of(first)]))
            self._suggest(first, self._literals(receiver))
            self._suggest(node, self._literals(arguments[-1]) if arguments[1:] else [], is_compared=True)
        if receiver and name in MATCHES:
            source = first if last_name(receiver) == "re" else receiver
            subject = arguments[min(len(arguments) - 1, (source is first) + name.startswith("sub"))]
            for pattern in self._literals(source):
                self._suggest(subject, patterns.samples(pattern) if isinstance(pattern, str) else [])
        if receiver and name in TAKES_PART:
            self._suggest(receiver, self._literals(first))
