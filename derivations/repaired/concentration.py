"""Markov's inequality, the union bound and Hoeffding's lemma, from the rules of expectation."""

from vcforget.derivations import lemmas
from vcforget.derivations.general import RECENT, head, s, theorem, x
from vcforget.derivations.paper import exponents
from vcforget.derivations.setting import TYPICAL, i, n
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    all_of,
    bounded,
    eq,
    exists,
    exp,
    expect,
    forall,
    function,
    independent,
    indicator,
    log,
    uniform,
)
from vcforget.kernel.sorts import BOOL, INT, PATH, POINT, REAL, Law, Sort
from vcforget.kernel.terms import Term, variable
from vcforget.proofs.legacy import Step
from vcforget.tactics import analysis
from vcforget.tactics.functional_lemmas import sum_term
from vcforget.tactics.lemmas import axiom, exp_order, exp_tangent
from vcforget.tactics.proof import Proof, in_isolation, instance, termwise

low, high, m, v = map(variable, ["low", "high", "m", "v"])
path, paths = variable("omega", PATH), variable("law", Law(PATH))
Y, events = variable("X", (PATH, REAL)), variable("events", (INT, (PATH, BOOL)))


@theorem(
    "probability.markov",
    "Markov's inequality",
    given=[bounded(Y(path), path), forall(path, Y(path) >= 0), x > 0],
    claim=expect(paths, path, indicator(Y(path) >= x)) <= expect(paths, path, Y(path)) / x,
    example=TYPICAL.but({Y: function(path, 0), x: 1}),
)
def markov(p: Proof) -> Fact:
    return p.have(markov.statement.claim, by=termwise)


ANY_EVENT = exists(i, all_of(*RECENT, events(i, path)))


@theorem(
    "probability.union",
    "The union bound, over a list of events that is fixed in advance",
    given=[n >= 0],
    claim=expect(paths, path, indicator(ANY_EVENT))
    <= head(expect(paths, path, indicator(events(i, path)))),
)
def union(p: Proof) -> list[Fact]:
    happened = function(i, indicator(events(i, path)))
    q, which = p.supposing(ANY_EVENT), variable("which", INT)
    q.take(ANY_EVENT, which)
    counted = q.conclude(
        q.have(head(happened(i)) >= 1, sum_term(F=happened, m=0, n=n - 1, k=which))
    )
    never_negative = p.have(head(happened(i)) >= 0, by=termwise)
    by_count = expect(paths, path, indicator(ANY_EVENT)) <= expect(paths, path, head(happened(i)))
    terms = function(i, function(path, happened(i)))
    return [
        p.have(by_count, counted, never_negative, by=termwise),
        axiom("expectation_sum", law=paths, T=terms, m=0, n=n - 1),
    ]


_SHARE = (high - m) / (high - low)


@theorem(
    "hoeffding.chord",
    "Hoeffding's lemma for two values with mean m",
    given=[low <= m, m <= high, low < high],
    claim=(1 - _SHARE) * exp(s * (m - high)) + _SHARE * exp(s * (m - low))
    <= exp(s**2 * (high - low) ** 2 / 8),
    example=TYPICAL.but({low: 0, m: 0, high: 1}),
)
def chord(p: Proof) -> Fact:
    spread, start = s * (high - low), s * (m - high)
    two_points = p.use(exponents.two_points(p=_SHARE, s=spread))
    left, right = two_points.claim.args
    return (
        p.calc(chord.statement.claim.args[0])
        .eq(exp(start) * left, exp_of_sum(p, s * (m - low), start, spread))
        .le(exp(start) * right, two_points, axiom("exp_positive", x=start), by=in_isolation)
        .eq(
            chord.statement.claim.args[1],
            exp_of_sum(p, s**2 * (high - low) ** 2 / 8, start, right.args[0]),
        )
    ).fact


def exp_of_sum(p: Proof, whole: Term, first: Term, second: Term) -> Fact:
    """exp(whole) = exp(first)·exp(second), where whole = first + second by algebra."""
    adds_up = p.have(eq(whole, first + second))
    return p.context.glue(
        eq(exp(whole), exp(first) * exp(second)), adds_up, axiom("exp_sum", x=first, y=second)
    )


@theorem(
    "hoeffding.quadratic",
    "exp(−x) below its parabola",
    given=[x >= 0],
    claim=exp(-x) <= 1 - x + x**2 / 2,
)
def quadratic(p: Proof) -> Fact:
    return p.have(quadratic.statement.claim, by=analysis.anchored(x, 0))


def _for_samples_of(sort: Sort, suffix: str, of_what: str) -> tuple[Step, Step]:
    z, law, X = variable("z", sort), variable("law", Law(sort)), variable("X", (sort, REAL))
    generating = expect(law, z, exp(s * (m - X(z))))
    has_mean = (bounded(X(z), z), eq(expect(law, z, X(z)), m))
    example = TYPICAL.but({X: function(z, 0), low: 0, m: 0, high: 1, s: 1})
    if sort == INT:
        example = example.but({law: uniform(1)})
    within = forall(z, (low <= X(z)) & (X(z) <= high))

    @theorem(
        f"hoeffding.lemma{suffix}",
        f"Hoeffding's lemma, for any bounded function of {of_what}",
        given=[*has_mean, within],
        claim=generating <= exp(s**2 * (high - low) ** 2 / 8),
        example=example,
    )
    def lemma(p: Proof) -> list[Fact]:
        ordered = p.have(
            (low <= expect(law, z, X(z))) & (expect(law, z, X(z)) <= high), by=termwise
        )
        q = p.supposing(eq(low, high))
        flat = q.have(
            eq(s * (m - X(z)), s**2 * (high - low) ** 2 / 8), ordered, instance(within, z)
        )
        constant = q.have(lemma.statement.claim, flat, by=termwise)
        q, ends = p.supposing(low < high), (s * (m - high), s * (m - low))
        share = function(m, _SHARE)
        between = q.use(lemmas.convexity(c=share(X(z)), x=ends[0], y=ends[1]), instance(within, z))
        mixed = q.have(eq(s * (m - X(z)), between.claim.args[0].args[0]))
        on_average = function(v, (1 - share(v)) * exp(ends[0]) + share(v) * exp(ends[1]))
        spread_out = (
            q.calc(generating)
            .le(on_average(expect(law, z, X(z))), between, mixed, by=termwise)
            .le(lemma.statement.claim.args[1], chord(), ordered)
        )
        return [ordered, constant, spread_out.fact]

    in_unit = forall(z, (0 <= X(z)) & (X(z) <= 1))

    @theorem(
        f"hoeffding.relative{suffix}",
        f"Its lower-tail form, for a function of {of_what} between 0 and 1",
        given=[*has_mean, in_unit, s >= 0],
        claim=generating <= exp(s**2 * m / 2),
        example=example,
    )
    def relative(p: Proof) -> Fact:
        rate = s**2 / 2 - s
        below = p.have(
            exp(-(s * X(z))) <= 1 + rate * X(z), quadratic(x=s * X(z)), instance(in_unit, z)
        )
        split, positive = (
            exp_of_sum(p, s * (m - X(z)), s * m, -(s * X(z))),
            axiom("exp_positive", x=s * m),
        )
        scaled = p.have(
            exp(s * (m - X(z))) <= exp(s * m) * below.claim.args[1],
            split,
            below,
            positive,
            by=in_isolation,
        )
        return (
            p.calc(generating)
            .le(exp(s * m) * (1 + rate * expect(law, z, X(z))), scaled, by=termwise)
            .eq(exp(s * m) * (1 + rate * m))
            .le(exp(s * m) * exp(rate * m), exp_tangent(x=rate * m), positive, by=in_isolation)
            .eq(exp(s**2 * m / 2), exp_of_sum(p, s**2 * m / 2, s * m, rate * m))
        ).fact

    return lemma, relative


lemma, relative = _for_samples_of(POINT, "", "a sample")
lemma_for_index, relative_for_index = _for_samples_of(INT, "_for_index", "a random index")


def independent_terms(p: Proof, law: Term, sample: Term, each: Fact) -> Fact:
    """From E exp(T) <= exp(G) at each recent lag i, the same for the sums of T and of G."""
    (_, inner), bound = each.claim.args[0].args, each.claim.args[1].args[0]
    term_at = function(inner.args[0], inner.args[1].args[0])
    rule = p.use(
        axiom("independent_product", laws=function(i, law), T=function(i, term_at), m=0, n=n - 1)
    )
    one = each.claim.args[0]
    logs = [
        instance(p.have(rule.claim.args[0], rule), i),
        axiom("exp_log", x=one),
        exp_order(x=log(one), y=bound),
    ]
    added = p.have(head(log(one)) <= head(bound), each, *logs, by=termwise)
    whole = expect(independent(i, law), sample, exp(head(term_at(sample(i)))))
    return p.have(
        whole <= exp(head(bound)), rule, added, exp_order(x=head(log(one)), y=head(bound))
    )
