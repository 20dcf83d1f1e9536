"""What statements are built from. Terms take + − * / **, < <= > >=, & | ~ and `abs`."""

from __future__ import annotations

from collections.abc import Mapping

from vcforget.errors import InputError
from vcforget.kernel import language
from vcforget.kernel import terms as kernel
from vcforget.kernel.evaluation import rational
from vcforget.kernel.sorts import REAL, Law, Sort
from vcforget.kernel.terms import Operand, Term
from vcforget.proofs import sections, vocabulary
from vcforget.syntax import matching
from vcforget.syntax.declarations import taking
from vcforget.syntax.parser import parse_number
from vcforget.syntax.reading import read_number
from vcforget.syntax.spelling import is_name


def _curried(sort: Sort | tuple[Sort, ...]) -> Sort:
    if not isinstance(sort, tuple):
        return sort
    *arguments, result = map(_curried, sort)
    return taking(arguments, result)


def variable(name: str, sort: Sort | tuple[Sort, ...] = REAL, meaning: str = "") -> Term:
    """A variable. The sort (A, B, C) is a function of an A and a B. Legends show the meaning."""
    if not isinstance(name, str) or not is_name(name.rstrip("'")):
        raise InputError(f"{name!r} is not a name for a variable; `variables` takes several")
    v = kernel.variable(name, _curried(sort))
    vocabulary.describe(v, meaning)
    return v


def variables(names: str, sort: Sort | tuple[Sort, ...] = REAL) -> list[Term]:
    """Several of one sort, such as variables("i n", INTEGER)."""
    return [variable(name, sort) for name in names.replace(",", " ").split()]


def define(name: str, value: Operand | str, meaning: str = "", *, latex: str | None = None) -> Term:
    """Gives back `value`, which listings now call `name`. A `function` is a name with parameters.

    Text is read with the declarations of the sections around it. The checker sees the value itself,
    so a name never has to be unfolded.
    """
    if isinstance(value, str):
        around = sections.in_force()
        value = read_number(value, around.integers, around.random, around.functions)
        vocabulary.refuse_defined_names([value])
    vocabulary.record(vocabulary.Definition.of(name, value, meaning, latex))
    return kernel.term(value)


def number(value: Operand | str) -> Term:
    """An exact number, such as number("0.56") or number("1/3")."""
    exact = rational(parse_number(value)) if isinstance(value, str) else value
    try:
        return kernel.term(exact)  # type: ignore[arg-type]
    except ValueError:
        raise InputError(f'{value!r} is not an exact number, such as "0.1" or "1/3"') from None


def _binding(op: str, parts: tuple[Operand, ...]) -> Term:
    *bound, body = map(kernel.term, parts)
    if not bound or any(v.op != "variable" for v in bound):
        raise InputError("the variables come first, and then the term that they are bound in")
    for v in reversed(bound):
        body = language.function(v, body)
        body = Term(op, body) if op else body
    return body


def function(*parts: Operand) -> Term:
    """function(i, j, body) maps i and j to the body. Call it to put values in."""
    return _binding("", parts)


def forall(*parts: Term) -> Term:
    """forall(i, j, claim)"""
    return _binding("forall", parts)


def exists(*parts: Term) -> Term:
    """exists(i, j, claim)"""
    return _binding("exists", parts)


def substitute(t: Operand, values: Mapping[Term, Operand]) -> Term:
    """`t` with these values for its variables, all at once."""
    return kernel.substitute(kernel.term(t), values)


def replace(t: Term, old: Term, new: Term) -> Term:
    """`t` with `new` for `old`. If they are functions, with new(x) for each old(x)."""
    holes, pattern = [], old
    while pattern.op == "lambda":
        hole, pattern = pattern.args
        holes.append(hole)
    if not holes:
        return matching.replace(t, old, new)
    if (found := matching.match(pattern, t, holes)) is not None:
        return new(*(found[hole] for hole in holes))
    return Term(t.op, *(replace(arg, old, new) for arg in t.args)) if t.args else t


def growth_function(errs: Term, points: Operand) -> Term:
    """The most patterns that the members of the class errs(w, z) make on so many points."""
    member = kernel.variable("w", errs.sort[0] if isinstance(errs.sort, tuple) else REAL)
    return Term("growth", language.function(member, errs(member)), points)


def count_vectors(member: Term, index: Term, entry: Operand, length: Operand) -> Term:
    """How many vectors the members give, where a vector has this entry at 0, …, length − 1."""
    return Term("patterns", function(member, index, entry), length)


class Draw:
    """A sample drawn from a law. `E` and `Pr` are the mean and the probability over that draw.

    A hypothesis about X(z) with no `forall` is about one z. A lemma about a law on `POINT` serves
    for indices, whole paths and arrays too, unless it rests on an assumption or speaks of a class.
    """

    def __init__(self, sample: Term, law: Term) -> None:
        if sample.op != "variable" or law.sort != Law(sample.sort):
            raise InputError(f"{law} is not a law of the variable {sample}: compare their sorts")
        self.sample, self.law = sample, law

    def E(self, body: Operand) -> Term:
        return language.expect(self.law, self.sample, body)

    def Pr(self, event: Term) -> Term:
        return self.E(language.indicator(event))

    def integrable(self, body: Operand) -> Term:
        """That the mean is finite."""
        return language.integrable(self.law, self.sample, body)

    def independent(self, index: Term, body: Operand) -> Term:
        """That the body gives independent variables, as the index runs over the integers."""
        return language.are_independent(self.law, index, self.sample, body)

    def given(self, seen: Term, time: Operand) -> Draw:
        """A draw that agrees with this one in seen(j, i, sample), for all j and all i ≤ time."""
        return Draw(self.sample, language.conditioned(self.law, seen, time, self.sample))
