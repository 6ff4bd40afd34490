"""Prints small changes of behaviour inside the functions of the named ASCII files, as JSON.

It reads Python's own tree, so that it shares no mistake with the analysis that it tests.
"""

import ast
import itertools
import json
import sys

OPERATORS = {
    ast.Add: "-", ast.Sub: "+", ast.Mult: "//", ast.Lt: "<=", ast.LtE: "<", ast.Gt: ">=", ast.GtE: ">",
    ast.Eq: "is", ast.NotEq: "==", ast.Is: "==", ast.IsNot: "is", ast.In: "not in", ast.NotIn: "in",
    ast.And: "or", ast.Or: "and",
}  # fmt: skip


def show(node):
    return f"({ast.unparse(node)})"


def is_call(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)


def operator(node, function):
    if isinstance(node, ast.BinOp):
        old, operands = node.op, [node.left, node.right]
    elif isinstance(node, ast.BoolOp):
        old, operands = node.op, node.values
    elif isinstance(node, ast.Compare) and len(node.ops) == 1:
        old, operands = node.ops[0], [node.left, *node.comparators]
    else:
        return
    if type(old) in OPERATORS:
        yield [(node, f" {OPERATORS[type(old)]} ".join(map(show, operands)))]


def literal(node, function):
    if isinstance(node, (ast.Assign, ast.Expr)):
        return
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Constant) and isinstance(child.value, int):
            yield [(child, repr(not child.value if isinstance(child.value, bool) else child.value + 1))]


def condition(node, function):
    if isinstance(node, (ast.If, ast.IfExp, ast.While)):
        yield [(node.test, f"(not {show(node.test)})")]
        for operand in node.test.values if isinstance(node.test, ast.BoolOp) else []:
            yield [(node.test, show(operand))]


def order(node, function):
    body = node.body if isinstance(getattr(node, "body", None), list) else []
    pairs = [pair for pair in zip(body, body[1:]) if all(map(is_call, pair))]
    if isinstance(node, ast.Call):
        operands = node.args
    elif isinstance(node, ast.BoolOp):
        operands = node.values
    else:
        operands = []
    for first, second in pairs + list(zip(operands, operands[1:])):
        if ast.dump(first) != ast.dump(second):
            yield [(first, ast.unparse(second)), (second, ast.unparse(first))]


def name(node, function):
    for argument in node.args if isinstance(node, ast.Call) else []:
        for parameter in function.args.args if isinstance(argument, ast.Name) else []:
            if parameter.arg != argument.id:
                yield [(argument, parameter.arg)]


def is_switched_off(node):
    """No change under `if 0 and x:` changes behaviour."""
    test = node.test if isinstance(node, ast.If) else None
    return isinstance(test.values[0] if isinstance(test, ast.BoolOp) else test, ast.Constant)


def own_nodes(node):
    for child in ast.iter_child_nodes(node):
        # Before 3.12 the nodes in an f-string have no true positions.
        if not isinstance(child, (ast.FunctionDef, ast.JoinedStr)) and not is_switched_off(child):
            yield child
            yield from own_nodes(child)


def edits_of(text):
    starts = [0, *itertools.accumulate(len(line) + 1 for line in text.split("\n"))]
    functions = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef)]
    for function, breaker in itertools.product(functions, (operator, literal, condition, order, name)):
        for parts in itertools.chain(*(breaker(node, function) for node in own_nodes(function))):
            start = end = starts[parts[0][0].lineno - 1] + parts[0][0].col_offset
            written = ""
            for node, replacement in parts:
                written += text[end : starts[node.lineno - 1] + node.col_offset] + replacement
                end = starts[node.end_lineno - 1] + node.end_col_offset
            yield {"kind": breaker.__name__, "start": start, "end": end, "text": written}


print(json.dumps({path: list(edits_of(open(path, encoding="ascii").read())) for path in sys.argv[1:]}))
