"""Comparing sums, series and expectations by comparing what is inside them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, function, integrable
from vcforget.kernel.terms import Term, substitute, subterms, term, variable
from vcforget.syntax.matching import same
from vcforget.tactics import functional_lemmas, prover
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import axiom

Pieces = Sequence[tuple[Term, Term]]  # each coefficient, with what it multiplies
Prove = Callable[[Context, Term], Fact]
_LINEAR = ("expect", "sum", "series")
_FOR_THE_REST = 1500  # of the budget: that it has a sign of its own is only a guess


def function_of(t: Term) -> Term:
    return t.args[-1] if t.op == "expect" else t.args[0]


def range_of(t: Term, x: Term) -> list[Term]:
    """What is known of the variable of a mean, a sum or a series."""
    return [] if t.op == "expect" else [t.args[1] <= x, *(x <= end for end in t.args[2:])]


def combined(pieces: Pieces) -> Term:
    return reduce(lambda merged, piece: piece[0] * piece[1] + merged, pieces, term(0))


@dataclass(frozen=True)
class _Functional:
    """One linear operation: the mean under a law, or the sum over a range."""

    example: Term
    x: Term

    @staticmethod
    def frame_of(t: Term) -> tuple[Term, ...]:
        return t.args[:1] if t.op == "expect" else t.args[1:]

    def matches(self, t: Term) -> bool:
        frames = self.frame_of(t), self.frame_of(self.example)
        return t.op == self.example.op and all(map(same, *frames))

    @property
    def guard(self) -> Term | None:
        return all_of(*known) if (known := range_of(self.example, self.x)) else None

    def of(self, body: Term) -> Term:
        f, frame = function(self.x, body), self.frame_of(self.example)
        return Term("expect", *frame, f) if self.guard is None else Term(self.example.op, f, *frame)

    def constant(self, c: Term) -> Fact:
        """What the operation makes of a constant, which for a sum must be 0."""
        match self.example.op, self.frame_of(self.example):
            case "expect", [law]:
                return axiom("expectation_constant", law=law, c=c)
            case "sum", [low, high]:
                return functional_lemmas.sum_constant(m=low, n=high, c=c)
        return functional_lemmas.series_zero(m=self.example.args[1])

    def rule(self, kind: str, first: Term, second: Term, **more: Term) -> Fact:
        f, g = function(self.x, first), function(self.x, second)
        match self.example.op, self.frame_of(self.example):
            case "expect", [law]:
                return axiom(f"expectation_{kind}", law=law, X=f, Y=g, **more)
            case "sum", [low, high]:
                lemma = functional_lemmas.sum_linear if more else functional_lemmas.sum_monotone
                return lemma(F=f, G=g, m=low, n=high, **more)
        return axiom(f"series_{kind}", F=f, G=g, m=self.example.args[1], **more)


def as_combination(
    context: Context, whole: Term, x: Term, pieces: Pieces, pointwise: Fact, prove: Prove
) -> Fact:
    """That a mean or a sum is Σ c·(the same of f), if its body is `combined(pieces)` at each x."""
    functional, zero = _Functional(whole, x), term(0)
    body, merged = pointwise.claim.args
    rules, values = [functional.constant(zero)], []
    for place, (c, f) in enumerate(pieces):
        rules.append(functional.rule("linear", f, combined(pieces[:place]), c=c))
        value = functional.of(f)
        if x not in f.free:
            rules.append(functional.constant(f))
            value = rules[-1].claim.args[1]
        values.append(value if c is term(1) else c * value)
    needs = [whole.args[1] <= whole.args[2] + 1] if whole.op == "sum" else []
    ordered = [functional.rule("monotone", *pair) for pair in ((body, merged), (merged, body))]
    if whole.op == "expect":
        needs = [integrable(whole.args[0], x, f) for f in (zero, *(f for _, f in pieces))]
        both = {"X": function(x, body), "Y": function(x, merged)}
        ordered.append(axiom("integrable_dominated", law=whole.args[0], **both))
    for rule in ordered:
        each = context.conclude(rule.given[-1].args[0](x), pointwise)
        rules += [rule, facts.generalise(each, x)]
    claim = eq(whole, reduce(Term.__add__, values) if values else zero)
    return context.conclude(claim, *rules, *(prove(context, need) for need in needs))


def _is_squared_sum(t: Term) -> bool:
    return t.op == "pow" and t.args[0].op in ("sum", "series") and rational(t.args[1]) == 2


def _linear_parts(t: Term) -> list[Term]:
    if _is_squared_sum(t):
        return [t.args[0]]
    if t.op in ("add", "sub", "neg", "mul", "div"):
        inside = t.args[:1] if t.op == "div" else t.args
        return [part for arg in inside for part in _linear_parts(arg)]
    return [t] if t.op in _LINEAR else []


@dataclass
class _Combination:
    """A linear combination, with a name for each coefficient and each functional in it."""

    functional: _Functional
    outside: dict[Term, Term] = field(default_factory=dict)
    inside: dict[Term, Term] = field(default_factory=dict)
    parts: list[tuple[Term, Term]] = field(default_factory=list)
    constant: Term = field(default_factory=lambda: term(0))

    def _name(self, t: Term, inner: Term | None = None) -> Term:
        name = variable(f"part{len(self.outside)}")
        self.outside[name], self.inside[name] = t, t if inner is None else inner
        return name

    def _mentions(self, t: Term) -> bool:
        return any(map(self.functional.matches, _linear_parts(t)))

    def add(self, t: Term, scale: Term) -> tuple[Term, Term]:
        """Add scale * t. Gives t in names, and t with each functional replaced by its body."""
        if self.functional.matches(t):
            body = function_of(t)(self.functional.x)
            self.parts.append((scale, name := self._name(t, body)))
            return name, body
        if not self._mentions(t):
            if rational(t) == 0:
                return t, t
            inner = t if self.functional.guard is None else term(0)
            self.constant += scale * (name := self._name(t, inner))
            return name, inner
        if _is_squared_sum(t):
            return self.add(t.args[0] * t.args[0], scale)
        if t.op in ("add", "sub", "neg"):
            scales = {"add": (scale, scale), "sub": (scale, -scale), "neg": (-scale,)}[t.op]
            named, opened = zip(*map(self.add, t.args, scales), strict=True)
            return Term(t.op, *named), Term(t.op, *opened)
        left, right = t.args
        if self._mentions(left):
            factor = right if rational(right) else self._name(right)
            names, body = self.add(left, Term(t.op, scale, factor))
            return Term(t.op, names, factor), Term(t.op, body, right)
        factor = self._name(left)
        names, body = self.add(right, scale * factor)
        return factor * names, left * body


def opens(goal: Term) -> bool:
    return goal.op in ("eq", "le", "ge") and any(map(_linear_parts, goal.args))


def is_alike(a: Term, b: Term) -> bool:
    """Whether both are means under one law or sums over one range, up to scale."""
    if a.op == b.op == "exp":
        return is_alike(a.args[0], b.args[0])
    own = [_Functional(part, part) for part in _linear_parts(a)]
    return any(each.matches(part) for each in own for part in _linear_parts(b))


def compare_inside(context: Context, goal: Term, prove: Callable[[Context, Term], Fact]) -> Fact:
    """Prove =, <= or >= between linear combinations from the same relation point by point.

    The longest sum, series or expectation of the goal is opened, with all others over its range.
    """
    found = [part for side in goal.args for part in _linear_parts(side)]
    if goal.op not in ("eq", "le", "ge") or not found:
        raise context.stuck(goal)
    opened = max(found, key=lambda t: sum(1 for _ in subterms(t)))
    x = context.fresh(function_of(opened).args[0], goal)
    functional = _Functional(opened, x)
    gap, sign = _Combination(functional), -1 if goal.op == "ge" else 1
    left, left_body = gap.add(goal.args[0], term(-sign))
    right, right_body = gap.add(goal.args[1], term(sign))
    merged = zero = term(0)
    rules = [functional.constant(zero)]
    if functional.guard is None:  # a constant is its own mean, and is no sum of itself
        rules.append(functional.constant(substitute(merged := gap.constant, gap.inside)))
    elif gap.constant is not zero:
        rest = substitute(gap.constant, gap.outside)
        with context.rationed(goal, _FOR_THE_REST):
            rules.append(prove(context, eq(rest, 0) if goal.op == "eq" else rest >= 0))
    within = context if functional.guard is None else context.supposing(functional.guard)
    pointwise = prove(within, Term(goal.op, left_body, right_body))

    outside = gap.constant if merged is zero else zero
    needs: list[Term] = []  # what the rules suppose and do not give each other
    if opened.op == "expect":
        needs += [integrable(opened.args[0], x, substitute(t, gap.inside)) for t in (zero, merged)]
    for scale, name in gap.parts:
        c, body, rest = (substitute(t, gap.inside) for t in (scale, name, merged))
        rules.append(functional.rule("linear", body, rest, c=c))
        needs += rules[-1].given[:1]
        merged = scale * name + merged
    identity = facts.algebra(sign * (right - left), merged + outside)
    nonzero = [prove(context, substitute(p, gap.outside)) for p in identity.given]
    whole = substitute(merged, gap.inside)
    for low, high in [(zero, whole), (whole, zero)][: 1 + (goal.op == "eq")]:
        rules.append(functional.rule("monotone", low, high))
        claim = rules[-1].given[-1].args[0](x)
        each = context.conclude(claim, pointwise, facts.instantiate(identity, gap.inside), *nonzero)
        rules.append(facts.generalise(each, x))
    for need in dict.fromkeys(needs):
        rules += prover.supporting(context, need, prove)
    return context.conclude(goal, *rules, facts.instantiate(identity, gap.outside), *nonzero)
