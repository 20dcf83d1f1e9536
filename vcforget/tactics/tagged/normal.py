"""Random terms as lemmas state them: with definitions written out, and sums indexed by time."""

from collections.abc import Iterator, Sequence

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, fresh, subterms
from vcforget.syntax.matching import atoms
from vcforget.tactics import linearity
from vcforget.tactics.context import Context, Tactic
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.sums import moves
from vcforget.tactics.tagged import clauses
from vcforget.tactics.tagged.applying import Applier, shown
from vcforget.tactics.tagged.clauses import EQUAL
from vcforget.tactics.tagged.matching import spine
from vcforget.tactics.tagged.opening import rewritten
from vcforget.tactics.tagged.splitting import ONE, ZERO, split
from vcforget.tactics.tagged.tidying import tidy


def by_normal_variables(
    context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic
) -> Fact:
    if goal.op != "integrable":
        new, reasons = _normal(context, goal, is_inside=False)
        if reasons:
            return context.conclude(goal, rest(context, new, ()), *reasons)
        raise context.stuck(goal)
    law, f = goal.args
    new, reasons = _normal(context, f(z := context.fresh(f.args[0], goal)))
    if not reasons:
        raise context.stuck(goal)
    rule = axiom("integrable_dominated", law=law, X=f, Y=function(z, new))
    each = facts.generalise(context.conclude(rule.given[1].args[0](z), *reasons), z)
    return context.conclude(goal, rule, each, rest(context, rule.given[0], ()))


def _normal(context: Context, t: Term, *, is_inside: bool = True) -> tuple[Term, list[Fact]]:
    reasons, whole = [], t
    for atom in reversed(atoms(t)):
        if (equation := next(_equations(context, atom, whole, is_inside), None)) is not None:
            t, congruence = rewritten(t, equation)
            reasons += [equation, congruence]
    return t, reasons


def _equations(context: Context, atom: Term, whole: Term, is_inside: bool) -> Iterator[Fact]:
    if atom.op == "expect":
        z = context.fresh(atom.args[1].args[0], atom)
        new, reasons = _normal(context, body := atom.args[1](z))
        if reasons:
            each = context.conclude(eq(body, linearity.combined([(ONE, new)])), *reasons)
            yield linearity.as_combination(context, atom, z, [(ONE, new)], each, shown)
    elif atom.op == "sum" and (move := _by_time(atom, whole)) is not None:
        yield moves.moved(context, atom, move)
    elif is_inside and _is_value(atom):
        for trigger in clauses.from_hypotheses(context, atom):
            if trigger.bound is not None and spine(atom)[0] not in trigger.bound.free:
                yield from (b.shown() for b in Applier().bounds(context, atom, EQUAL, trigger))


def _is_value(t: Term) -> bool:
    """Whether it is a random variable at some sample."""
    return t.op == "apply" and t.sort == REAL and t.args[1].sort not in (REAL, INT)


def _by_time(fold: Term, whole: Term) -> moves.Move | None:
    """The move that makes the latest random term over its range have its index."""
    i = fresh(fold.args[0].args[0], whole)
    alike = (t for t in atoms(whole) if t.op == "sum" and t.args[1:] == fold.args[1:])
    terms = [t.args[0] for each in alike for t in subterms(each.args[0](i)) if _is_value(t)]
    indices = [split(t.args[1], i) for t in terms if t.op == "apply" and i in t.args[1].free]
    slopes = {rational(pieces.get(((i, 1),), i)) for pieces in indices}
    if slopes not in ({1}, {-1}) or any(len(pieces) > 1 + (() in pieces) for pieces in indices):
        return None
    offsets = [pieces.get((), ZERO) for pieces in indices]
    offset = max(offsets, key=lambda each: rational(tidy(each - offsets[0])) or 0)
    if offset.sort != INT or (slopes == {1} and offset is ZERO):
        return None
    return moves.Move(1, tidy(-offset)) if slopes == {1} else moves.Move(-1, offset)
