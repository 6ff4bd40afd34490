"""Reads a JSON list of programs, and prints for each a pair: itself, and itself after hasty refactorings.

No refactoring checks that it may be made. The argument is the seed.
"""

import ast
import copy
import json
import random
import sys

OPPOSITES = {ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Eq: ast.NotEq, ast.Is: ast.IsNot, ast.In: ast.NotIn}
OPPOSITES.update({second: first for first, second in OPPOSITES.items()})


def negated(test):
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return test.operand
    if isinstance(test, ast.Compare) and len(test.ops) == 1:
        return ast.Compare(test.left, [OPPOSITES[type(test.ops[0])]()], test.comparators)
    if isinstance(test, ast.BoolOp):
        return ast.BoolOp(ast.Or() if isinstance(test.op, ast.And) else ast.And(), list(map(negated, test.values)))
    return ast.UnaryOp(ast.Not(), test)


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def substituted(node, name, replace):
    class Substitution(ast.NodeTransformer):
        def visit_Name(self, found):
            return replace(found) if found.id == name else found

    return Substitution().visit(copy.deepcopy(node))


def of_if(node, rest):
    """Each of these gives what may replace a statement and the rest of its block."""
    first = node.body[0]
    yield "swap arms", [ast.If(negated(node.test), node.orelse or [ast.Pass()], node.body), *rest]
    if node.orelse:
        yield "flatten else", [changed(node, orelse=[]), *node.orelse, *rest]
    for jump in (ast.Return(None), ast.Continue()):
        yield "guard", [ast.If(negated(node.test), [*node.orelse, jump], []), *node.body, *rest]
    if isinstance(first, ast.If) and len(node.body) == 1:
        yield "merge ifs", [ast.If(ast.BoolOp(ast.And(), [node.test, first.test]), first.body, node.orelse), *rest]
    if isinstance(first, ast.Return):
        for value in (node.test, negated(node.test), ast.Call(ast.Name("bool"), [node.test], [])):
            yield "return the test", [ast.Return(value)]


def of_statement(node, rest):
    yield "remove", rest or [ast.Pass()]
    if isinstance(node, ast.If):
        yield from of_if(node, rest)
    value = getattr(node, "value", None)
    if isinstance(value, ast.IfExp):
        arms = [[changed(node, value=arm)] for arm in (value.body, value.orelse)]
        yield "expand ternary", [ast.If(value.test, *arms), *rest]
    if isinstance(node, (ast.If, ast.Try, ast.With)):
        yield "unwrap", [*node.body, *rest]
    if isinstance(node, (ast.Try, ast.For, ast.While)) and node.orelse:
        yield "flatten else", [changed(node, orelse=[]), *node.orelse, *rest]
    if isinstance(node, ast.FunctionDef):
        names = {found.id for found in ast.walk(node) if isinstance(getattr(found, "ctx", None), ast.Store) and isinstance(found, ast.Name)}
        for name in sorted(names):
            new_name = random.choice(["renamed", "renamed", "a", "x"])
            yield "rename", [substituted(node, name, lambda found: changed(found, id=new_name)), *rest]
    if not rest:
        return
    yield "swap", [rest[0], node, *rest[1:]]
    for block in ("body", "orelse"):
        if isinstance(node, (ast.If, ast.Try, ast.With, ast.For)) and hasattr(node, block):
            yield "move into block", [changed(node, **{block: getattr(node, block) + rest})]
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        yield "inline temporary", [substituted(rest[0], node.targets[0].id, lambda _: value), *rest[1:]]


def refactored(text):
    tree = ast.parse(text)
    blocks = [getattr(node, name, None) for node in ast.walk(tree) for name in ("body", "orelse", "finalbody")]
    choices = {}
    for block in (block for block in blocks if isinstance(block, list)):
        for index, node in enumerate(block):
            for kind, statements in of_statement(node, block[index + 1 :]):
                choices.setdefault(kind, []).append((block, index, statements))
    block, index, statements = random.choice(choices[random.choice(sorted(choices))])
    block[index:] = statements
    return ast.unparse(ast.fix_missing_locations(tree)) + "\n"


def pair_for(text):
    try:
        before = after = ast.unparse(ast.parse(text)) + "\n"
        for _ in range(random.choice([1, 1, 2])):
            after = refactored(after)
        for version in (before, after):
            compile(version, "program", "exec")
    except SyntaxError:
        return None
    return [before, after] if before != after else None


random.seed(sys.argv[1])
print(json.dumps([pair for pair in map(pair_for, json.load(sys.stdin)) if pair]))
