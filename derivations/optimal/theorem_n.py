"""The labelling that follows the weighted vote at each point looks better than it is.

Every risk is 1/2, and that labelling's weighted risk is lower by half the sum of the margins of the
votes. Their second and fourth moments show that this sum is often large.
"""

from vcforget import library, proofs
from vcforget.library import fourth_moment as moments
from vcforget.library.fourth_moment import FOURTHS, SQUARES
from vcforget.proofs import Lemma, Proof, eq, exists, function, number, rules, series, sqrt, total

from ..general import a, recent_sum, s, x
from ..paper import weights
from ..setting import HALF, RATE, E, Pr, R, R_emp, loss, one_sample, weight
from ..symbols import alpha, h, i, j, kappa, n, omega, w, z
from . import statements
from .statements import A_SITE, EXAMPLE, FLOOR, FOLLOWS_LABELLING, label, labelling, site, theorem


def over_sites(body: proofs.Term) -> proofs.Term:
    return total(body, j, 0, h - 1)


def _sign(claim: proofs.Term) -> proofs.Term:
    return 2 * proofs.indicator(claim) - 1


vote = proofs.define(
    "vote",
    function(j, z, proofs.indicator(eq(site(z), j)) * _sign(label(z))),
    "±1 for the label of a sample at point j, and 0 elsewhere",
)
margin = proofs.define(
    "margin", function(j, recent_sum(a(i) * vote(j, omega(i)))), "the weighted vote at point j"
)
MARGINS = over_sites(abs(margin(j)))
_VOTES = {moments.xi: function(z, vote(j, z)), moments.m2: 1 / h, moments.m4: 1 / h}
_VOTES[proofs.variable("law", one_sample.law.sort)] = one_sample.law
_SOME_WEIGHTS = EXAMPLE.at({a: function(i, 1), n: 1, s: 1})


with proofs.section(given=[h >= 1, statements.EQUALLY_LIKELY]):

    @theorem("shattered.votes", proofs.all_of(*moments.MOMENTS).where(_VOTES), given=A_SITE)
    def votes(p: Proof) -> None:
        """The moments of one vote"""
        yes, no = (one_sample.Pr(eq(site(z), j) & side) for side in (label(z), ~label(z)))
        p.have(eq(one_sample.E(vote(j, z)), yes - no))
        for power in (2, 3, 4):
            p.have(eq(one_sample.E(vote(j, z) ** power), yes + (-1) ** power * no))

    _LEVEL = number("0.145")  # a little over 1/7, which leaves room for the older samples
    _KEPT = number("0.99")  # the share of V that the recent samples hold, at least
    _penalty = proofs.define(
        "penalty",
        function(x, 4 - 5 * (x / s) ** 2 / 4 + (x / s) ** 4 / 8),
        "a polynomial above (2 − |x|/2s)²",
    )
    _SPREAD_OUT = (
        n >= 0,
        s > 0,
        _KEPT * (h * s**2) <= SQUARES,
        SQUARES <= h * s**2,
        (h - 3) * FOURTHS <= (h * s**2) ** 2,
    )
    _MEAN_PENALTY = 4 - 5 * _KEPT / 4 + HALF

    @theorem(
        "shattered.penalty",
        E(_penalty(margin(j))) <= _MEAN_PENALTY,
        given=[A_SITE, *_SPREAD_OUT],
        example=_SOME_WEIGHTS,
    )
    def penalty(p: Proof) -> Lemma:
        """The mean penalty of one margin"""
        both = p.use(moments.weighted_sum.at(_VOTES), by=votes)
        second, fourth = E(margin(j) ** 2), E(margin(j) ** 4)
        return (
            p.calc(E(_penalty(margin(j))))
            .eq(4 - 5 / (4 * s**2) * second + 1 / (8 * s**4) * fourth)
            .le(
                _MEAN_PENALTY,
                by=[p.have(second >= _KEPT * s**2, by=both), p.have(fourth <= 4 * s**4, by=both)],
            )
        )

    _NARROW = MARGINS <= 2 * _LEVEL * h * s

    @theorem(
        "shattered.margins", Pr(_NARROW) < number("19/20"), given=_SPREAD_OUT, example=_SOME_WEIGHTS
    )
    def margins(p: Proof) -> Lemma:
        """The margins are wide more often than once in twenty"""
        gap = 2 - _LEVEL
        height = gap**2 + 2 * gap * _LEVEL
        tangent = function(x, height - gap / s * x)
        above = p.lemma((_penalty(x) >= tangent(abs(x))), given=[s > 0])
        positive = p.lemma(_penalty(x) >= 0, given=[s > 0])
        penalties = over_sites(_penalty(margin(j)))
        large = (
            p.supposing(_NARROW)
            .calc(penalties)
            .ge(over_sites(tangent(abs(margin(j)))), by=above)
            .eq(over_sites(height) - gap / s * MARGINS)
            .eq(h * height - gap / s * MARGINS, by=eq(over_sites(height), h * height))
            .ge(h * gap**2)
        )
        return (
            p.calc(Pr(_NARROW))
            .le(Pr(penalties >= h * gap**2), by=large)
            .le(
                E(penalties) / (h * gap**2),
                by=[library.markov, p.have(penalties >= 0, by=positive)],
            )
            .eq(over_sites(E(_penalty(margin(j)))) / (h * gap**2), by=rules.expectation_sum)
            .le(over_sites(_MEAN_PENALTY) / (h * gap**2), by=penalty)
            .lt(number("19/20"))
        )


_says = function(j, _sign(labelling(j)))
_agreement = function(z, over_sites(_says(j) * vote(j, z)))
_RECENT_RISK = recent_sum(a(i) * loss(w, omega(i)))


@theorem(
    "shattered.labelling",
    eq(R, HALF) & eq(_RECENT_RISK, recent_sum(a(i)) / 2 - over_sites(_says(j) * margin(j)) / 2),
    given=[h >= 1, statements.ON_SITES, statements.EQUALLY_LIKELY, FOLLOWS_LABELLING, n >= 0],
    example=_SOME_WEIGHTS.at({labelling: function(j, j < 0)}),
)
def one_labelling(p: Proof) -> list[Lemma]:
    """A labelling has risk 1/2, and its weighted risk falls as it agrees with the votes"""
    at_site = _says(site(z)) * _sign(label(z))
    agreement = (
        p.calc(_agreement(z))
        .eq(over_sites(proofs.indicator(eq(j, site(z))) * at_site))
        .eq(at_site, by=[rules.sum_single, statements.ON_SITES])
    )
    as_votes = p.have(eq(loss(w, z), HALF - _agreement(z) / 2), by=[agreement, FOLLOWS_LABELLING])
    balanced = (
        p.calc(one_sample.E(_agreement(z)))
        .eq(over_sites(_says(j) * one_sample.E(vote(j, z))), by=rules.expectation_sum)
        .eq(0, by=votes)
    )
    risk = p.calc(R).eq(HALF - one_sample.E(_agreement(z)) / 2, by=as_votes).eq(HALF, by=balanced)
    cell = _says(j) * (a(i) * vote(j, omega(i)))
    recent = (
        p.calc(_RECENT_RISK)
        .eq(recent_sum(a(i)) / 2 - recent_sum(a(i) * _agreement(omega(i))) / 2, by=as_votes)
        .eq(recent_sum(a(i)) / 2 - recent_sum(over_sites(cell)) / 2)
        .eq(recent_sum(a(i)) / 2 - over_sites(recent_sum(cell)) / 2, by=library.sum_swap)
        .eq(recent_sum(a(i)) / 2 - over_sites(_says(j) * margin(j)) / 2)
    )
    return [risk, recent]


def _forgetting(t: proofs.Term) -> proofs.Term:
    return t.where({a: weight})


_OLDER = (1 - alpha) ** n
_V = statements.VARIANCE


@theorem(
    "shattered.best_labelling",
    exists(w, R - R_emp >= _forgetting(MARGINS) / 2 - _OLDER / 2),
    given=[*statements.FAMILY, *RATE, n >= 0],
)
def best_labelling(p: Proof) -> Lemma:
    """The labelling that follows the votes gains half their margins"""
    choice = {labelling: function(j, _forgetting(margin(j)) > 0)}
    follows = p.obtain(w, by=p.have(statements.EVERY_LABELLING).at(choice))
    risks = p.use(one_labelling.at({**choice, a: weight}), by=follows)
    gain = p.have(
        eq(_forgetting(over_sites(_says(j) * margin(j))).where(choice), _forgetting(MARGINS))
    )
    rest = series(weight(i) * loss(w, omega(i)), i, n)
    split = p.have(eq(R_emp, _forgetting(_RECENT_RISK) + rest), by=rules.series_split)
    older = p.calc(rest).le(series(weight(i), i, n)).eq(_OLDER, by=weights.tail)
    recent = p.use(recent_powers)
    gains = p.have(
        R - R_emp >= _forgetting(MARGINS) / 2 - _OLDER / 2, by=[risks, gain, split, older, recent]
    )
    return p.have(p.goal, by=gains)


recent_powers = theorem(
    "weights.recent_powers",
    proofs.all_of(
        *(
            eq(
                recent_sum(weight(i) ** k if k > 1 else weight(i)),
                alpha**k * (1 - _OLDER**k) / (1 - (1 - alpha) ** k),
            )
            for k in (1, 2, 4)
        )
    ),
    given=[*RATE, n >= 0],
    title="The first, second and fourth powers of the recent weights",
)


@theorem(
    "shattered.weights",
    _forgetting(proofs.all_of(_KEPT * _V <= SQUARES, SQUARES <= _V, (h - 3) * FOURTHS <= _V**2)),
    given=[h >= 1, *statements.SLOW, n >= 0, _OLDER <= number("1/10")],
    example=EXAMPLE.at({n: 4}),
)
def enough_kept(p: Proof) -> list[Lemma]:
    """Enough recent weights hold nearly all of V, and none is too large"""
    endless = alpha**4 / (1 - (1 - alpha) ** 4)
    share = (_OLDER**2 >= 0) & (_OLDER**2 <= 1 - _KEPT) & (_OLDER**4 >= 0) & (_OLDER**4 <= 1)
    sizes = p.lemma(proofs.replace(share, _OLDER, x), given=[x > 0, x <= number("1/10")]).at(
        x=_OLDER
    )
    squares = (
        p.calc(_forgetting(SQUARES))
        .eq(alpha**2 * (1 - _OLDER**2) / (1 - (1 - alpha) ** 2), by=recent_powers)
        .eq(_V * (1 - _OLDER**2))
    )
    fourths = p.have(eq(_forgetting(FOURTHS), endless * (1 - _OLDER**4)), by=recent_powers)
    small = p.have((h - 3) * endless <= _V**2, by=h * alpha <= 1)
    return [p.use(sizes), squares, fourths, small, p.have(endless > 0), p.have(_V > 0)]


@statements.theorem_n.proof
def theorem_n(p: Proof) -> Lemma:
    root = sqrt(h * _V)
    room = root / 250
    small = p.obtain(n, by=rules.series_limit.at(F=weight, m=0, c=room))
    few = p.have((_OLDER > 0) & (_OLDER < room), by=[small, weights.tail])
    values = {a: weight, s: root / h}
    variance = p.have(eq(h * (root / h) ** 2, _V))
    modest = p.lemma(root <= 1, given=[h >= 1, *statements.SLOW])
    kept = p.use(enough_kept, by=[few, modest])
    needs = [p.have(each.where(values), by=[kept, variance]) for each in _SPREAD_OUT]
    narrow = _NARROW.where(values)
    rarely = p.use(margins.at(values), by=needs)
    q = p.supposing(~narrow)
    exceeds = exists(w, R - R_emp > FLOOR)
    best = q.obtain(w, by=best_labelling)
    wide = q.have(exceeds, by=[best, few], choosing={w: w})
    return p.calc(Pr(exceeds)).ge(1 - Pr(narrow), by=wide).gt(number("1/20"), by=rarely)


@statements.no_narrower.proof
def no_narrower(p: Proof) -> list[Lemma]:
    beyond = function(x, Pr(exists(w, R - R_emp > x)))
    return [p.supposing(kappa <= FLOOR).have(beyond(FLOOR) <= beyond(kappa)), theorem_n]


@statements.opposites.proof
def opposites(p: Proof) -> list[Lemma]:
    claim = exists(w, FOLLOWS_LABELLING).where(statements.ONE_SITE)
    cases = (~labelling(0), 0), (labelling(0), 1)
    both = [p.supposing(case).have(claim, choosing={w: statements.row(k)}) for case, k in cases]
    return [p.have(claim, by=both)]
