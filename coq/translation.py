"""Kernel statements as Coq propositions.

Coq makes 1/0 zero and gives every series a value, so each proposition also says that its claim is
defined. Those conditions are derived here and not by the kernel, so that a mistake in the kernel's
would not be repeated.
"""

import re
from collections.abc import Iterable

from vcforget.kernel.sorts import BOOL, INT, MEMBER, POINT, REAL, SEQUENCE, Sort
from vcforget.kernel.terms import Term, subterms
from vcforget.kernel.verdicts import Statement

_ABSTRACT = {POINT: "Point", MEMBER: "Member"}
_TYPES = {REAL: "R", INT: "Z", BOOL: "Prop", **_ABSTRACT}
_RING = {"add": "+", "sub": "-", "mul": "*"}
_RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "=", "ne": "<>"}
_CONNECTIVES = {"and": (" /\\ ", "True"), "or": (" \\/ ", "False")}
_CONSTANTS = {"e": "(exp 1)", "pi": "PI"}
_REAL_FUNCTIONS = {
    "abs": "Rabs",
    "exp": "exp",
    "log": "ln",
    "max": "Rmax",
    "min": "Rmin",
    "sqrt": "sqrt",
}
_INTEGER_FUNCTIONS = {"abs": "Z.abs", "max": "Z.max", "min": "Z.min"}
_SUMS = {"sum": "total", "series": "series", "summable": "summable", "product": "product"}


class NoTranslationError(Exception):
    """A term has no counterpart in Meaning.v or in Coq's libraries."""


def holds(statement: Statement) -> str:
    """Wherever the hypotheses hold, the claim is defined and true.

    The kernel also supposes that the hypotheses are defined. This supposes less, so it says more.
    """
    lines = [f"{_proposition(hypothesis)} ->" for hypothesis in statement.given]
    domain = " /\\\n   ".join(_conditions(statement.claim)) or "True"
    lines += [f"({domain}) /\\", _proposition(statement.claim)]
    return _closed("forall", statement, lines)


def axiom(statement: Statement) -> str:
    """An axiom holds as it stands, whether or not its parts are defined."""
    lines = [f"{_proposition(hypothesis)} ->" for hypothesis in statement.given]
    return _closed("forall", statement, [*lines, _proposition(statement.claim)])


def fails(statement: Statement) -> str:
    """Somewhere everything is defined, the hypotheses hold and the claim is false."""
    domain = " /\\\n   ".join(_conditions(*statement.given, statement.claim)) or "True"
    lines = [f"{_proposition(hypothesis)} /\\" for hypothesis in statement.given]
    lines += [f"({domain}) /\\", f"~ {_proposition(statement.claim)}"]
    return _closed("exists", statement, lines)


def _closed(quantifier: str, statement: Statement, lines: list[str]) -> str:
    parts = (*statement.given, statement.claim)
    variables = {t for part in parts for t in subterms(part) if t.op == "variable"}
    if len({v.value for v in variables}) < len(variables):
        raise NoTranslationError("two variables of different sorts have one name")
    binders = list(map(_binder, statement.variables))
    if any(name in _type(v.sort) for v in variables for name in _ABSTRACT.values()):
        if quantifier == "exists":  # any type would do, but a class is countable and not empty
            raise NoTranslationError("a counterexample cannot choose its points and members")
        binders.insert(0, f"({' '.join(_ABSTRACT.values())} : Type)")
    if binders:
        lines = [f"{quantifier} {' '.join(binders)},", *lines]
    return "\n".join(f"  {line}" for line in lines)


def _conditions(*terms: Term) -> list[str]:
    """What keeps every operation in these terms inside its domain."""
    return list(dict.fromkeys(c for t in terms for c in (*_inner_conditions(t), *_domain(t))))


def _inner_conditions(t: Term) -> list[str]:
    match t.op, t.args:
        case "lambda", [bound, body]:
            return _guarded(f"forall {_binder(bound)},", body)
        case "implies", [premise, conclusion]:
            return [*_conditions(premise), *_guarded(f"{_proposition(premise)} ->", conclusion)]
        case op, [function, low, *high] if op in _SUMS:
            index, body = function.args
            if any(index in limit.free for limit in (low, *high)):
                raise NoTranslationError(f"the limits of a sum mention its index {index}")
            inside = [low <= index, *(index <= limit for limit in high)]
            guard = " ".join(f"{_proposition(side)} ->" for side in inside)
            return [*_conditions(low, *high), *_guarded(f"forall {_binder(index)}, {guard}", body)]
    return _conditions(*t.args)


def _guarded(guard: str, t: Term) -> list[str]:
    conditions = " /\\ ".join(_conditions(t))
    return [f"({guard} {conditions})"] if conditions else []


def _domain(t: Term) -> list[str]:
    match t.op, t.args:
        case "div", [_, y]:
            return [f"{_real(y)} <> 0"]
        case "log", [x]:
            return [f"0 < {_real(x)}"]
        case "sqrt", [x]:
            return [f"0 <= {_real(x)}"]
        case "pow", [x, y] if y.sort != INT:
            return [f"power_defined {_real(x)} {_real(y)}"]
        case "pow", [x, y] if not _is_natural(y):
            return [f"({_real(x)} <> 0 \\/ {_proposition(y >= 0)})"]
        case (("factorial" | "binomial"), [n, *_]):
            return [_proposition(n >= 0)]
        case (("sum" | "product"), [_, low, high]):
            return [_proposition(low <= high + 1)]
        case "series", _:
            return [_proposition(Term("summable", *t.args))]
        case (("limit" | "iterate"), _):
            raise NoTranslationError(f"{t.op} has no condition of definedness here")
    return []


def _proposition(t: Term) -> str:
    match t.op, t.args:
        case op, [x, y] if op in _RELATIONS and _fit_z(x, y):
            return f"({_integer(x)} {_RELATIONS[op]} {_integer(y)})%Z"
        case op, [x, y] if op in _RELATIONS:
            return f"({_real(x)} {_RELATIONS[op]} {_real(y)})"
        case op, parts if op in _CONNECTIVES:
            between, empty = _CONNECTIVES[op]
            return f"({between.join(map(_proposition, parts)) or empty})"
        case "not", [p]:
            return f"(~ {_proposition(p)})"
        case "implies", [p, q]:
            return f"({_proposition(p)} -> {_proposition(q)})"
        case (("forall" | "exists"), [function]):
            bound, body = function.args
            return f"({t.op} {_binder(bound)}, {_proposition(body)})"
        case "summable", _:
            return _sum(t)
    return _variable(t)


def _real(t: Term) -> str:
    """Integers become reals at the leaves, where Coq's decision procedures expect it."""
    match t.op, t.args:
        case "number", _:
            return str(t.value) if _is_natural(t) else f"({t.value})"
        case op, _ if op in _CONSTANTS:
            return _CONSTANTS[op]
        case "neg", [x]:
            return f"(- {_real(x)})"
        case op, [x, y] if op in _RING:
            return f"({_real(x)} {_RING[op]} {_real(y)})"
        case "div", [x, y]:
            return f"({_real(x)} / {_real(y)})"
        case "pow", [x, y] if _is_natural(y):
            return f"({_real(x)} ^ {y.value})"
        case "pow", [x, y] if y.sort == INT:
            return _call("powerRZ", [_real(x), _integer(y)])
        case "pow", [x, y]:
            return _call("power", [_real(x), _real(y)])
        case op, arguments if op in _REAL_FUNCTIONS:
            return _call(_REAL_FUNCTIONS[op], map(_real, arguments))
        case (("factorial" | "binomial"), arguments):
            return _call(t.op, map(_integer, arguments))
        case (("sum" | "series" | "product"), _):
            return _sum(t)
        case "limit", [f]:
            return _call("sequence_limit" if f.sort == SEQUENCE else "limit", [_function(f)])
        case "iterate", [step, first, n]:
            return _call("iterate", [_function(step), _real(first), _integer(n)])
        case "indicator", [p]:
            return _call("indicator", [_proposition(p)])
    return f"(IZR {_integer(t)})" if t.sort == INT else _variable(t)


def _integer(t: Term) -> str:
    """For a place where Coq expects a Z, and so reads numerals and operators as those of Z."""
    match t.op, t.args:
        case "number", _:
            return str(t.value) if _is_natural(t) else f"({t.value})"
        case "neg", [x]:
            return f"(- {_integer(x)})"
        case op, [x, y] if op in _RING:
            return f"({_integer(x)} {_RING[op]} {_integer(y)})"
        case op, arguments if op in _INTEGER_FUNCTIONS:
            return _call(_INTEGER_FUNCTIONS[op], map(_integer, arguments))
        case "floor", [x]:
            return _call("Int_part", [_real(x)])
    return _variable(t)


def _fit_z(*terms: Term) -> bool:
    """Some integers, such as factorials, are reals in Coq, and are compared as reals."""
    try:
        return all(t.sort == INT and _integer(t) for t in terms)
    except NoTranslationError:
        return False


def _sum(t: Term) -> str:
    function, *limits = t.args
    return _call(_SUMS[t.op], [_function(function), *map(_integer, limits)])


def _function(t: Term) -> str:
    if t.op != "lambda":
        return f"{_real(t)}%R"
    return f"(fun {_binder(t.args[0])} => {_function(t.args[1])})"


def _variable(t: Term) -> str:
    """A variable, perhaps applied to arguments. Whatever else gets this far is refused."""
    match t.op, t.args:
        case "variable", _:
            return _name(t)
        case "apply", [function, argument] if function.sort == (INT, t.sort):
            return _call(_variable(function), [f"{_integer(argument)}%Z"])
        case "apply", [function, argument] if function.sort == (REAL, t.sort):
            return _call(_variable(function), [_real(argument)])
        case "apply", [function, argument] if argument.sort in _ABSTRACT:
            return _call(_variable(function), [_variable(argument)])
    raise NoTranslationError(f"{t.op} has no translation here")


def _name(v: Term) -> str:
    """Any name that could hide one of Coq's gets an underscore."""
    name = str(v.value)
    if not re.fullmatch(r"[^\W\d_][\w']*", name):
        raise NoTranslationError(f"{name!r} cannot be a name in Coq")
    return name if len(name) == 1 and name not in _TYPES.values() else f"{name}_"


def _binder(v: Term) -> str:
    return f"({_name(v)} : {_type(v.sort)})"


def _type(sort: Sort) -> str:
    if isinstance(sort, tuple) and sort[0] in (INT, REAL, *_ABSTRACT):
        return " -> ".join(map(_type, sort))
    if isinstance(sort, str) and sort in _TYPES:
        return _TYPES[sort]
    raise NoTranslationError(f"the sort {sort} has no translation")


def _call(function: str, arguments: Iterable[str]) -> str:
    return f"({function} {' '.join(arguments)})"


def _is_natural(t: Term) -> bool:
    return t.op == "number" and t.sort == INT and t.value >= 0
