"""A sequence as a witness gives it: a few listed terms, and one formula for all the others."""

from collections.abc import Mapping
from functools import reduce

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import choose, eq, function
from vcforget.kernel.sorts import INT, SEQUENCE, fits
from vcforget.kernel.terms import Term, variable

INDEX = variable("i", INT)


def is_sequence(t: Term) -> bool:
    return t.op == "lambda" and fits(t.sort, SEQUENCE)


def listing(terms: Mapping[int, Term], others: Term) -> Term:
    """The sequence with these terms. Each other one is `others`, which may depend on `INDEX`."""
    cases = sorted(terms.items(), reverse=True)
    body = reduce(lambda rest, at: choose(eq(INDEX, at[0]), at[1], rest), cases, others)
    return function(INDEX, body)


def as_listed(sequence: Term) -> tuple[dict[int, Term], Term]:
    """The arguments of `listing`."""
    terms, rest = dict[int, Term](), sequence(INDEX)
    while rest.op == "choose" and rest.args[0].op == "eq" and rest.args[0].args[0] is INDEX:
        if (index := rational(rest.args[0].args[1])) is None or index.denominator != 1:
            break
        terms.setdefault(int(index), rest.args[1])
        rest = rest.args[2]
    return terms, rest
