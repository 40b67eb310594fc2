"""Read cells of code without running them."""

import ast
import re
import warnings
from collections.abc import Iterable

from IPython.core.inputtransformer2 import TransformerManager


def statements(source: str) -> list[ast.stmt]:
    """The statements of a cell, which may use magics. A cell that is not Python has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(TransformerManager().transform_cell(source)).body
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return []


def words(source: str) -> set[str]:
    return set(re.findall(r"\w+", source))


def names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    """The variables that are read (ast.Load) or assigned (ast.Store) anywhere in `node`."""
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def defined(statement: ast.stmt) -> set[str]:
    """The notebook's variables that a statement sets, or fills in by index."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    filled = [
        names(node.value, ast.Load)
        for node in ast.walk(statement)
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
    ]
    return names(statement, ast.Store).union(imports(statement), *filled)


def imports(statement: ast.stmt) -> dict[str, set[str]]:
    """For `from a.b import c as d`: {"d": {"a", "b", "c"}}."""
    return {
        alias.asname or alias.name.split(".")[0]: words(
            f"{getattr(node, 'module', '')} {alias.name}"
        )
        for node in ast.walk(statement)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }


def borrowed(cells: Iterable[str], answers: frozenset[str]) -> set[str]:
    """The attributes, and the imported or undefined names, on which `answers` depend."""
    needs: dict[str, set[str]] = {}  # a variable -> the variables and the ".attributes" it uses
    for statement in (statement for cell in cells for statement in statements(cell)):
        used = names(statement, ast.Load)
        if isinstance(statement, ast.FunctionDef):
            used -= names(statement, ast.Store) | {a.arg for a in statement.args.args}
        else:  # a name that is read before the notebook sets it has come from an `import *`
            used |= {f".{name}" for name in used - needs.keys() - names(statement, ast.Store)}
        # What those names stand for now still counts after the notebook has set them anew.
        used = used.union(*(needs.get(name, ()) for name in used))
        used |= {f".{n.attr}" for n in ast.walk(statement) if isinstance(n, ast.Attribute)}
        paths = imports(statement)
        for name in defined(statement):
            imported = paths.get(name) or set().union(*paths.values())
            needs[name] = used | {f".{word}" for word in imported}
    reached, latest = set[str](), set(answers)
    while latest:
        reached |= latest
        latest = {need for name in latest for need in needs.get(name, ())} - reached
    return {name.lstrip(".") for name in reached - needs.keys() - answers}
