"""Closed forms of finite sums."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, eq, function
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import atoms
from vcforget.syntax.sympy_bridge import product
from vcforget.tactics import (
    linearity,
    neighbours,
    polynomials,
    prover,
    sum_lemmas,
)
from vcforget.tactics.context import Context, StuckError, Tactic
from vcforget.tactics.lemmas import at
from vcforget.tactics.polynomials import UnsuitedError
from vcforget.tactics.rewriting import Rewritten
from vcforget.tactics.sequences.indices import entered
from vcforget.tactics.sums import gosper, moves, power_series, series, summands
from vcforget.tactics.sums.moves import substituted
from vcforget.tactics.sums.summands import is_sum


def closed_forms(context: Context, found: Sequence[Term]) -> Iterator[Fact]:
    """For each sum its value, or else a simpler sum; for each series its value."""
    plain = summands.plain(context)
    for body, low, *high in dict.fromkeys(atom.args for atom in found if is_sum(atom)):
        atom = Term("sum" if high else "series", body, low, *high)
        methods = (_valued, _of_simpler_terms, _summed, _without_constant)
        for method in methods if high else [series.closed_form]:
            with suppress(StuckError):
                yield method(plain, atom)
                break


def by_closed_forms(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    found = closed_forms(context, atoms(goal, *context.given))
    if not (closed := [fact for fact in found if not _is_supposed(context, goal, fact)]):
        raise context.stuck(goal)
    new, reasons = substituted(goal, closed)
    inner = context.supposing(*(fact.claim for fact in closed)) if new == goal else context
    return context.conclude(goal, rest(inner, new, hints), *reasons)


def _is_supposed(context: Context, goal: Term, fact: Fact) -> bool:
    return {*conjuncts(fact.claim)} <= {*context.given} and substituted(goal, [fact])[0] is goal


def _valued(context: Context, atom: Term, value: Term | None = None, *reasons: Fact) -> Fact:
    """If no sum is left of this value, or of a short sum itself, once it is written out."""
    value, more = neighbours.related(context, atom if value is None else value)
    if any(map(is_sum, atoms(value))):
        raise context.stuck(atom)
    return context.conclude(eq(atom, value), *reasons, *more)


def _of_simpler_terms(context: Context, atom: Term) -> Fact:
    """With the sums within it in closed form, and the cases that its range settles gone."""

    def simplify(inside: Context, summand: Term) -> Rewritten:
        summand, reasons = neighbours.decided(inside, summand)
        while closed := [*closed_forms(inside, atoms(summand))]:
            summand, more = substituted(summand, closed)
            reasons += more
        if not reasons:
            raise context.stuck(atom)
        return summand, reasons

    return moves.moved(context, atom, moves.Move(), simplify)


def _without_constant(context: Context, atom: Term) -> Fact:
    """A multiple of a sum of numbers, whose first terms can then be added up."""
    index, (body, low, high) = entered(context, atom)[1], atom.args
    size, powers = polynomials.factors(body(index))
    own, fixed = (
        product(f**count for f, count in powers if (index in f.free) == varies)
        for varies in (True, False)
    )
    if not fixed.free or own.free != (index,):
        raise context.stuck(atom)
    claim = eq(atom, size * fixed * Term("sum", function(index, own), low, high))
    return linearity.compare_inside(context, claim, prover.prove)


def _summed(context: Context, atom: Term) -> Fact:
    """A sum that telescopes, perhaps but for multiples of binomial expansions."""
    context.budget.spend(summands.PROPOSAL)
    index, (body, _, high) = entered(context, atom)[1], atom.args
    pieces, expansions = [], []
    for addend in gosper.addends(body(index), index):
        try:
            expansion, size = as_expansion(addend, index)
        except UnsuitedError:
            pieces.append(gosper.antidifference(addend, index).whole)
            continue
        multiple, rest = gosper.reduced(addend, index, term(1))
        pieces.append(rest.whole)
        if multiple != term(0):
            so_far = Term("sum", expansion.claim.args[0].args[0], 0, index - 1)
            pieces.append(multiple * size * so_far)
            expansions.append(expansion)
    cuts = [_cut_short(context, expansion, high + 1 - 1) for expansion in expansions]
    shown = summands.telescoped(context, atom, function(index, gosper.added(pieces)))
    value, reasons = substituted(shown.claim.args[1], cuts)
    return _valued(context, atom, value, shown, *reasons)


def as_expansion(addend: gosper.Addend, index: Term) -> tuple[Fact, Term]:
    """The binomial theorem whose terms are a constant times these atoms, and that constant."""
    match addend.only("binomial", "factorial").powers:
        case [(atom, 1)] if atom.args[1:] == (index,) and index not in atom.args[0].free:
            top = atom.args[0]
        case _:
            raise UnsuitedError("no binomial expansion")
    others = [pair for pair in addend.powers if pair[0] != atom]
    rising, falling = (
        gosper.Addend(term(1), tuple(p for p in others if gosper.falls(p[0], index) == down))
        for down in (False, True)
    )
    bases = rising.ratio(index), falling.at(index, -index).ratio(index)
    size = substitute(rising.atoms, {index: 0}) * substitute(falling.atoms, {index: top})
    return at(power_series.binomial_theorem(), n=top, x=bases[0], y=bases[1]), size


def _cut_short(context: Context, expansion: Fact, high: Term) -> Fact:
    """The expansion that stops at `high`, as the whole less a few terms."""
    (body, _, top), value = expansion.claim.args[0].args, expansion.claim.args[1]
    if neighbours.whole_number(top - high) is None:
        raise context.stuck(expansion.claim)
    rule = sum_lemmas.split["sum"](F=body, k=0, m=high + 1, n=top)
    claim = eq(Term("sum", body, 0, high), value - rule.claim.args[1].args[1])
    return context.conclude(claim, *(prover.discharged(context, f) for f in (rule, expansion)))
