"""Means and sums rewritten: by the equations that are known of them, and by linearity."""

from dataclasses import dataclass
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function
from vcforget.kernel.terms import Term, fresh, variable
from vcforget.syntax.matching import atoms, same
from vcforget.tactics import linearity
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.sums import moves
from vcforget.tactics.tagged import clauses, grounding
from vcforget.tactics.tagged.abstracting import has_foreign
from vcforget.tactics.tagged.applying import Applier, shown
from vcforget.tactics.tagged.clauses import EQUAL, Clause
from vcforget.tactics.tagged.congruence import on_surface
from vcforget.tactics.tagged.splitting import ONE, multiplied, separated, split
from vcforget.tactics.tagged.tidying import tidy

_MOST_REWRITES = 24
_OPENED = ("expect", "sum", "product")
_PLACE = variable("(place)")


def rewritten(t: Term, equation: Fact) -> tuple[Term, Fact]:
    """With the right side of the equation for its left, and why that changes nothing."""
    old, new = equation.claim.args
    place = fresh(_PLACE, t)
    around = function(place, on_surface(t, old, place))
    return around(new), facts.congruence(around, old, new)


@dataclass(frozen=True)
class Opener:
    """If `expanding`, each mean and sum becomes a combination of those of monomials."""

    applier: Applier
    expanding: bool = False
    but: Clause | None = None  # a hypothesis that is not to be used

    def opened(self, context: Context, t: Term) -> tuple[Term, list[Fact]]:
        """The new term, and facts from which logic sees that it is the same."""
        reasons: list[Fact] = []
        for _ in range(_MOST_REWRITES):
            found = (self._equation(context, a) for a in atoms(t) if a.op in _OPENED)
            if (equation := next((each for each in found if each is not None), None)) is None:
                break
            t, congruence = rewritten(t, equation)
            reasons += [equation, congruence]
        return t, reasons

    def _equation(self, context: Context, atom: Term) -> Fact | None:
        key = ("equation", self.expanding, self.but, atom)
        return attempt(context.remembered, key, partial(self._first_equation, context, atom))

    def _first_equation(self, context: Context, atom: Term) -> Fact:
        lemmas = clauses.from_lemmas(context, atom) if atom.op == "expect" else []
        for trigger in (*clauses.from_hypotheses(context, atom), *lemmas):
            if trigger.clause is not self.but:
                for bound in self.applier.bounds(context, atom, EQUAL, trigger):
                    return bound.shown()
        if atom.op == "product":
            i = context.fresh(atom.args[0].args[0], atom)
            if not self.opened(context.supposing(*linearity.range_of(atom, i)), atom.args[0](i))[1]:
                raise context.stuck(atom)
            return moves.moved(context, atom, moves.Move(), self.opened)
        return (self._of_sum if atom.op == "sum" else self._of_mean)(context, atom)

    def _of_mean(self, context: Context, mean: Term) -> Fact:
        law, f = mean.args
        body = f(z := context.fresh(f.args[0], mean))
        if z not in body.free:
            return context.conclude(eq(mean, body), axiom("expectation_constant", law=law, c=body))
        if not self.expanding:
            raise context.stuck(mean)
        if body.op == "sum" and z not in (body.args[1] + body.args[2]).free:
            i = fresh(body.args[0].args[0], body, law)
            terms, ends = function(i, function(z, body.args[0](i))), body.args[1:]
            rule = axiom("expectation_sum", law=law, T=terms, m=ends[0], n=ends[1])
            needs = (shown(context, need) for need in rule.given)
            return context.conclude(eq(mean, rule.claim.args[1]), rule, *needs)
        pieces = _pieces(separated(body, z), z, expanding=True)
        return self._combined(context, mean, z, pieces, body, [])

    def _of_sum(self, context: Context, fold: Term) -> Fact:
        f = fold.args[0]
        i = context.fresh(f.args[0], fold)
        body, reasons = self.opened(context.supposing(*linearity.range_of(fold, i)), f(i))
        pieces = _pieces(body, i, expanding=has_foreign(body))
        if not self.expanding and any(i in piece.free for _, piece in pieces):
            pieces = [(ONE, body)]
        return self._combined(context, fold, i, pieces, body, reasons)

    def _combined(
        self,
        context: Context,
        whole: Term,
        x: Term,
        pieces: list[tuple[Term, Term]],
        new: Term,
        reasons: list[Fact],
    ) -> Fact:
        """The reasons show that its body is `new`, which is the combination of these pieces."""
        body = linearity.function_of(whole)(x)
        if x in body.free and len(pieces) == 1 and pieces[0][0] is ONE and same(pieces[0][1], body):
            raise context.stuck(whole)
        inner = context.supposing(*linearity.range_of(whole, x))
        merged = linearity.combined(pieces)
        each = grounding.quickly(inner, eq(new, merged))
        each = inner.conclude(eq(body, merged), each, *reasons)
        return linearity.as_combination(context, whole, x, pieces, each, shown)


def _pieces(body: Term, x: Term, *, expanding: bool) -> list[tuple[Term, Term]]:
    found = split(body, x, expanding).items()
    return [(tidy(c), multiplied(piece)) if piece else (ONE, tidy(c)) for piece, c in found]
