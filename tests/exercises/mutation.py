"""Change a worked solution in one place: to spoil it, or to say the same in another way."""

import ast
import re
from copy import deepcopy

OPERATORS = ["+", "-", "*", "/", "@", "**"]
COMPARISONS = [">", ">=", "<", "==", "!="]
FUNCTIONS = {
    "sum": ["mean", "max", "prod"],
    "prod": ["fsum"],
    "log": ["log2", "log1p"],
    "count": ["index", "__contains__"],
    "sum_over": ["product_over"],
    "product_over": ["sum_over"],
}
# Guards against 0 / 0 that cover too little, or too much.
GUARDS = [
    "({0}).sum(axis=1, keepdims=True) > 0",
    "({0}).sum(axis=0, keepdims=True) > 0",
    "({0}).sum() > 0",
    "({0}) > 0.001",
    "({0}) > 0.05",
    "(({0}) > 0) & (({0}) < 10)",
]


def changed(source, change, lines):
    """`source` with one node in `lines` replaced by each text that `change(node)` gives."""
    tree, found = ast.parse(source), {}
    for position, node in enumerate(ast.walk(tree)):
        if getattr(node, "lineno", 0) in lines and not isinstance(
            getattr(node, "ctx", 0), ast.Store
        ):
            for text in change(node):
                found[_replaced(tree, position, text)] = None
    return [text for text in found if text != ast.unparse(tree)]


def _replaced(tree, position, text):
    tree = deepcopy(tree)
    old = list(ast.walk(tree))[position]
    new = ast.parse(text).body[0]

    class Replace(ast.NodeTransformer):
        def visit(self, node):
            if node is old:
                return new if isinstance(old, ast.stmt) else new.value
            return self.generic_visit(node)

    return ast.unparse(Replace().visit(tree))


def _call(function, arguments):
    return f"{function}({', '.join(arguments)})"


def mutants(node, families):
    """Operators, axes, indices, names and guards. A name becomes another of its family."""
    text = ast.unparse(node)
    match node:
        case ast.BinOp():
            left, right = (f"({ast.unparse(side)})" for side in (node.left, node.right))
            yield from (left, right, ast.unparse(ast.BinOp(node.right, node.op, node.left)))
            yield from (f"{left} {sign} {right}" for sign in OPERATORS)
            if isinstance(node.op, ast.Div):
                yield from (f"{left} / ({right} + 0.001)", f"{left} // {right}")
        case ast.UnaryOp():
            yield ast.unparse(node.operand)
        case ast.Compare():
            left, right = ast.unparse(node.left), ast.unparse(node.comparators[0])
            yield from (f"{left} {sign} {right}" for sign in COMPARISONS)
            yield from (guard.format(left) for guard in GUARDS)
        case ast.Constant(value=bool(value)):
            yield str(not value)
        case ast.Constant(value=int(value)):
            yield from map(str, (value + 1, value - 1, value // 10, 2, -1, None))
        case ast.Constant(value=str(value)):  # a fraction, or einsum's indices
            for at in re.finditer("[ijk1-5]", value):
                others = "ijk" if at[0].isalpha() else "17"
                yield from (repr(value[: at.start()] + c + value[at.end() :]) for c in others)
        case ast.Name():
            yield from (name for family in families if node.id in family for name in family)
            yield from FUNCTIONS.get(node.id, [])
        case ast.Attribute():
            yield ast.unparse(node.value)
            yield from (f"({ast.unparse(node.value)}).{f}" for f in FUNCTIONS.get(node.attr, []))
        case ast.Subscript():
            yield ast.unparse(node.value)
        case ast.Tuple() | ast.List() if not any(isinstance(e, ast.Slice) for e in node.elts):
            yield ast.unparse(type(node)(node.elts[::-1], node.ctx))
            yield ast.unparse(type(node)(node.elts[1:], node.ctx))
        case ast.Call():
            given = [ast.unparse(argument) for argument in (*node.args, *node.keywords)]
            function = ast.unparse(node.func)
            yield from (_call(function, given[:n] + given[n + 1 :]) for n in range(len(given)))
            yield from given[: len(node.args)]
        case ast.Assign() | ast.AugAssign():
            yield "pass"
            yield re.sub(r"^(\w+) = \1 (.) ", r"\1 \2= ", text)
    if isinstance(node, ast.Name | ast.Call | ast.BinOp):
        yield from (f"({text}).T", f"np.round({text}, 2)") if "np" in families[0] else ()


def idioms(node):
    """Other ways to write the same array."""
    text = ast.unparse(node)
    match node:
        case ast.BinOp(op=ast.MatMult()):
            a, b = ast.unparse(node.left), ast.unparse(node.right)
            yield from (f"np.dot({a}, {b})", f"np.tensordot({a}, {b}, 1)")
            yield from (
                f"np.inner({a}, ({b}).T)",
                f"(sparse.csr_array(np.atleast_2d({a})) @ ({b}))",
            )
        case ast.BinOp(op=ast.Div(), right=ast.Call(func=ast.Attribute(attr="where"))):
            a, b = ast.unparse(node.left), ast.unparse(node.right.args[1])
            yield from (f"({a}) / (({b}) + {tiny})" for tiny in (1e-8, 1e-12, 1e-300))
            yield f"({a}) / np.clip({b}, 1e-10, None)"
            yield f"({a}) / (({b}) + (({b}) == 0))"
            yield f"np.nan_to_num(({a}) / ({b}))"
            yield f"np.ma.divide({a}, {b}).filled(0)"
            yield f"np.divide({a}, {b}, out=0.0 * ({a}), where=({b}) != 0)"
        case ast.BinOp(op=ast.Div()):
            yield f"({ast.unparse(node.left)}) * (1 / ({ast.unparse(node.right)}))"
        case ast.BinOp(op=ast.Mult() | ast.Add()):
            yield ast.unparse(ast.BinOp(node.right, node.op, node.left))
        case ast.BinOp(op=ast.Pow()):
            yield f"np.float_power({ast.unparse(node.left)}, {ast.unparse(node.right)})"
        case ast.Attribute(attr="T"):
            yield f"np.swapaxes({ast.unparse(node.value)}, 0, 1)"
        case ast.Call(func=ast.Attribute(attr="sum")) if not text.startswith("np."):
            given = [ast.unparse(part) for part in (node.func.value, *node.keywords)]
            yield from (_call(function, given) for function in ("np.sum", "np.nansum"))
        case ast.Call(func=ast.Attribute(attr="log")):
            argument = ast.unparse(node.args[0])
            yield from (f"np.log(({argument}) + 1e-12)", f"np.log2({argument}) * np.log(2)")
        case ast.Return():
            results = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
            for form in ("np.array({}).tolist()", "np.float32({})", "as_pandas({})"):
                yield "return " + ", ".join(form.format(ast.unparse(r)) for r in results)


def algebra(node):
    """Other ways to write the same formula, unsimplified and marginalised ones among them."""
    text = ast.unparse(node)
    match node:
        case ast.Assign(value=ast.BinOp() | ast.Call() | ast.Subscript()):
            name, formula = ast.unparse(node.targets[0]), ast.unparse(node.value)
            for function in ("sp.expand", "sp.together", "s.primed", "s.sift", "s.simplify_sums"):
                yield f"{name} = {function}({formula})"
            yield f"{name} = ({formula}) * sum_over(s.p_wz[i2, k2], i2, k2) / s.K"
            yield f"{name} = ({formula}) + s.rho[j] * (1 - sum_over(s.q[i, j, k2], k2))"
            yield f"{name} = 0.5 * ({formula}) + ({formula}) / 2"
        case ast.Call(func=ast.Name(id="sum_over"), args=[term, *indices]):
            given = [ast.unparse(index) for index in indices]
            yield _call("sum_over", [ast.unparse(term), *given[::-1]])
            yield f"sum_over(2 * ({ast.unparse(term)}), {', '.join(given)}) / 2"
        case ast.Call(func=ast.Name(id="log")):
            yield from (
                f"sp.expand_log({text}, force=True)",
                f"-log(1 / ({ast.unparse(node.args[0])}))",
            )
        case ast.Subscript() if text == "n[i, j]":
            yield "sum_over(n[i, j] * s.posterior[i, j, k2], k2)"
        case ast.Subscript() if text == "n_d[j]":
            yield "sum_over(n[i2, j], i2)"
