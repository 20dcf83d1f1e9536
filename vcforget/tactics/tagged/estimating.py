"""Bounds on the parts of a term: from hypotheses and lemmas, and from what is inside them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term
from vcforget.tactics import linearity
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.lines import events as witnesses
from vcforget.tactics.loop import subgoal
from vcforget.tactics.screening import looks_false
from vcforget.tactics.tagged import clauses, congruence, events, grounding
from vcforget.tactics.tagged.abstracting import has_foreign, is_foreign, is_opaque
from vcforget.tactics.tagged.applying import Applier, Bound, related, shown
from vcforget.tactics.tagged.clauses import EQUAL, ORDERS, UP, Trigger
from vcforget.tactics.tagged.extremes import Range
from vcforget.tactics.tagged.opening import Opener
from vcforget.tactics.tagged.tidying import is_arithmetic, tidy

Source = Callable[[], Iterator[Bound]]
_RISING = ("add", "mul", "exp", "log", "sqrt", "max", "min", "pow", "abs", "sinh", "tanh")
_MOST_STEPS = 3


def positions(t: Term, way: int) -> Iterator[tuple[Term, int]]:
    """Each part, outermost first, with the bound on it that would give such a bound on `t`.

    That is a guess from the form: a factor is taken to be positive unless it has a minus sign.
    """
    if t.args and t.free and (not is_arithmetic(t) or t.op == "pow"):
        yield t, way
    if t.op in (*_RISING, "sub", "neg", "div"):
        for place, arg in enumerate(t.args):
            others = t.args[:place] + t.args[place + 1 :] if t.op in ("mul", "div", "pow") else ()
            is_turned = (t.op, place) in (("neg", 0), ("sub", 1), ("div", 1))
            yield from positions(arg, way if is_turned == any(map(_is_negated, others)) else -way)


def _is_negated(t: Term) -> bool:
    if t.op in ("mul", "div"):
        return _is_negated(t.args[0]) != _is_negated(t.args[1])
    return t.op == "neg" or (rational(t) or 0) < 0


def is_unknown(part: Term) -> bool:
    """Whether the search for numbers would need a bound on it."""
    return is_foreign(part) or (
        part.op in ("sum", "abs", "pow", "largest", "smallest") and has_foreign(part)
    )


@lru_cache(maxsize=2**12)
def _is_steep(t: Term) -> bool:
    """Whether it is exponential or logarithmic. A lemma that is too is the likelier to fit it."""
    is_own = t.op in ("exp", "log") or (t.op == "pow" and small_power(t) is None)
    return is_own or any(map(_is_steep, t.args))


def _says_steep(trigger: Trigger) -> bool:
    return any(map(_is_steep, (trigger.clause.conclusion, *trigger.clause.needs)))


class Estimator(Applier):
    """It looks inside means and sums."""

    def plainer(self, context: Context, t: Term) -> Term:
        return tidy(Opener(self, expanding=True).opened(context, tidy(t))[0])

    def is_hopeless(self, context: Context, claim: Term) -> bool:
        if is_opaque(claim) or claim.op not in ORDERS:
            return False
        implied = (fact.claim for fact in grounding.implied(context, claim))
        plain = [p for p in (*context.given, *implied) if not is_opaque(p)]
        return looks_false(Context(budget=context.budget).supposing(*plain), claim)

    def linked(self, context: Context, claim: Term) -> Fact:
        if (fact := attempt(super().linked, context, claim)) is not None:
            return fact
        known, wanted = claim.args
        if known.op == wanted.op == "integrable":
            z = context.fresh(wanted.args[1].args[0], claim)
            rule = axiom(
                "integrable_dominated", law=known.args[0], X=wanted.args[1], Y=known.args[1]
            )
            equal = self._pointwise(context, eq(wanted.args[1](z), known.args[1](z)))
            each = context.conclude(rule.given[1].args[0](z), equal)
            return context.conclude(claim, rule, facts.generalise(each, z))
        if claim.op in ORDERS and known.op in ("expect", "sum", "series"):
            return linearity.compare_inside(context, claim, self._pointwise)
        return grounding.quickly(context, claim)

    def _pointwise(self, context: Context, goal: Term) -> Fact:
        if goal.op not in (*ORDERS, "implies"):
            return shown(context, goal)
        if any(witnesses.quantifiers(goal, {})):
            return witnesses.by_witness(context, goal, self._pointwise, {})
        new, reasons = Opener(self, expanding=True).opened(context, goal)
        return context.conclude(goal, grounding.quickly(context, new), *reasons)

    def estimates(
        self, context: Context, t: Term, way: int, over: Sequence[Term]
    ) -> Iterator[Term]:
        samples = [v for v in over if v.sort not in (REAL, INT) and v in t.free]
        if samples and way != EQUAL and t.op != "expect":
            yield from [] if (end := Range(context, samples).end(t, way)) is None else [end]
        elif not any(is_unknown(part) for part, _ in positions(t, way)):
            yield from super().estimates(context, t, way, over)
        else:
            for bound in self._replaced(context, t, way, _MOST_STEPS):
                yield Opener(self).opened(context, bound)[0] if bound is not t else t

    def _replaced(self, context: Context, t: Term, way: int, steps: int) -> Iterator[Term]:
        """With bounds in place of its unknown parts, and at last as it is."""
        for part, own in positions(t, way) if steps else ():
            sources = [*self.sources(context, part, own), *self.inside(context, part, own)]
            found = (bound for source in sources if is_unknown(part) for bound in source())
            is_bounded = False
            for bound in found:
                is_bounded, new = True, congruence.on_surface(t, part, bound.term)
                yield from self._replaced(context, new, way, steps - 1)
            if is_bounded and way == EQUAL:
                return
            if is_bounded:
                break
        yield t

    def sources(
        self, context: Context, part: Term, way: int, wanted: Term | None = None
    ) -> Iterator[Source]:
        """Equations come before inequalities, and hypotheses before lemmas."""
        lemmas = clauses.from_lemmas(context, part) if part.op != "sum" else []
        usable = [t for t in lemmas if self.reach >= 0 or t.clause.notions]
        if wanted is not None:
            plain = (p for p in context.given if not is_opaque(p))
            is_steep = any(map(_is_steep, (part, wanted, *plain)))
            usable.sort(key=lambda t: (is_steep != _says_steep(t), -len(t.clause.notions)))
        triggers = [*clauses.from_hypotheses(context, part), *usable]
        for trigger in sorted(triggers, key=lambda trigger: trigger.way != EQUAL):
            if trigger.way in (way, EQUAL) and trigger.bound is not None:
                yield partial(self.bounds, context, part, way, trigger, wanted)

    def inside(self, context: Context, part: Term, way: int) -> Iterator[Source]:
        """Bounds that come from bounds on its terms, or on its variable."""
        if part.op == "sum":
            yield partial(self._termwise, context, part, way)
        elif part.op == "expect":
            yield partial(self._inside, context, part, way)

    def _termwise(self, context: Context, fold: Term, way: int) -> Iterator[Bound]:
        i = context.fresh(fold.args[0].args[0], fold)
        inner, body = context.supposing(*linearity.range_of(fold, i)), fold.args[0](i)
        for new in self._replaced(inner, body, way, _MOST_STEPS):
            if new is not body:
                yield _compared(context, fold, way, Term("sum", function(i, new), *fold.args[1:]))

    def _inside(self, context: Context, mean: Term, way: int) -> Iterator[Bound]:
        """Chances that cover a chance, or, but not at first, an end of a variable's range."""
        if events.is_chance(mean):
            for other in events.covers(context, mean) if way == UP else ():
                claim = mean <= other
                if self._is_linked(context, claim):
                    yield Bound(other, partial(self._link, context, claim))
        elif (
            self.reach
            and way != EQUAL
            and (end := Range(context, ()).of_mean(mean, way)) is not None
        ):
            yield _compared(context, mean, way, end)


def _compared(context: Context, part: Term, way: int, other: Term) -> Bound:
    claim = related(part, way, other)
    return Bound(other, partial(linearity.compare_inside, context, claim, subgoal))
