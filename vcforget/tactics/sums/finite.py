"""Closed forms of finite sums, and sums with their index reversed or moved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, eq, function
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import atoms
from vcforget.syntax.sympy_bridge import UntranslatableError, product
from vcforget.tactics import (
    functional_lemmas,
    linearity,
    neighbours,
    polynomials,
    prover,
    sum_lemmas,
)
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import at
from vcforget.tactics.neighbours import GIVING_UP
from vcforget.tactics.prover import Tactic
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.sums import branches, gosper, recurrences, series, summands
from vcforget.tactics.sums.summands import is_sum


def closed_forms(context: Context, found: Sequence[Term]) -> Iterator[Fact]:
    """For each sum its value, or else a simpler sum; for each series its value."""
    plain = summands.plain(context)
    for body, low, *high in dict.fromkeys(atom.args for atom in found if is_sum(atom)):
        atom = Term("sum" if high else "series", body, low, *high)
        methods = (_written_out, _of_simpler_terms, _summed, _simpler, _without_constant)
        for method in (branches.closed_form, *(methods if high else [series.closed_form])):
            with suppress(*GIVING_UP):
                yield method(plain, atom)
                break


def by_closed_forms(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    found = closed_forms(context, atoms(goal, *context.given))
    if not (closed := [fact for fact in found if not _is_supposed(context, goal, fact)]):
        raise context.stuck(goal)
    new, reasons = substituted(goal, closed)
    inner = context.supposing(*(fact.claim for fact in closed)) if new == goal else context
    return context.conclude(goal, rest(inner, new, hints), *closed, *reasons)


def _is_supposed(context: Context, goal: Term, fact: Fact) -> bool:
    return {*conjuncts(fact.claim)} <= {*context.given} and substituted(goal, [fact])[0] is goal


def substituted(goal: Term, forms: Sequence[Fact]) -> tuple[Term, list[Fact]]:
    """The goal with each closed form in place of its sum."""
    reasons = []
    for equation in (p for fact in forms for p in conjuncts(fact.claim) if p.op == "eq"):
        goal, congruence = rewrite(goal, *equation.args)
        reasons.append(congruence)
    return goal, reasons


def _written_out(context: Context, atom: Term) -> Fact:
    if neighbours.whole_number(atom.args[2] - atom.args[1]) is None:
        raise context.stuck(atom)
    return _valued(context, atom, atom, [])


def _valued(context: Context, atom: Term, value: Term, reasons: Sequence[Fact]) -> Fact:
    value, more = neighbours.related(context, value)
    if any(map(is_sum, atoms(value))):
        raise context.stuck(atom)
    return context.conclude(eq(atom, value), *reasons, *more)


def _of_simpler_terms(context: Context, atom: Term) -> Fact:
    """A sum of sums, with the inner ones in closed form."""
    index, (body, low, high) = summands.index_for(context, atom), atom.args
    inside, summand, reasons = context.supposing(low <= index, index <= high), body(index), []
    while closed := [*closed_forms(inside, atoms(summand))]:
        summand, congruences = substituted(summand, closed)
        reasons += [*closed, *congruences]
    if not reasons:
        raise context.stuck(atom)
    simpler = Term("sum", function(index, summand), low, high)
    same = inside.conclude(eq(body(index), summand), *reasons)
    rules = [
        functional_lemmas.sum_monotone(F=a.args[0], G=b.args[0], m=low, n=high)
        for a, b in ((atom, simpler), (simpler, atom))
    ]
    each = [sum_lemmas.for_each(context, rule.given[1], same, index=index) for rule in rules]
    return context.conclude(eq(atom, simpler), *rules, *each)


def _without_constant(context: Context, atom: Term) -> Fact:
    """A multiple of a sum of numbers, whose first terms can then be added up."""
    index, (body, low, high) = summands.index_for(context, atom), atom.args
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
    index, (body, _, high) = summands.index_for(context, atom), atom.args
    pieces, expansions = [], []
    for addend in gosper.addends(body(index), index):
        try:
            expansion, size = as_expansion(addend, index)
        except UntranslatableError:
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
    return _valued(context, atom, value, [shown, *cuts, *reasons])


def as_expansion(addend: gosper.Addend, index: Term) -> tuple[Fact, Term]:
    """The binomial theorem whose terms are a constant times these atoms, and that constant."""
    match addend.only("binomial", "factorial").powers:
        case [(atom, 1)] if atom.args[1:] == (index,) and index not in atom.args[0].free:
            top = atom.args[0]
        case _:
            raise UntranslatableError("no binomial expansion")
    others = [pair for pair in addend.powers if pair[0] != atom]
    rising, falling = (
        gosper.Addend(term(1), tuple(p for p in others if gosper.falls(p[0], index) == down))
        for down in (False, True)
    )
    bases = rising.ratio(index), falling.at(index, -index).ratio(index)
    size = substitute(rising.atoms, {index: 0}) * substitute(falling.atoms, {index: top})
    return at(recurrences.binomial_theorem(), n=top, x=bases[0], y=bases[1]), size


def _cut_short(context: Context, expansion: Fact, high: Term) -> Fact:
    """The expansion that stops at `high`, as the whole less a few terms."""
    (body, _, top), value = expansion.claim.args[0].args, expansion.claim.args[1]
    if neighbours.whole_number(top - high) is None:
        raise context.stuck(expansion.claim)
    rule = at(sum_lemmas.split(), F=body, k=0, m=high + 1, n=top)
    claim = eq(Term("sum", body, 0, high), value - rule.claim.args[1].args[1])
    return context.conclude(claim, *(prover.discharged(context, f) for f in (rule, expansion)))


def _moved(context: Context, atom: Term, low: Term, *, backwards: bool) -> tuple[Term, Fact]:
    """The same terms counted from `low`, and the rule that shows it."""
    index, (body, first, last) = summands.index_for(context, atom), atom.args
    by = low + last if backwards else low - first
    summand = function(index, neighbours.tidy(body(by - index if backwards else index - by))[0])
    rule = sum_lemmas.reflected() if backwards else sum_lemmas.shifted()
    moved = Term("sum", summand, low, neighbours.tidy(low + last - first)[0])
    return moved, at(rule, F=body, G=summand, k=by, m=first, n=last)


def _reindexed(context: Context, atom: Term, moved: Term, rule: Fact) -> Fact:
    return context.conclude(eq(atom, moved), summands.applied(context, rule, summands.by_identity))


def _simpler(context: Context, atom: Term) -> Fact:
    """The sum counted so that its terms no longer depend on where it starts or stops."""
    body, first, _ = atom.args
    for backwards in (True, False):
        moved, rule = _moved(context, atom, term(0) if first.free else first, backwards=backwards)
        if len(moved.args[0].free) < len(body.free):
            return _reindexed(context, atom, moved, rule)
    raise context.stuck(atom)


def by_terms(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Sums of one length, compared term by term, forwards or backwards."""
    first, *others = [atom for atom in atoms(goal) if atom.op == "sum"] or [goal]
    lengths = {
        neighbours.tidy(atom.args[2] - atom.args[1])[0] for atom in (first, *others) if others
    }
    if len(lengths) != 1:
        raise context.stuck(goal)
    plain = summands.plain(context)
    for backwards in (False, True):
        with suppress(*GIVING_UP), context.rationed(goal, context.budget.left * 0.6):
            forms = []
            for atom in others:
                moved, rule = _moved(plain, atom, first.args[1], backwards=backwards)
                forms.append(
                    _reindexed(plain, atom, Term("sum", *moved.args[:2], first.args[2]), rule)
                )
            aligned, reasons = substituted(goal, forms)
            shown = linearity.compare_inside(plain, aligned, lambda c, p: rest(c, p, ()))
            return context.conclude(goal, shown, *forms, *reasons)
    raise context.stuck(goal)
