"""The guarantees that are returned: each kind of bound, for each family of weights.

A claim holds its bound in one piece, with drift, both sides and the cap at 1. That piece is what
`vcforget.formulas._guarantees` computes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from vcforget import proofs
from vcforget.proofs import INTEGER, Lemma, Proof, Term, all_of, exists, forall, function, variable

from ..general import Pr, R_bar, a
from ..repaired import consequences
from ..repaired.definitions import G, g
from ..setting import CONFIDENCE
from ..symbols import alpha, delta, n, r_emp, w
from . import combining, definitions, parts, weights
from .definitions import CUTOFF, SECOND_CUTOFF, SIDES, at, finished, risk_fails, sides, width_fails
from .parts import Part
from .tilts import EXAMPLE, rung, theorem, tilt
from .weights import Family


@dataclass(frozen=True)
class Guarantee:
    step: proofs.Step
    bound: Callable[[], Term]  # on the risk, as a term in the weighted risk

    @property
    def computed(self) -> Term:
        """With a number for the rung, since the claim allows any rule that picks one."""
        return self.bound().where({rung: function(r_emp, variable("rung", INTEGER))})


_ALWAYS = (*CONFIDENCE, *definitions.MAY_DRIFT, definitions.HAS_MEAN_LAG)


def _from_width(name: str, title: str, part: Part) -> Guarantee:
    @theorem(
        f"bound.weights.{name}",
        lambda: Pr(width_fails(part.at(delta / sides))) <= delta,
        given=[*part.given, *_ALWAYS, *SIDES],
        title=title,
    )
    def step(p: Proof) -> Lemma:
        p.have((delta / sides > 0) & (delta / sides < 1))
        each = [p.use(part.step.at(sigma=side, delta=delta / sides)) for side in (1, -1)]
        return p.use(combining.on_sides.at(y=part.at(delta / sides)), by=each)

    return Guarantee(step, lambda: finished(r_emp + part.at(delta / sides)))


def _from_bound(name: str, title: str, part: Part) -> Guarantee:
    @theorem(
        f"bound.weights.{name}",
        lambda: Pr(risk_fails(part.term())) <= delta,
        given=[*part.given, *_ALWAYS],
        title=title,
    )
    def step(p: Proof) -> list[Lemma]:
        return [p.use(combining.on_risk.at(first=function(r_emp, part.term()))), p.use(part.step)]

    return Guarantee(step, lambda: finished(part.term()))


_COUNTED, _LINEAR = "by the growth function", "for a finite class or stumps"
FOR_ANY_WEIGHTS = (
    _from_width("a", "The width of Theorem A", parts.A),
    _from_width("a_counted", f"The width of Theorem A {_COUNTED}", parts.A_COUNTED),
    _from_width("c", "The width of Theorem C", parts.C),
    _from_width("d", "The width of Theorem D", parts.D),
    _from_width("d_linear", f"The width of Theorem D {_LINEAR}", parts.D_LINEAR),
    _from_bound("b", "The bound of Theorem B", parts.B),
    _from_bound("b_counted", f"The bound of Theorem B {_COUNTED}", parts.B_COUNTED),
    _from_bound("ladder", "The bound of Theorem D", parts.LADDER),
    _from_bound("ladder_linear", f"The bound of Theorem D {_LINEAR}", parts.LADDER_LINEAR),
    _from_bound("a_and_b", "The lesser bound of Theorems A and B", parts.A_AND_B),
    _from_bound("a_and_b_counted", f"That of Theorems A and B {_COUNTED}", parts.A_AND_B_COUNTED),
    _from_bound("c_and_ladder", "The lesser bound of Theorems C and D", parts.C_AND_LADDER),
    _from_bound("d_and_b", f"That of Theorems D and B {_LINEAR}", parts.D_AND_B),
)


@dataclass(frozen=True)
class _Instance:
    """Hypotheses on any weights, at a family. It proves those on the weights, and the rest stay."""

    family: Family
    general: tuple[Term, ...]

    @property
    def _lags(self) -> dict[Term, Term]:
        return {c.tail: c.lags for c in (CUTOFF, SECOND_CUTOFF) if c.within_tail in self.general}

    @property
    def values(self) -> dict[Term, Term]:
        tails = {tail: self.family.tail.where({n: lags}) for tail, lags in self._lags.items()}
        return self.family.values | tails

    @property
    def given(self) -> list[Term]:
        kept = [p for p in self.general if self.values.keys().isdisjoint(p.free)]
        cutoffs = [p.where({n: x}) for x in self._lags.values() for p in self.family.cutoff]
        return [*self.family.given, *kept, *cutoffs]

    def use(self, p: Proof, step: proofs.Step, **more: Term | int) -> Lemma:
        known = [p.use(self.family.conditions)]
        known += [p.use(self.family.tail_step.at(n=lags)) for lags in self._lags.values()]
        values = {v: x for v, x in self.values.items() if v in step.statement.variables}
        return p.use(step.at(values, **more), by=known)


def _for_family(family: Family, general: Guarantee) -> Guarantee:
    instance = _Instance(family, tuple(general.step.hypotheses))
    step = theorem(
        general.step.id.replace("weights", family.name),
        lambda: general.step.statement.claim.where(instance.values),
        given=instance.given,
        title=f"{general.step.title}, {family.words}",
    )
    step.proof(lambda p: instance.use(p, general.step))
    return Guarantee(step, lambda: general.bound().where(instance.values))


_SEQUENCES = {
    v: variable(v.value, (INTEGER, v.sort))
    for v in (alpha, CUTOFF.lags, CUTOFF.ghosts, CUTOFF.log_growth, tilt)
}
BY_RATE = {v: sequence(g) for v, sequence in _SEQUENCES.items()}


def _for_grid(name: str, title: str, part: Part) -> Guarantee:
    """Its bound is for one rate, whose α and parameters the claim gives the index g."""
    instance = _Instance(weights.FINITE, part.given)

    def bound() -> Term:
        return proofs.minimum(1, r_emp + part.at(delta / G)).where(instance.values)

    def fails() -> Term:
        return exists(w, R_bar > at(bound())).where(instance.values)

    @theorem(
        f"part.one_rate{name}",
        lambda: Pr(fails()) <= delta / G,
        given=[*instance.given, *CONFIDENCE, G >= 1],
        title=f"{title}, at one rate of a grid",
    )
    def one(p: Proof) -> list[Lemma]:
        p.have((delta / G > 0) & (delta / G < 1))
        within = instance.use(p, part.step, sigma=1, delta=delta / G)
        width = part.at(delta / G).where(instance.values)
        return [within, p.use(combining.added.at(a=instance.values[a], y=width))]

    each = {v: x for v, x in BY_RATE.items() if v in all_of(*instance.given).free}
    indexed = [p.where(each) for p in one.hypotheses]
    constant = {_SEQUENCES[v]: function(g, EXAMPLE.values[v]) for v in each}

    @theorem(
        f"bound.grid{name}",
        lambda: Pr(exists(g, all_of(0 <= g, g <= G - 1, fails().where(each)))) <= delta,
        given=[forall(g, p) if g in p.free else p for p in indexed],
        title=f"{title}, at all G rates of a grid, of which some may be 0",
        example=EXAMPLE.at(constant),
    )
    def step(p: Proof) -> list[Lemma]:
        return [consequences.split_delta, p.use(one.at(each))]

    GRID_LEMMAS.append(one)
    return Guarantee(step, bound)


GRID_LEMMAS: list[proofs.Step] = []
GUARANTEES = (
    *FOR_ANY_WEIGHTS,
    *(_for_family(f, each) for f in (weights.ENDLESS, weights.FINITE) for each in FOR_ANY_WEIGHTS),
    _for_grid("", "The least width of Theorems A, C and D", parts.LEAST),
    _for_grid("_linear", f"The lesser width of Theorems A and D {_LINEAR}", parts.LEAST_LINEAR),
)
STEPS = (*GRID_LEMMAS, *(each.step for each in GUARANTEES))
