"""Arrays and random variables as a witness gives them: by listed terms, and by outcome."""

from collections.abc import Iterator, Mapping, Sequence

from vcforget.kernel.language import OUTCOME, all_of, choose, conjuncts, eq, function
from vcforget.kernel.sorts import INT, POINT, REAL, Sort
from vcforget.kernel.spaces import PLACE, Draws, Table
from vcforget.kernel.terms import Term, term, variable
from vcforget.kernel.writing_out import ZERO
from vcforget.syntax.declarations import signature
from vcforget.syntax.printing import as_text
from vcforget.syntax.probability import head

Listed = Mapping[tuple[int, ...], Term]  # by indices
INDEX = variable("i", INT)
_NAMES: dict[Sort, Sequence[str]] = {INT: "ijk", REAL: "xyz", POINT: [OUTCOME.value]}


def is_random_variable(v: Term) -> bool:
    return POINT in signature(v.sort)[:-1]


def arguments(sort: Sort) -> list[Term]:
    """The indices are i, j and k, and the real arguments x, y and z."""
    found = list[Term]()
    for each in signature(sort)[:-1]:
        names, count = _NAMES[each], sum(x.sort == each for x in found)
        found.append(variable(names[count] if count < len(names) else f"{names[0]}{count}", each))
    return found


def tabulated(sort: Sort, listed: Listed, others: Term = ZERO) -> Term:
    """The function that has these formulas, in its `arguments`, at these indices."""
    body, bound = listed.get((), others), arguments(sort)
    for at, value in sorted(listed.items(), reverse=True):
        if at:
            body = choose(all_of(*map(eq, bound, at)), value, body)
    for x in reversed(bound):
        body = function(x, body)
    return body


def listing(terms: Mapping[int, Term], others: Term) -> Term:
    """The sequence with these terms. Each other one is `others`, which may depend on `INDEX`."""
    return tabulated((INT, REAL), {(index,): x for index, x in terms.items()}, others)


def as_tabulated(value: Term) -> tuple[Listed, Term]:
    """The arguments of `tabulated`."""
    bound = arguments(value.sort)
    listed: dict[tuple[int, ...], Term] = {}
    body, indices = value(*bound) if bound else value, [x for x in bound if x.sort == INT]
    while indices and body.op == "choose":
        cases = [p.args for p in conjuncts(body.args[0]) if p.op == "eq"]
        if [i for i, n in cases if n.op == "number" and n.sort == INT] != indices:
            break
        listed.setdefault(tuple(int(n.value) for _, n in cases), body.args[1])
        body = body.args[2]
    return listed, body


def by_place(column: Sequence[Term]) -> Term:
    """The term that has these values at the outcomes 0, 1, 2, ..."""
    if column[2:] and all(x is term(place) for place, x in enumerate(column)):
        return PLACE(OUTCOME)
    body = column[-1]
    for place, x in reversed([*enumerate(column)]):
        body = body if x is column[-1] else choose(eq(PLACE(OUTCOME), place), x, body)
    return body


def _name(v: Term, at: Sequence[object]) -> str:
    """X[1], or at no indices X[i]."""
    indices = at or [x.value for x in arguments(v.sort) if x.sort == INT]
    return f"{v.value}[{', '.join(map(str, indices))}]" if indices else str(v.value)


def _random_entries(point: Mapping[Term, Term]) -> Iterator[tuple[str, Term]]:
    """The name and the formula of each listed term, and then of the others unless they are 0."""
    for v in filter(is_random_variable, point):
        listed, others = as_tabulated(point[v])
        yield from ((_name(v, at), x) for at, x in listed.items())
        if not listed or others is not ZERO:
            yield "other " * bool(listed) + _name(v, ()), others


def columns(table: Table, point: Mapping[Term, Term]) -> dict[str, list[Term]]:
    """The chances under `Pr`, and each listed term of each random variable under its name."""
    writer, places = table.writer(), [*map(term, range(len(table.chances)))]
    found = {
        name: [writer.write(x, {OUTCOME: place}) for place in places]
        for name, x in _random_entries(point)
    }
    return {"Pr": [*map(term, table.chances)], **found}


def laws(draws: Draws, point: Mapping[Term, Term]) -> dict[str, str]:
    """The law of each draw as text writes it, and the formula of each other random variable."""
    named = {
        _name(*head(draw)): f"{op.removeprefix('is_').title()}({', '.join(map(as_text, given))})"
        for draw, (op, given) in draws.laws.items()
    }
    return named | {name: as_text(x) for name, x in _random_entries(point)}


def as_rows(cells: Mapping[str, Sequence[str]]) -> list[str]:
    """A heading, and a line for each outcome."""
    whole = [[name, *column] for name, column in cells.items()]
    padded = [[cell.rjust(max(map(len, column))) for cell in column] for column in whole]
    return ["  ".join(row) for row in zip(*padded, strict=True)]
