"""From facts to certificates: what it takes to call a statement proved, refuted or undefined."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NoReturn

from vcforget.kernel.definedness import defined
from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.models import FiniteModel, Memoriser, Mistakes, ModelEvaluator, Path
from vcforget.kernel.sorts import BOOL, INT, LAW, MEMBER, PATH, POINT, REAL
from vcforget.kernel.terms import Frozen, Term, shape, substitute, term

Point = Mapping[Term, Term]


@dataclass(frozen=True)
class Statement:
    """Wherever `given` is defined and holds, `claim` is defined and holds."""

    given: tuple[Term, ...]
    claim: Term

    def __post_init__(self) -> None:
        parts = (*self.given, self.claim)
        if type(self.given) is not tuple or any(term(part).sort != BOOL for part in parts):
            raise MalformedError("hypotheses and claims are propositions")

    @property
    def variables(self) -> tuple[Term, ...]:
        return all_of(*self.given, self.claim).free

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        """What a proof may suppose."""
        domains = [defined(hypothesis, generous=True) for hypothesis in self.given]
        return tuple(p for p in (*domains, *self.given) if p != all_of())

    def showing(self, status: str, point: Point) -> Term:
        """What must hold at a point: for `proved`, just that the hypotheses allow it."""
        if set(point) != set(self.variables) or any(value.free for value in point.values()):
            raise RefusedError("a point gives each variable a value that has no variables")
        allowed = [*map(defined, self.given), *self.given]
        shown = {
            "proved": [],
            "refuted": [defined(self.claim), ~self.claim],
            "undefined": [~defined(self.claim, generous=True)],
        }[status]
        return all_of(*map(defined, point.values()), substitute(all_of(*allowed, *shown), point))


@dataclass(frozen=True)
class Scene:
    """A model with values for a statement's other variables; a path lists its latest points."""

    model: FiniteModel | Memoriser
    values: Mapping[Term, int | Fraction | tuple[int, ...]]

    def evaluate(self, t: Term) -> Any:
        if type(self.model) not in (FiniteModel, Memoriser):
            raise MalformedError("only the kernel's own models are trusted")
        return ModelEvaluator(self.model).value(t, {v: self._value(v) for v in t.free})

    def _value(self, v: Term) -> Any:
        value: Any = self.values.get(v)
        if v.sort == LAW:
            return self.model.law
        if v.sort == (MEMBER, (POINT, BOOL)):
            return Mistakes(self.model)
        if v.sort in (INT, REAL) and type(value) in (int, Fraction):
            if v.sort == REAL or value.denominator == 1:
                return Enclosure.of(value)
        elif isinstance(self.model, FiniteModel):
            if v.sort == MEMBER and value in range(len(self.model.table)):
                return value
            if v.sort == PATH and value is not None and set(value) <= {*range(len(self.model.law))}:
                return Path(tuple(value))
        raise MalformedError(f"{v} needs a value of sort {v.sort}, not {value!r}")


class Certificate(Frozen):
    """A statement's status, with the facts and the point or scene that show it."""

    __slots__ = ("facts", "statement", "status", "witness")
    status: str
    statement: Statement
    facts: tuple[Fact, ...]
    witness: Point | Scene  # for a proved statement, an example of its hypotheses

    def __new__(cls, *_: object) -> NoReturn:
        raise TypeError("only the kernel makes a Certificate")

    @property
    def assumptions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(label for fact in self.facts for label in fact.assumptions))


def certify(
    statement: Statement, status: str, witness: Point | Scene, *facts: Fact
) -> Certificate:
    """Check the evidence for a status. The facts are, in order:

    - for `proved`, the claim and its definedness; for `refuted` in a scene, its definedness;
    - then, if the witness is a point and not a scene, `statement.showing(status, point)`.
    """
    if type(statement) is not Statement:
        raise MalformedError("a certificate is about a Statement")
    general = [statement.claim, defined(statement.claim)] if status == "proved" else []
    if type(witness) is Scene:
        witness = Scene(witness.model, MappingProxyType(dict(witness.values)))
        shown = [*statement.given, *map(defined, statement.given)]
        if status != "proved":
            general, shown = [defined(statement.claim)], [*shown, ~statement.claim]
        if status not in ("proved", "refuted") or witness.evaluate(all_of(*shown)) is not True:
            raise RefusedError("the model does not show it")
        wanted = [(statement.hypotheses, claim) for claim in general]
    else:
        assert not isinstance(witness, Scene)
        witness = MappingProxyType({v: term(value) for v, value in witness.items()})
        wanted = [(statement.hypotheses, claim) for claim in general]
        wanted.append(((), statement.showing(status, witness)))
    if len(facts) != len(wanted) or any(type(fact) is not Fact for fact in facts):
        raise RefusedError(f"{status} needs {len(wanted)} facts")
    for index, (fact, (allowed, claim)) in enumerate(zip(facts, wanted, strict=True)):
        if shape(fact.claim) != shape(claim) or any(p not in allowed for p in fact.given):
            raise RefusedError("a fact is not the one that the statement needs")
        if fact.assumptions and (status, index) != ("proved", 0):
            raise RefusedError("only the claim of a proved statement may rest on assumptions")
    certificate = object.__new__(Certificate)
    certificate._fill(status=status, statement=statement, facts=facts, witness=witness)
    return certificate
