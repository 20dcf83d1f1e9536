"""The proof of Theorem M, by Ville's inequality."""

from vcforget import library
from vcforget.derivations.general import x
from vcforget.derivations.online import statements
from vcforget.derivations.online.mixture import t
from vcforget.derivations.online.process import (
    ADAPTED,
    EXAMPLE,
    IN_RANGE,
    LOSSES,
    Pr,
    at_some_time,
    before,
    exceeds,
    f,
    loss,
    risk,
    tilt,
)
from vcforget.derivations.repaired import statements_d
from vcforget.derivations.repaired.definitions import T
from vcforget.derivations.repaired.tilting import cost, is_risk
from vcforget.derivations.setting import delta, i, omega, z
from vcforget.library.martingales import d, gained, laws, reseeded, seed, sees_no_future
from vcforget.proofs import (
    Draw,
    Lemma,
    Proof,
    bounded,
    eq,
    exp,
    forall,
    function,
    indicator,
    log,
    rules,
    substitute,
    theorem,
)

_one, _UNMOVED = Draw(z, laws(i)), forall(seed, eq(reseeded(risk(i), t), risk(i)))


@theorem(
    "online.risk",
    title="A conditional risk is a chance, and no later seed changes it, nor its own",
    given=[*LOSSES, i <= t],
    claim=is_risk(risk(i)) & _UNMOVED,
    example=EXAMPLE.at({i: 0}),
)
def conditional_risk(p: Proof) -> None:
    p.have(is_risk(risk(i)), by=IN_RANGE)
    p.have(_UNMOVED, by=ADAPTED)


@theorem(
    "online.fair",
    title="g is what makes the tilted loss a fair bet",
    given=[*LOSSES, x >= 0],
    claim=_one.E(exp(cost(x, risk(i)) - x * f(i, omega, z))) <= 1,
    example=EXAMPLE.at({i: 0, x: 1}),
)
def fair(p: Proof) -> Lemma:
    own, mean = f(i, omega, z), 1 - risk(i) + risk(i) * exp(-x)
    p.have(is_risk(risk(i)), by=conditional_risk.at(t=i))
    p.have(mean > 0)
    chord = p.have(
        exp(-(x * own)) <= 1 + (exp(-x) - 1) * own,
        by=[library.convexity.at(c=own, x=0, y=-x), IN_RANGE],
    )
    return (
        p.calc(_one.E(exp(cost(x, risk(i)) - x * own)))
        .eq(exp(cost(x, risk(i))) * _one.E(exp(-(x * own))))
        .le(
            exp(cost(x, risk(i))) * mean,
            by=p.have(_one.E(exp(-(x * own))) <= 1 + (exp(-x) - 1) * risk(i), by=chord),
        )
        .eq(1)
    )


@statements.theorem_m.proof
def theorem_m(p: Proof) -> Lemma:
    # Ville's inequality wants bounded gains, so those beyond the horizon are 0.
    own, level = cost(tilt(i), risk(i)) - tilt(i) * f(i, omega, z), -log(delta)
    gain = function(i, omega, z, indicator((0 <= i) & (i < T)) * own)
    chance, most = p.have(is_risk(risk(i)), by=conditional_risk.at(t=i)), before(T, tilt(i))
    costs = p.use(statements_d.cost_range.at(x=tilt(i), R=risk(i)), by=chance)
    p.have(tilt(i) * risk(i) <= tilt(i), by=chance)
    p.have((0 <= tilt(i) * f(i, omega, z)) & (tilt(i) * f(i, omega, z) <= tilt(i)), by=IN_RANGE)
    small = p.have(
        abs(gain(i, omega, z)) <= most,
        by=[costs, p.use(rules.sum_term.at(F=tilt, m=0, n=T - 1, k=i))],
    )
    within = p.have(bounded(gain(i, omega, z), i, omega, z), by=small, choosing={"M": most})
    q = p.supposing(i <= t)
    unmoved = q.have(
        eq(reseeded(gain(i, omega, z), t), gain(i, omega, z)), by=[q.use(conditional_risk), ADAPTED]
    )
    adapted = p.have(sees_no_future(gain), by=unmoved)
    is_fair = (
        p.supposing(0 <= i, i < T)
        .calc(_one.E(exp(gain(i, omega, z))))
        .eq(_one.E(exp(own)))
        .le(1, by=fair)
    )
    rare = p.use(library.ville.at(d=gain, x=level), by=[within, adapted, is_fair])
    so_far = substitute(gained(t), {d: gain})
    added = p.supposing(1 <= t, t <= T).have(
        eq(so_far, before(t, cost(tilt(i), risk(i))) - before(t, tilt(i) * loss(i)))
    )
    p.have(forall(i, omega, 1 - risk(i) + risk(i) * exp(-tilt(i)) > 0), by=chance)
    return (
        p.calc(Pr(at_some_time(exceeds(tilt, level))))
        .le(Pr(at_some_time(so_far > level)), by=added)
        .le(exp(-level), by=rare)
        .eq(delta)
    )
