"""From facts to certificates: what it takes to call a statement proved, refuted or undefined."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, function
from vcforget.kernel.semantics import Scene
from vcforget.kernel.sorts import BOOL, CURVE
from vcforget.kernel.terms import Frozen, Term, shape, substitute, term, variable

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
        # Only its formula shows that a function has an integral. It must not lose its argument.
        x, closed = variable("x"), {v: f for v, f in point.items() if not f.free}
        curves = {v: function(x, f(x) + 0 * x) for v, f in closed.items() if v.sort == CURVE}
        claim, *given = (substitute(p, curves) for p in (self.claim, *self.given))
        allowed = [*map(defined, given), *self.given]
        shown = {
            "proved": [],
            "refuted": [defined(claim), ~self.claim],
            "undefined": [~defined(claim, generous=True)],
        }[status]
        return all_of(*map(defined, point.values()), substitute(all_of(*allowed, *shown), point))


class Certificate(Frozen):
    """A statement's status, with the facts and the witness that show it.

    The witness of a proved statement is an example of its hypotheses.
    """

    __slots__ = ("facts", "point", "scene", "statement", "status")
    status: str
    statement: Statement
    facts: tuple[Fact, ...]
    point: Point
    scene: Scene | None

    def __init__(self, *_: object) -> None:
        raise TypeError("only the kernel makes a Certificate")

    @property
    def assumptions(self) -> tuple[str, ...]:
        """The status holds only if these do."""
        return tuple(dict.fromkeys(label for fact in self.facts for label in fact.assumptions))


def certify(
    statement: Statement, status: str, point: Point, *facts: Fact, scene: Scene | None = None
) -> Certificate:
    """Check the evidence for a status.

    The last fact is `statement.showing(status, point)`, and whatever it supposes must evaluate as
    true in the scene. For `proved`, the claim and its definedness come before it.
    """
    if type(statement) is not Statement or not (scene is None or type(scene) is Scene):
        raise MalformedError("a certificate is about a Statement, perhaps in a Scene")
    point = MappingProxyType({v: term(value) for v, value in point.items()})
    claims = [statement.claim, defined(statement.claim)] if status == "proved" else []
    claims.append(statement.showing(status, point))
    if len(facts) != len(claims) or any(type(fact) is not Fact for fact in facts):
        raise RefusedError(f"{status} needs {len(claims)} facts")
    pairs = zip((fact.claim for fact in facts), claims, strict=True)
    if any(shown is not needed and shape(shown) != shape(needed) for shown, needed in pairs):
        raise RefusedError("a fact is not the one that the statement needs")
    *general, shown = facts
    if general and not {p for fact in general for p in fact.given} <= {*statement.hypotheses}:
        raise RefusedError("a fact supposes more than the statement does")
    if shown.given and (scene is None or scene.evaluate(all_of(*shown.given)) is not True):
        raise RefusedError("the model does not show it")
    certificate = object.__new__(Certificate)
    certificate._fill(status=status, statement=statement, facts=facts, point=point, scene=scene)
    return certificate
