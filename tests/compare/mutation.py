"""Making many slightly wrong copies of a function, each with one small change to its source."""

import ast
import copy
import inspect

COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
OTHER_OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult, ast.BitOr],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.BitOr: [ast.BitXor, ast.BitAnd, ast.Add],
    ast.BitAnd: [ast.BitOr, ast.BitXor],
    ast.LShift: [ast.Add, ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.In: [ast.NotIn],
    **{one: [other for other in COMPARISONS if other is not one] for one in COMPARISONS},
}
EASILY_CONFUSED = [
    {"r", "c"},
    {"x", "y"},
    {"any", "all"},
    {"down", "right"},
    {"row", "column"},
    {"rows", "columns", "boxes"},
    {"X", "O"},
    {"p", "B", "."},
]


def confused_with(word):
    return [other for words in EASILY_CONFUSED if word in words for other in sorted(words - {word})]


def replacements(node):
    """What a programmer might have written in place of this node."""
    yield from (operator() for operator in OTHER_OPERATORS.get(type(node), []))
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value - 1), ast.Constant(value + 1))
        case ast.Constant(value=str(value)):
            yield from map(ast.Constant, confused_with(value))
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (ast.Name(other, ast.Load()) for other in confused_with(name))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BoolOp(op=operator, values=values):
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield ast.BoolOp(operator, rest) if len(rest) > 1 else rest[0]
        case ast.Continue():
            yield from (ast.Break(), ast.Pass())
        case ast.Break():
            yield ast.Continue()
        case ast.AugAssign(target=target, value=value):
            yield from (ast.Pass(), ast.Assign([target], value))
        case ast.Expr() | ast.If():
            yield ast.Pass()
        case ast.For():
            stops_early = copy.deepcopy(node)
            stops_early.body.append(ast.Break())
            yield stops_early


def changed_trees(node):
    """Copies of a tree in which one node has been replaced."""
    yield from replacements(node)
    for name, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        for at, child in enumerate(children):
            for new_child in changed_trees(child) if isinstance(child, ast.AST) else ():
                changed = copy.copy(node)
                new_children = [*children[:at], new_child, *children[at + 1 :]]
                setattr(changed, name, new_children if isinstance(value, list) else new_child)
                yield changed


def mutants(function):
    """The source of each mutant, and the mutant itself."""
    for tree in changed_trees(ast.parse(inspect.getsource(function))):
        source, names = ast.unparse(ast.fix_missing_locations(tree)), {}
        exec(source, names)
        yield source, names[function.__name__]
