"""Sums, products, integrals, limits, derivatives, cases and roots, and how far each reaches."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from vcforget.syntax.tex import chances
from vcforget.syntax.tex.cursor import Cursor
from vcforget.syntax.tex.formulas import ATOM, POWER, Formula, built, called, ranged
from vcforget.syntax.tex.names import is_numeral, starts_name
from vcforget.syntax.tex.nodes import Node, Nodes, find, split, texts, trimmed, written
from vcforget.syntax.tex.ranges import script_range
from vcforget.syntax.tex.symbols import GAP, LOGIC, RELATIONS, ROW, SURELY, VERBS

BIG = {r"\sum": "Sum", r"\prod": "Product", r"\int": "Integral"}
_EXTREMES = {r"\max": "Max", r"\min": "Min"}
_DIFF = r"\frac{d}{dx}"
_SIDES = {r"\to": "", r"\downarrow": "+", r"\uparrow": "-"}
_MEAN = re.compile(r"1/(\w+)\*Sum\(.*, \(\w+, (1, \1|0, \1 - 1)\)\)")
_TRUE = Formula("True")


def require_outside(sign: Node, before: Formula, term: Formula, *, is_added: bool) -> None:
    r"""In \sum_i a_i + b, nothing but habit says that b is not summed. After a mean of n terms it
    makes no difference."""
    is_mean = is_added and _MEAN.fullmatch(before.text) and before.text.count("Sum(") == 1
    has_own = any(f"{kind}(" in term.text for kind in ("Sum", "Product", "diff"))
    for command, variable in before.reaching:
        if variable in term.free and not (command == _DIFF and has_own):
            is_clear = False
        else:
            is_clear = has_own or command == r"\lim" or (bool(is_mean) and command == r"\sum")
        if not is_clear:
            sign.refuse(
                f"what follows this {sign.text} may be inside the {command} or outside: write "
                f"{command} (a + b), or \\left({command} a\\right) + b, or put b first"
            )


def _reaching(
    result: Formula, command: str, variable: str, body: Formula, is_closed: bool
) -> Formula:
    """Brackets around the whole of its body show where it ends."""
    reaching = () if is_closed else ((command, variable), *body.reaching)
    return replace(result, reaching=reaching)


def _is_bracket(nodes: Nodes) -> bool:
    return texts(nodes) in (["("], ["["], [r"\{"])


def _sum(reading: Cursor, node: Node) -> Formula:
    low, high = reading.scripts()
    found = script_range(low, high, reading.reader) if low else None
    may_end = found and found.low and not found.high and reading.names.binds_any(found.low.free)
    if found is None or not found.low or may_end:  # as j > i does inside a sum up to n
        node.refuse(f"give its range, as in {node.text}_{{i=1}}^{{n}}")
    names, ends, start = found.names, found.whole_ends(), reading.at
    is_whole = all(map(reading.names.is_integer, names))
    with reading.names.binding(*names):
        factors = reading.factors(is_signed=True)
    is_whole |= found.is_of_indices(reading.nodes[start : reading.at])
    if node.text in _EXTREMES and not is_whole:
        node.refuse(
            rf"{node.text} is read only over integers, as in {node.text}_{{i = 1, \dots, n}}. "
            "Over the reals, say that each value is within a bound"
        )
    varying = [k for k, (_, _, factor) in enumerate(factors, 1) if factor.free & {*names}]
    inner, outer = (
        factors[: max(varying, default=None)],
        factors[max(varying, default=len(factors)) :],
    )
    is_loose = bool(outer) or factors[-1][2].is_loose
    may_follow = {r"\sum": [*BIG], r"\prod": [node.text]}.get(node.text, [])
    if not outer or outer[0][1].text not in may_follow:
        if is_loose and node.text != r"\sum":
            node.refuse(
                f"its last factor may be inside the {node.text} or outside: bracket or move it"
            )
        inner, outer = factors, []  # a constant factor may stand inside a sum or outside
    result = body = reading.product(inner)
    for name in reversed(names):
        result = ranged((BIG | _EXTREMES)[node.text], result, name, *ends)
    result = _reaching(
        result, node.text, names[0], body, _is_bracket(reading.nodes[start : reading.at])
    )
    return replace(reading.product([(None, node, result), *outer]), is_loose=is_loose)


def _is_d(node: Node) -> bool:
    return node.text in ("d", r"\partial") or (node.value == "d" and not node.parts)


def _differentials(nodes: Nodes) -> list[int]:
    pairs = enumerate(pairwise(nodes))
    return [k for k, (d, x) in pairs if _is_d(d) and starts_name(x) and x.value != "d"]


def _integral(reading: Cursor, node: Node) -> Formula:
    low, high = reading.scripts()
    if low is None or high is None:
        node.refuse(r"give both ends, as in \int_a^b")
    rest = reading.rest
    if rest and rest[0].text == r"\frac" and (found := _differentials(top := rest[0].parts[0])):
        above = top[: found[-1]] or [replace(node, text="1")]  # as in \int \frac{dx}{x}
        moved = [replace(rest[0], parts=[above, rest[0].parts[1]]), *top[found[-1] :]]
        reading.splice(1, moved)
    rest = reading.rest
    ends = [k for n, k in enumerate(_differentials(rest)) if texts(rest[:k]).count(r"\int") <= n]
    if not ends:
        node.refuse(r"end it with its variable, as in \, dx")
    body = reading.reader.number(rest[: ends[0]], node) if ends[0] else Formula("1")
    reading.splice(ends[0] + 1, [])
    after = reading.rest[1:2]
    if texts(after) in (["("], ["["]) or (
        texts(after) == ["_"] and not is_numeral(after[0].parts[0])
    ):
        node.refuse(r"this may be the differential of a function or a process: only \, dx is read")
    name, _, power = reading.name(reading.pop())
    if power or not name.isidentifier() or (not ends[0] and reading.has_factor()):
        node.refuse(r"end it with its variable, as in \, dx")
    bounds = (reading.reader.end(script.parts[0], node) for script in (low, high))
    return ranged("Integral", body, name, *bounds)


def _limit(reading: Cursor, node: Node) -> Formula:
    low, high = reading.scripts()
    nodes = low.parts[0] if low and not high else []
    if not (arrow := find(nodes, *_SIDES)):
        node.refuse(r"say what tends to what, as in \lim_{x \to 0}")
    side, point = _SIDES[nodes[arrow].text], nodes[arrow + 1 :]
    last = point[-1].parts[0] if texts(point[-1:]) in (["^"], ["_"]) else point[-1:]
    if texts(last) in (["+"], ["-"]):
        side, point = last[0].text, point[:-1]
    name, *others = reading.reader.variables(nodes[:arrow], node)
    if others:
        node.refuse("take one limit at a time")
    end = reading.reader.end(point, node)
    is_endless = end.text.endswith("oo")
    with reading.names.binding(*[name] * is_endless):
        body = reading.product(reading.factors(is_signed=True))
    direction = f', dir="{side}"' if side and not is_endless else ""
    result = built(f"Limit(@, {name}, @{direction})", ATOM, body, end, binds=[name])
    return replace(result, reaching=((node.text, name), *body.reaching))


def _derivative(reading: Cursor, node: Node) -> Formula:
    top, bottom = node.parts
    orders = [written(part[-1].parts[0]) if part[-1].text == "^" else "1" for part in node.parts]
    is_raised = orders[0] != "1"
    if top[1 + is_raised :] or orders[0] != orders[1] or not orders[0].isdigit():
        node.refuse(rf"this may be a derivative: write {_DIFF} (...), or \cdot after a number d")
    name, *_ = reading.reader.variables(bottom[1 : len(bottom) - is_raised], node)
    start, factors = reading.at, reading.factors()
    may_end = any(sign or start.text == r"\frac" for sign, start, _ in factors[1:])
    if may_end or (factors[1:] and factors[0][1].text in ("(", "[")):
        node.refuse(f"put brackets around all that {_DIFF} applies to, and other factors before it")
    body = reading.product(factors)
    result = built(f"diff(@, {name}{f', {orders[0]}' * is_raised})", ATOM, body)
    is_closed = _is_bracket(reading.nodes[start : reading.at])
    return replace(_reaching(result, _DIFF, name, body, is_closed), is_loose=len(factors) > 1)


def _piecewise(reading: Cursor, place: Node, pieces: list[tuple[Nodes, Nodes]]) -> Formula:
    pairs = []
    for value, condition in pieces:
        condition = trimmed(condition, ",", ".", ";", GAP, r"\if", r"\for")
        is_last = texts(condition) == [r"\otherwise"]
        holds = _TRUE if is_last else reading.reader.proposition(condition, place)
        number = reading.reader.number(
            [n for n in trimmed(value, ",", GAP) if n.text != GAP], place
        )
        pairs.append(built("(@, @)", ATOM, number, holds))
    return called("Piecewise", *pairs)


def _cases(reading: Cursor, node: Node) -> Formula:
    rows = [split(row, "&") for row in split(node.parts[0], ROW) if row]
    if not rows or any(len(row) != 2 for row in rows):
        node.refuse("write each case as a value, & and its condition")
    return _piecewise(reading, node, [(value, condition) for value, condition in rows])


def cases_in_line(reading: Cursor, bracket: Node) -> Formula:
    """(a if p, else b), as vcforget prints cases."""
    first, *others = split(bracket.parts[0], r"\otherwise")
    value, *conditions = split(first, r"\if")
    if len(conditions) != 1 or others[1:]:
        bracket.refuse(r"write cases with \begin{cases}")
    rest = [(other, [replace(bracket, text=r"\otherwise")]) for other in others]
    return _piecewise(reading, bracket, [(value, conditions[0]), *rest])


def _indicator(reading: Cursor, node: Node) -> Formula:
    event = reading.pop()
    inside = event.parts[0] if event.text in ("_", "(", "[", r"\{") else []
    inside = inside[0].parts[0] if _is_bracket(inside) else inside
    if find(inside, *RELATIONS, *VERBS, *LOGIC, r"\in", SURELY) is None:
        node.refuse(r"write an indicator as \mathbf{1}[x > 0]")
    return reading.scripted(node, called("Indicator", reading.reader.proposition(inside, node)))


def root(reading: Cursor, node: Node) -> Formula:
    base = reading.inside(node)
    if not node.parts[1:]:
        return called("sqrt", base)
    order = reading.inside(node, 1)
    result = built("@3**(1/@3)", POWER, base, order)
    if is_numeral(node.parts[1]) and order.text[-1] in "13579":  # it has a value below 0 too
        below = built("-(-@3)**(1/@3)", POWER, base, order)
        return built("Piecewise((@, @ >= 0), (@, True))", ATOM, result, base, below)
    return result


Construct = Callable[["Cursor", Node], Formula]
READERS: dict[str, Construct] = {
    r"\sum": _sum,
    r"\prod": _sum,
    r"\int": _integral,
    r"\lim": _limit,
    r"\begin{cases}": _cases,
}


def reader_of(reading: Cursor, node: Node) -> Construct | None:
    """For the node that has just been taken."""
    if chances.operator_at(reading, reading.at - 1) is not None:
        return chances.mean
    if node.text in _EXTREMES and reading.peek() in ("_", "^"):
        return _sum
    if node.text == r"\frac" and _is_d(node.parts[0][0]) and 0 in _differentials(node.parts[1]):
        return _derivative
    if node.text in (r"\mathbf", r"\mathbb") and texts(node.parts[0]) in (["1"], ["I"]):
        return _indicator
    return READERS.get(node.text)
