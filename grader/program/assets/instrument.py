"""instrument.py SCRIPT RUNTIME SITES: rewrites a Python script so that it records a trace.

The script gets the runtime in front of it, and a call to the runtime at each site. The sites are
listed in SITES; trace_file.h has the format.
"""

import ast
import sys
from typing import Any

OPERATORS = [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn]
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
EFFECTS = (ast.Call, ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def does_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, (ast.Global, ast.Nonlocal))


def is_compiled_by_numba(node: ast.AST) -> bool:
    decorators = " ".join(map(ast.unparse, getattr(node, "decorator_list", [])))
    return "jit" in decorators or ".export(" in decorators


class Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites: "list[list[object]]" = []

    def site(self, kind: str, *lines: int) -> ast.expr:
        self.sites.append([kind, *lines])
        return ast.Constant(len(self.sites) - 1)

    def enter(self) -> ast.expr:
        """A call that counts a new block and gives None."""
        return call("_grader_enter", self.site("block"))

    def counted(self, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [self.enter(), value])

    def forked(self, test: ast.expr) -> ast.expr:
        """Records which way each part of a condition goes, unless no input could change that."""
        if isinstance(test, ast.BoolOp):
            test.values = list(map(self.forked, test.values))
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            test.operand = self.forked(test.operand)
        elif any(isinstance(part, ast.Name) and part.id != "__name__" for part in ast.walk(test)):
            return call("_grader_fork", self.site("fork", test.lineno), test)
        return test

    def blocks(self, statements: "list[ast.stmt]") -> "list[ast.stmt]":
        """A block starts the list, and follows each statement that control may leave."""
        result: "list[ast.stmt]" = []
        block = None
        for statement in statements:
            if block is None:
                result.append(ast.Expr(self.enter()))
                block = self.sites[-1]
            if not does_nothing(statement):
                block.append(statement.lineno)
            result.append(self.visit(statement))
            nests = hasattr(statement, "body") or hasattr(statement, "cases")
            calls = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
            if (nests and not isinstance(statement, DEFINITIONS)) or calls:
                block = None
        return result

    def generic_visit(self, node: Any) -> Any:
        if is_compiled_by_numba(node):
            return node
        if isinstance(node, (ast.If, ast.IfExp, ast.While)):
            node.test = self.forked(node.test)
        elif isinstance(node, ast.comprehension):
            node.ifs = list(map(self.forked, node.ifs))
        bodies = {name: value for name, value in ast.iter_fields(node)
                  if isinstance(value, list) and value and isinstance(value[0], ast.stmt)}
        for name in bodies:
            setattr(node, name, [])
        super().generic_visit(node)
        for name, statements in bodies.items():
            setattr(node, name, self.blocks(statements))
        if isinstance(node, ast.If) and not node.orelse:
            node.orelse = [ast.Expr(self.enter())]
        elif isinstance(node, ast.IfExp):
            node.body, node.orelse = self.counted(node.body), self.counted(node.orelse)
        elif isinstance(node, ast.BoolOp):
            node.values[1:] = map(self.counted, node.values[1:])
        elif isinstance(node, ast.Lambda):
            node.body = self.counted(node.body)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, ast.UnaryOp(ast.Not(), self.enter()))
        return node

    def compare(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.expr:
        if type(operator) not in OPERATORS:
            return ast.Compare(left, [operator], [right])
        site = self.site("order" if isinstance(operator, ORDERINGS) else "equality")
        return call("_grader_compare", site, ast.Constant(OPERATORS.index(type(operator))),
                    left, right)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        # Splitting a chain evaluates its middle operands twice.
        splits = not any(isinstance(part, EFFECTS)
                         for middle in node.comparators[:-1] for part in ast.walk(middle))
        self.generic_visit(node)
        if not splits:
            return node
        links = list(map(self.compare, [node.left, *node.comparators], node.ops, node.comparators))
        return links[0] if len(links) == 1 else ast.BoolOp(ast.And(), links)


def instrument(script: str, runtime: str, sites: str) -> None:
    with open(script, "rb") as file:
        module = ast.parse(file.read())
    futures = [each for each in module.body
               if isinstance(each, ast.ImportFrom) and each.module == "__future__"]
    module.body = [each for each in module.body if each not in futures]
    instrumenter = Instrumenter()
    instrumenter.visit(module)
    with open(runtime, "rb") as file:
        start = ast.parse(file.read() + b"_grader_start(%d)" % len(instrumenter.sites))
    module.body = [*futures, *start.body, *module.body]
    text = ast.unparse(ast.fix_missing_locations(module))
    compile(text, script, "exec")
    with open(script, "w", encoding="utf-8") as file:
        file.write(text)
    with open(sites, "w") as file:
        file.writelines(" ".join(map(str, site)) + "\n" for site in instrumenter.sites)


if __name__ == "__main__":
    sys.setrecursionlimit(5000)
    instrument(*sys.argv[1:])
