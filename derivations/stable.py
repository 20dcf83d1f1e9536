"""Forms that keep their digits in floating point, each proved equal to the form it replaces."""

from vcforget import proofs
from vcforget.library.sauer import power_bound
from vcforget.proofs import PI, Lemma, Term, eq, exp, function, log, number, replace, theorem

from .paper.printed import COUNT
from .setting import RATE
from .symbols import alpha, cutoff, h, n

x = proofs.variable("x")
STIRLING_REMAINDER = log(proofs.factorial(h)) - (h * log(h) - h + log(2 * PI * h) / 2)


def in_stirlings_form(base: Term) -> Term:
    return h * (1 + log(base / h)) - (log(2 * PI * h) / 2 + STIRLING_REMAINDER)


power = theorem(
    "stable.power",
    eq((1 - alpha) ** n, exp(n * log(1 - alpha))),
    given=RATE,
    title="A power of 1 − α, without rounding 1 − α",
)


log_power = theorem(
    "stable.log_power",
    eq(log(power_bound(x)), in_stirlings_form(x)),
    given=[x > 0, h >= 1],
    title="The logarithm of xʰ/h!, without forming either",
)


log_count = theorem(
    "stable.log_count",
    eq(log(COUNT), log(number("3/2")) + in_stirlings_form(2 * cutoff)),
    given=[cutoff >= 1, h >= 1],
    title="The logarithm of the count (15)",
)


per_squared_rate = theorem(
    "stable.per_squared_rate",
    eq(alpha / (2 - alpha) / alpha**2 * x, x / alpha / (2 - alpha)),
    given=RATE,
    title="V/α² as a factor, without squaring α",
)


def rewritten(t: Term) -> tuple[Term, list[Lemma]]:
    """`t` with these equations applied wherever they fit, and those that were used."""
    used: list[Lemma] = []
    for step in (power, log_count, log_power, per_squared_rate):
        old, new = step.statement.claim.args
        before, t = t, replace(t, function(*old.free, old), function(*old.free, new))
        used += [step] if t is not before else []
    return t, used
