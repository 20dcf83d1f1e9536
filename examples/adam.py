"""The lemmas behind the regret bounds of Adam and AMSGrad, for one coordinate.

    vcforget verify examples/adam.py

Adam is from Kingma and Ba, "Adam: A Method for Stochastic Optimization" (2015), and AMSGrad from
Reddi, Kale and Kumar, "On the Convergence of Adam and Beyond" (2018). Adam's Lemma 10.3 is false as
printed, and its regret proof needs weights that never fall, which Adam's may. These are faults of
one proof, and say nothing of how well Adam trains. AMSGrad's lemmas are stated in our own form.

    g[t]   the gradient at step t
    m[t]   the moving average of g, which forgets at the rate 1 − b1
    v[t]   the moving average of g², which forgets at the rate 1 − b2
    u[t]   the largest v so far, which AMSGrad divides by where Adam has v[t]
"""

from vcforget.proofs import (
    INTEGER,
    REAL,
    function,
    if_else,
    refutation,
    sqrt,
    theorem,
    total,
    variables,
)

t, T = variables("t T", INTEGER)
g, m, v = variables("g m v", (INTEGER, REAL))
b1, b2 = variables("b1 b2")

# 1. Adam's Lemma 10.3, which bounds the gradients at step sizes 1/√t by their norm.

SCALED = "Sum(sqrt(g[t]**2/t), (t, 1, T))"
NORM = "sqrt(Sum(g[t]**2, (t, 1, T)))"
BOUNDED = ["T >= 1", "ForAll(Abs(g[t]) <= G, (t, 1, T))"]

refutation(
    "Lemma 10.3 as printed",
    f"{SCALED} <= 2*G*{NORM}",
    given=BOUNDED,
    integers=["T"],
    note="The left side scales with g and the right side with g², so small gradients break it.",
)

refutation(
    "Lemma 10.3 with G = 1",
    f"{SCALED} <= 2*{NORM}",
    given=["T >= 1", "ForAll(Abs(g[t]) <= 1, (t, 1, T))"],
    integers=["T"],
    at={"T": 31, "g": function(t, if_else(t >= 1, 1 / sqrt(t), 0))},
    note="So it is no slip of scale: the sides are H and 2√H, where H = 1 + 1/2 + … + 1/T.",
)

repaired = theorem(
    "Lemma 10.3 repaired",
    f"{SCALED} <= sqrt(1 + log(T))*{NORM}",
    given=["T >= 1"],
    integers=["T"],
    note="Cauchy and Schwarz cost a factor √(1 + log T), which is in AMSGrad's bound too.",
)

theorem(
    "Lemma 10.3 for the worst case",
    f"{SCALED} <= 2*G*sqrt(T)",
    given=BOUNDED,
    integers=["T"],
    note="This keeps the order √T that Adam's theorem is after, without the gain for sparse g.",
)

# 2. The distances to the optimum telescope if the weights √(t·v[t]) never fall.

SECOND = ["0 < b2 < 1", "v[0] == 0", "ForAll(v[t] == b2*v[t - 1] + (1 - b2)*g[t]**2, (t, 1, T))"]
LARGEST = ["u[0] == 0", "ForAll(u[t] == Max(u[t - 1], v[t]), (t, 1, T))"]

refutation(
    "Adam's weights never fall",
    "(T - 1)*v[T - 1]/(1 - b2**(T - 1)) <= T*v[T]/(1 - b2**T)",
    given=["T >= 2", *SECOND],
    integers=["T"],
    note="Adam's proof takes this for granted, as Reddi, Kale and Kumar point out.",
)

rising = theorem(
    "AMSGrad's weights never fall",
    "ForAll(sqrt((t - 1)*u[t - 1]) <= sqrt(t*u[t]), (t, 1, T))",
    given=["T >= 1", *LARGEST],
    integers=["T"],
)

theorem(
    "AMSGrad's distances telescope",
    "Sum(sqrt(t*u[t])*(d[t] - d[t + 1]), (t, 1, T)) <= D*sqrt(T*u[T])",
    given=["T >= 1", *LARGEST, "ForAll(0 <= d[t] <= D, (t, 1, T + 1))"],
    integers=["T"],
    using=[rising],
    note="d[t] is the squared distance from the iterate to the optimum.",
)

# 3. The sum of the squared steps: AMSGrad's Lemma 2, which has the part of Adam's Lemma 10.4.


@theorem(
    "one step of the moments",
    "(b1*m + (1 - b1)*g)**2/sqrt(w) <= b1/sqrt(b2)*(m**2/sqrt(v)) + (1 - b1)/sqrt(1 - b2)*Abs(g)",
    given=["0 <= b1 < 1", "0 < b2 < 1", "v > 0", "w == b2*v + (1 - b2)*g**2"],
)
def shrinks(p):
    p.have("w > 0")
    old = p.have("m**2/sqrt(w) <= m**2/sqrt(v)/sqrt(b2)", by="sqrt(b2)*sqrt(v) <= sqrt(w)")
    new = p.have("g**2/sqrt(w) <= Abs(g)/sqrt(1 - b2)", by="sqrt(1 - b2)*Abs(g) <= sqrt(w)")
    return (
        p.calc("(b1*m + (1 - b1)*g)**2/sqrt(w)")
        .le("b1*(m**2/sqrt(w)) + (1 - b1)*(g**2/sqrt(w))")
        .le("b1*(m**2/sqrt(v)/sqrt(b2)) + (1 - b1)*(Abs(g)/sqrt(1 - b2))", by=[old, new])
        .eq("b1/sqrt(b2)*(m**2/sqrt(v)) + (1 - b1)/sqrt(1 - b2)*Abs(g)")
    )


@theorem(
    "a recursion at falling step sizes",
    "(1 - r)*Sum(q[t]/sqrt(t), (t, 1, T)) <= Sum(e[t]/sqrt(t), (t, 1, T))",
    given=[
        "T >= 1",
        "0 <= r < 1",
        "ForAll(q[t] >= 0, (t, 1, T))",
        "q[1] <= e[1]",
        "ForAll(q[t] <= r*q[t - 1] + e[t], (t, 2, T))",
    ],
    integers=["T", "k"],
)
def accumulated(p):
    """The claim is too weak to carry itself: keep the share of q[k] that is still to come."""
    p.induction(
        "(1 - r)*Sum(q[t]/sqrt(t), (t, 1, k)) + r*q[k]/sqrt(k) <= Sum(e[t]/sqrt(t), (t, 1, k))",
        on="k",
        start=1,
        end="T",
    )


FIRST = [
    "0 <= b1 < sqrt(b2)",
    "m[0] == 0",
    "ForAll(m[t] == b1*m[t - 1] + (1 - b1)*g[t], (t, 1, T))",
]
STEPS = "Sum(m[t]**2/sqrt(t*u[t]), (t, 1, T))"
CONSTANT = "(1 - b1)/(sqrt(1 - b2)*(1 - b1/sqrt(b2)))"


@theorem(
    "AMSGrad's Lemma 2",
    f"{STEPS} <= {CONSTANT}*sqrt(1 + log(T))*{NORM}",
    given=["T >= 1", "g[1] != 0", *FIRST, *SECOND, *LARGEST],
    integers=["T"],
    note="For a fixed b1, with this proof's own constant. If g[1] were 0, a step would be 0/0.",
)
def steps(p):
    ratio = function(t, m(t) ** 2 / sqrt(v(t)))
    gain = function(t, (1 - b1) / sqrt(1 - b2) * abs(g(t)))
    decay = b1 / sqrt(b2)
    p.have("b1 < 1")
    p.induction("v[t] > 0", on=t, start=1, end=T)
    p.have("ForAll(v[t] <= u[t], (t, 1, T))")
    later = p.supposing(2 <= t, t <= T)
    each = later.have(
        ratio(t) <= decay * ratio(t - 1) + gain(t),
        by=shrinks.at(m=m(t - 1), g=g(t), v=v(t - 1), w=v(t)),
    )
    p.have(ratio(1) <= gain(1))
    whole = p.use(accumulated.at(q=ratio, e=gain, r=decay), by=each)
    return (
        p.calc(STEPS)
        .le("Sum(m[t]**2/sqrt(v[t])/sqrt(t), (t, 1, T))")
        .le(total(gain(t) / sqrt(t), t, 1, T) / (1 - decay), by=whole)
        .eq(f"{CONSTANT}*{SCALED}")
        .le(f"{CONSTANT}*sqrt(1 + log(T))*{NORM}", by=repaired)
    )
