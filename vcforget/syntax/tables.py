"""Random variables as a witness gives them: by their values at the outcomes of a table."""

from collections.abc import Iterator, Mapping, Sequence

from vcforget.kernel.language import OUTCOME, choose, conjuncts, eq
from vcforget.kernel.sorts import INT, POINT
from vcforget.kernel.spaces import PLACE, Draws, Table
from vcforget.kernel.terms import Term, term
from vcforget.kernel.writing_out import ZERO
from vcforget.syntax.printing import as_text


def by_place(column: Sequence[Term]) -> Term:
    """The term that has these values at the outcomes 0, 1, 2, ..."""
    if column[2:] and all(x is term(place) for place, x in enumerate(column)):
        return PLACE(OUTCOME)
    body = column[-1]
    for place, x in reversed([*enumerate(column)]):
        body = body if x is column[-1] else choose(eq(PLACE(OUTCOME), place), x, body)
    return body


def entries(v: Term, value: Term) -> Iterator[tuple[str, Term]]:
    """The name and the formula of each listed term, and then of the others if they are not 0."""
    indices = []
    while value.op == "lambda" and value.args[0].sort == INT:
        indices.append(value.args[0])
        value = value.args[1]

    def name(at: Sequence[Term]) -> str:
        return as_text(v) + (f"[{', '.join(map(as_text, at))}]" if at else "")

    lambdas = [value.args[0]] if value.op == "lambda" and value.args[0].sort == POINT else []
    value, is_listed = value(OUTCOME) if lambdas else value, False
    while indices and value.op == "choose":
        cases = [p.args for p in conjuncts(value.args[0]) if p.op == "eq"]
        if [i for i, _ in cases] != indices:
            break
        yield name([n for _, n in cases]), value.args[1]
        value, is_listed = value.args[2], True
    if not is_listed or value is not ZERO:
        yield "other " * is_listed + name(indices), value


def is_random_value(value: Term) -> bool:
    return value.op == "lambda" and (value.args[0].sort == POINT or is_random_value(value.args[1]))


def columns(table: Table, point: Mapping[Term, Term]) -> dict[str, list[Term]]:
    """The chances under `Pr`, and each listed term of each random variable under its name."""
    writer, places = table.writer(), [*map(term, range(len(table.chances)))]
    listed = (each for v, x in point.items() if is_random_value(x) for each in entries(v, x))
    found = {name: [writer.write(x, {OUTCOME: place}) for place in places] for name, x in listed}
    return {"Pr": [*map(term, table.chances)], **found}


def table_as_text(table: Table, point: Mapping[Term, Term]) -> str:
    """A row for each outcome."""
    cells = [[name, *map(as_text, column)] for name, column in columns(table, point).items()]
    padded = [[cell.rjust(max(map(len, column))) for cell in column] for column in cells]
    return "\n".join("  ".join(row) for row in zip(*padded, strict=True))


def laws(draws: Draws) -> dict[str, str]:
    """The law of each draw, as text writes it."""
    return {
        as_text(draw): f"{op.removeprefix('is_').title()}({', '.join(map(as_text, given))})"
        for draw, (op, given) in draws.laws.items()
    }
