"""Chaining on a fixed array: finer and finer covers of the class, joined link by link."""

from fractions import Fraction

from vcforget.derivations import cited, lemmas
from vcforget.derivations.general import (
    EXAMPLE,
    J,
    cell_loss,
    head,
    is_placed,
    k,
    listed,
    over_choices,
    place,
    row_sum,
    theorem,
    u,
)
from vcforget.derivations.repaired import arrays
from vcforget.derivations.repaired.arrays import other
from vcforget.derivations.repaired.ghosts import process
from vcforget.derivations.repaired.theorem_a import shifted
from vcforget.derivations.setting import VC_AT_MOST, epsilon, growth, h, i, j, n, w
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    E,
    all_of,
    eq,
    exists,
    exp,
    forall,
    function,
    indicator,
    log,
    sup,
)
from vcforget.kernel.sorts import INT, MEMBER
from vcforget.kernel.terms import Operand, Term, substitute, term, variable
from vcforget.tactics.functional_lemmas import sum_constant, sum_term
from vcforget.tactics.lemmas import axiom, exp_order, log_product
from vcforget.tactics.proof import Proof, choosing, in_isolation, instance, termwise

# Any values here give a true theorem. These make its constants small.
GHOSTS, FIRST_RADIUS, SHRINKING = 24, Fraction(1, 125), Fraction(1, 16)
PER_RADIUS = 5  # √(GHOSTS + 1): a link's share of the scale, for each unit of radius
FIRST_SHARE = Fraction(70711, 100000)  # just above 1/√2
LATER_SHARES = PER_RADIUS / (1 - SHRINKING)  # of all the links from radius 1 on
SCALE = FIRST_SHARE + LATER_SHARES * FIRST_RADIUS

r, v, p_, P, C, H = map(variable, "rvpPCH")
P_next, C_next = variable("P'"), variable("C'")
coarse, fine = variable("pi", (MEMBER, MEMBER)), variable("tau", (MEMBER, MEMBER))
ROWS = (n >= 0, forall(i, eq(k(i), GHOSTS)))
SIZED = (*ROWS, head(u(i) ** 2) <= v)
_EXAMPLE = EXAMPLE.but({k: function(i, GHOSTS), n: 0, v: 1, r: FIRST_RADIUS, p_: 1})


def D(member: Term) -> Term:
    return process(u, member)


def is_near(member: Term, another: Term, radius: Term) -> Term:
    return substitute(
        cited.is_near(member, another, radius**2), {cited.mass: function(i, u(i) ** 2)}
    )


def is_tame(projection: Term, scale: Operand, offset: Operand) -> Term:
    """The process, on the members that a projection reaches, seldom exceeds the offset."""
    return over_choices(sup(w, exp((D(projection(w)) - offset) / scale))) <= 1


_DIFFERENCE = cell_loss() - cell_loss(other)
_UP, _DOWN = (row_sum(indicator(side * _DIFFERENCE > 0)) for side in (1, -1))


@theorem(
    "chaining.increment",
    "Members that are near each other have nearly the same process",
    given=[*SIZED, is_near(w, other, r), r > 0, p_ >= PER_RADIUS * r],
    claim=over_choices(exp((D(w) - D(other)) / p_)) <= exp(v / 4),
    example=_EXAMPLE.but({other: 0}),
)
def increment(p: Proof) -> list[Fact]:
    low, high, apart = -indicator(_DOWN >= 1), indicator(_UP >= 1), row_sum(abs(_DIFFERENCE))
    counted = [p.use(sum_term(F=count.args[0], m=0, n=k(i), k=j)) for count in (_UP, _DOWN)]
    general = arrays.hoeffding(
        F=function(i, function(j, _DIFFERENCE)),
        u=function(i, u(i) / p_),
        low=function(i, low),
        high=function(i, high),
    )
    general = p.use(general, *counted)
    rows = p.have(
        eq(row_sum(_DIFFERENCE), row_sum(cell_loss()) - row_sum(cell_loss(other))), by=termwise
    )
    exponent = general.claim.args[0].args[1](J).args[0]
    inner = p.have(eq(exponent, (D(w) - D(other)) / p_), rows, by=termwise)
    same = p.have(eq(general.claim.args[0], increment.statement.claim.args[0]), inner, by=termwise)
    # A row with one disagreement has range 1, and a row with more has range at most 2.
    ranges = p.have(
        (high - low) ** 2 <= 2 * apart, p.have(eq(apart, _UP + _DOWN), by=termwise), *counted
    )
    reached, disagreement = general.claim.args[1].args[0], head(u(i) ** 2 * apart)
    by_rows = p.have(reached <= disagreement / (4 * p_**2), ranges, by=termwise)
    masses = p.have(eq(head(u(i) ** 2 * (k(i) + 1)), (GHOSTS + 1) * head(u(i) ** 2)), by=termwise)
    known = p.have(all_of(SIZED[-1], is_near(w, other, r), r > 0, p_ >= PER_RADIUS * r))
    positive = p.have(head(u(i) ** 2) >= 0, by=termwise)
    smaller = p.have(reached <= v / 4, by_rows, masses, known, positive, by=in_isolation)
    return [general, same, smaller, exp_order(x=reached, y=v / 4)]


def _over_list(p: Proof, exponent: Term, each: Fact, entropy: Term, *reasons: Fact) -> Fact:
    """E sup exp(exponent - entropy - v/4) <= 1 over the stand-ins, if `each` has exp(v/4)."""
    value = exp(exponent - (entropy + v / 4))
    lowered = shifted(p, each, entropy + v / 4)
    at_stand_in = substitute(value, {w: cited.STAND_IN})
    union = arrays.over_list(p, value, lowered, exp(entropy), *reasons, of=at_stand_in)
    one = [axiom("exp_sum", x=entropy, y=lowered.claim.args[1].args[0]), axiom("exp_zero")]
    return p.have(union.claim.args[0] <= 1, union, *one)


_PROJECTS = forall(w, is_near(w, coarse(w), r))
_LISTED = forall(w, is_placed(exp(H)) & forall(J, D(fine(w)) <= D(cited.STAND_IN)))


@theorem(
    "chaining.link",
    "One link, from a projection to a finer one",
    given=[
        *(*SIZED, _PROJECTS, _LISTED, is_tame(coarse, P, C)),
        *(r > 0, P > 0, p_ >= PER_RADIUS * r, eq(P_next, P + p_), C_next >= C + p_ * (H + v / 4)),
    ],
    claim=is_tame(fine, P_next, C_next),
    example=_EXAMPLE.but(
        {
            coarse: function(w, w),
            fine: function(w, w),
            place: function(w, 0),
            listed: function(i, w),
        }
        | {P: 1, C: 1, H: 0, P_next: 2, C_next: 3}
    ),
)
def link(p: Proof) -> Fact:
    own = instance(_LISTED, w)
    each = p.use(increment(other=coarse(w)), instance(_PROJECTS, w))
    steps = _over_list(p, (D(w) - D(coarse(w))) / p_, each, H, own)
    old, new = (bound.args[1](J) for bound in (is_tame(coarse, P, C).args[0], steps.claim.args[0]))
    first, second = old.args[0](cited.STAND_IN).args[0], new.args[0](w).args[0]
    share, exponent = p_ / P_next, (D(fine(w)) - C_next) / P_next
    mixed = p.use(lemmas.convexity(c=share, x=first, y=second))
    reaches = p.have(
        D(fine(w)) <= D(cited.STAND_IN), own, instance(p.have(own.claim.args[1], own), J)
    )
    ranges = p.have(all_of(P > 0, p_ > 0, eq(P_next, P + p_), C_next >= C + p_ * (H + v / 4)))
    below = p.have(exponent <= mixed.claim.args[0].args[0], reaches, ranges, by=in_isolation)
    largest = [
        p.use(axiom("supremum_upper", H=whole.args[0], w=member))
        for whole, member in ((old, cited.STAND_IN), (new, w))
    ]
    blend, weights = (
        (1 - share) * old + share * new,
        p.have((share >= 0) & (share <= 1), ranges, by=in_isolation),
    )
    one = (
        p.calc(exp(exponent))
        .le(mixed.claim.args[1], mixed, below, exp_order(x=exponent, y=mixed.claim.args[0].args[0]))
        .le(blend, *largest, weights, by=in_isolation)
    ).fact
    every = p.use(axiom("supremum_least", H=function(w, exp(exponent)), c=blend), one)
    return (
        p.calc(link.statement.claim.args[0])
        .le((1 - share) * over_choices(old) + share * over_choices(new), every, by=termwise)
        .le(1, steps, weights, p.have(is_tame(coarse, P, C)), by=in_isolation)
    ).fact


def entropy(radius: Operand) -> Term:
    """The logarithm of Haussler's bound at distance radius²."""
    return log(E * (h + 1)) + h * (log(2 * E) - 2 * log(radius))


_LATER_ENTROPY = h * (-2 * log(SHRINKING) / (1 - SHRINKING))  # its mean excess over the later links
OFFSET = SCALE * (entropy(FIRST_RADIUS) + v / 4) + LATER_SHARES * FIRST_RADIUS * _LATER_ENTROPY
CLASS = (*SIZED, *VC_AT_MOST, h >= 1)


def _up_to(radius: Operand, projection: Term) -> Term:
    """The chain down to a radius, with some of the scale and offset kept for later links."""
    kept = LATER_SHARES * term(radius)
    offset = OFFSET - kept * (entropy(radius) + _LATER_ENTROPY + v / 4)
    return forall(w, is_near(w, projection(w), term(radius))) & is_tame(
        projection, SCALE - kept, offset
    )


_COVER = forall(w, is_placed(exp(entropy(r))) & is_near(w, cited.STAND_IN, r))
_TO_STAND_IN = function(w, cited.STAND_IN)


@theorem(
    "chaining.cover",
    "A cover at any radius",
    given=[*CLASS, r > 0, r <= 1],
    claim=exists(listed, exists(place, _COVER)),
    example=_EXAMPLE,
)
def cover(p: Proof) -> Fact:
    packing = substitute(cited.PACKING, {epsilon: r**2})
    logs = p.have(eq(log(packing), entropy(r)) & (packing > 0))
    size = p.have(eq(packing, exp(entropy(r))), logs, axiom("exp_log", x=packing))
    p.take(p.use(cited.haussler(mass=function(i, u(i) ** 2), epsilon=r**2)), listed, place)
    own = instance(p.context.given[-1], w)
    return p.have(cover.statement.claim, own, size, by=choosing(listed, place))


@theorem(
    "chaining.first",
    "The first link",
    given=CLASS,
    claim=exists(coarse, _up_to(FIRST_RADIUS, coarse)),
    example=_EXAMPLE,
)
def first_link(p: Proof) -> Fact:
    p.take(p.use(cover(r=FIRST_RADIUS)), listed, place)
    own = instance(p.context.given[-1], w)
    scaled = function(i, u(i) / FIRST_SHARE)
    general = p.use(arrays.member(u=scaled))
    claim = over_choices(exp(D(w) / FIRST_SHARE)) <= exp(head(u(i) ** 2) / (8 * FIRST_SHARE**2))
    plain = p.have(claim, general, *arrays.same_exponents(p, general, claim))
    order = exp_order(x=claim.args[1].args[0], y=v / 4)
    each = p.have(
        claim.args[0] <= exp(v / 4), plain, order, p.have(head(u(i) ** 2) >= 0, by=termwise)
    )
    reached = _over_list(p, D(w) / FIRST_SHARE, each, entropy(FIRST_RADIUS), own)
    wanted = _up_to(FIRST_RADIUS, _TO_STAND_IN).args[1]
    tame = _same_supremum(p, reached, wanted)
    return p.have(first_link.statement.claim, tame, own, by=choosing(_TO_STAND_IN))


def _same_supremum(p: Proof, known: Fact, wanted: Term) -> Fact:
    """E sup exp(new) <= 1 from E sup exp(old) <= 1, where new <= old by algebra."""
    old, new = (claim.args[0].args[1](J) for claim in (known.claim, wanted))
    exponents = [whole.args[0](w).args[0] for whole in (new, old)]
    smaller = [p.have(exponents[0] <= exponents[1]), exp_order(x=exponents[0], y=exponents[1])]
    largest = axiom("supremum_upper", H=old.args[0], w=w)
    every = p.use(axiom("supremum_least", H=new.args[0], c=old), *smaller, largest)
    return p.have(wanted, known, p.have(wanted.args[0] <= known.claim.args[0], every, by=termwise))


def _link_from(radius: Term, share: Term, size: Term, to: Term, wanted: Term) -> Fact:
    scale, offset = _scale_and_offset(_up_to(radius, coarse).args[1])
    new_scale, new_offset = _scale_and_offset(wanted)
    values = {
        r: radius,
        p_: share,
        H: size,
        fine: to,
        P: scale,
        C: offset,
        P_next: new_scale,
        C_next: new_offset,
    }
    return facts.instantiate(link(), values)


def _scale_and_offset(tame: Term) -> tuple[Term, Term]:
    exponent = tame.args[0].args[1](J).args[0](w).args[0]
    return exponent.args[1], exponent.args[0].args[1]


m = variable("m", INT)
_DEEP = exists(r, ((r > 0) & (r * (m + 1) <= FIRST_RADIUS)) & exists(coarse, _up_to(r, coarse)))


@theorem(
    "chaining.deep",
    "The chain reaches any radius, however small",
    given=[*CLASS, m >= 0],
    claim=_DEEP,
    example=_EXAMPLE.but({m: 0}),
)
def deep(p: Proof) -> Fact:
    claim = function(m, _DEEP)
    base = p.apart(*CLASS).have(claim(0), first_link(), by=choosing(FIRST_RADIUS))
    q, smaller = p.supposing(_DEEP), SHRINKING * r
    q.take(_DEEP, r)
    q.take(q.context.given[-1], coarse)
    sizes = q.have(all_of(r > 0, r <= FIRST_RADIUS, smaller * (m + 1 + 1) <= FIRST_RADIUS))
    q.take(q.use(cover(r=smaller), sizes), listed, place)
    own = instance(q.context.given[-1], w)
    wanted = _up_to(smaller, _TO_STAND_IN).args[1]
    rule = _link_from(r, PER_RADIUS * r, entropy(smaller), _TO_STAND_IN, wanted)
    logs = q.use(log_product(x=SHRINKING, y=r))
    offsets = q.have(rule.given[-1], logs, by=in_isolation)
    tame = q.use(rule, own, sizes, offsets)
    step = q.conclude(q.have(claim(m + 1), tame, own, sizes, by=choosing(smaller, _TO_STAND_IN)))
    return p.induction(_DEEP, m, 0, base, step)


@theorem(
    "chaining.whole",
    "The last link reaches every pattern, since they are finitely many",
    given=CLASS,
    claim=is_tame(function(w, w), SCALE, OFFSET),
    example=_EXAMPLE,
)
def whole(p: Proof) -> Fact:
    points = (GHOSTS + 1) * n
    cells = p.have(eq(head(k(i) + 1), head(GHOSTS + 1)), by=termwise)
    p.take(
        p.use(cited.representatives(N=points), cells, sum_constant(m=0, n=n - 1, c=GHOSTS + 1)),
        listed,
        place,
    )
    own = instance(p.context.given[-1], w)
    alike = p.use(arrays.pattern(b=u, c=u, other=cited.STAND_IN), own)
    some = p.have(growth(points) >= 1, own)
    p.take(p.use(deep(m=growth(points)), some), r)
    p.take(p.context.given[-1], coarse)
    size, narrow = (
        entropy(r) + _LATER_ENTROPY,
        p.have(all_of(r > 0, r * (growth(points) + 1) <= FIRST_RADIUS, h >= 1)),
    )
    few = p.have(all_of(r <= FIRST_RADIUS, growth(points) <= 1 / r), narrow, some, by=in_isolation)
    q = p.apart(h >= 1, r > 0, r <= FIRST_RADIUS)
    in_logs = q.have(log(1 / r) <= size)
    wide = q.have(
        1 / r <= exp(size), in_logs, exp_order(x=log(1 / r), y=size), axiom("exp_log", x=1 / r)
    )
    rule = _link_from(r, LATER_SHARES * r, size, function(w, w), whole.statement.claim)
    return p.use(rule, own, alike, few, wide)
