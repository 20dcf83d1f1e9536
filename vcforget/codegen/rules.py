"""The rules that the search for a stable form may use, each with its conditions.

None is trusted. In a rule, c is a rational number, n and k are integers, and the rest are terms.
"""

from fractions import Fraction

from vcforget.codegen.forms import CONSTANT as c
from vcforget.codegen.forms import Rule
from vcforget.codegen.operations import (
    EXP_CUBIC_REMAINDER,
    EXP_REMAINDER,
    LOG_REMAINDER,
    STIRLING,
    STIRLING_REMAINDER,
    k,
    n,
    x,
    y,
)
from vcforget.kernel.language import (
    PI,
    E,
    binomial,
    eq,
    exp,
    factorial,
    log,
    maximum,
    ne,
    sqrt,
    unfold,
)
from vcforget.kernel.terms import Term, substitute, term, variable

p, q = variable("p"), variable("q")
_POSITIVE = (x > 0, y > 0)
_COUNTS = ("factorial", "binomial")
_GROWING = ("exp", "pow", *_COUNTS)


def _remainder(count: Term) -> Term:
    return substitute(STIRLING_REMAINDER, {n: count})


def _log_sum_exp(first: Term, second: Term) -> Term:
    return maximum(first, second) + log(1 + exp(-abs(first - second)))


def _by_larger(first: Term, second: Term, *logarithms: Term) -> tuple[Term, ...]:
    orders = (logarithms, logarithms[::-1])
    return tuple(eq(log(first + second), u + log(1 + exp(v - u))) for u, v in orders)


# Applied everywhere before the search, so that fewer rules are needed below.
SPELLING = (
    Rule(E**x, exp(x)),
    Rule(x ** Fraction(1, 2), sqrt(x), (x >= 0,)),
    Rule(x ** Fraction(3, 2), x * sqrt(x), (x >= 0,)),
    Rule(x ** Fraction(2, 3), (x ** Fraction(1, 3)) ** 2, (x > 0,)),  # no double is 2/3
    Rule(x ** Fraction(4, 3), x * x ** Fraction(1, 3), (x > 0,)),
    Rule(x**-c, 1 / x**c, (x > 0,)),
)
SQUARED_ROOT = Rule(sqrt(x) ** 2, x, (x >= 0,))
POWER_OF_EXP = Rule(exp(c * x), exp(x) ** c)
EXP_OF_SUM = Rule(exp(x + y), exp(x) * exp(y))
HYPERBOLIC = tuple(Rule(Term(op, x), unfold(Term(op, x))) for op in ("cosh", "sinh", "tanh"))
FACTORS_APART = (
    *(Rule(factorial(n + j), (n + j) * factorial(n + (j - 1)), (n + j >= 1,)) for j in (1, 2, 3)),
    EXP_OF_SUM,
    Rule(exp(x - y), exp(x) / exp(y)),
    Rule(x ** (p + q), x**p * x**q, (x > 0,)),
    Rule(x ** (p - q), x**p / x**q, (x > 0,)),
    Rule(x ** (2 * p), (x**p) ** 2, (x > 0,)),
)
# Applied after each single rule, which often leaves one of these.
FOLLOWING = (
    Rule(log(exp(x)), x),
    Rule(log(exp(x) + exp(y)), _log_sum_exp(x, y), via=_by_larger(exp(x), exp(y), x, y)),
)
LOGARITHMS_APART = (
    *FOLLOWING,
    Rule(log(1), term(0)),
    *(Rule(log(base**2), 2 * log(base)) for base in (2, 3, 4)),
    Rule(log(x * y), log(x) + log(y), _POSITIVE),
    Rule(log(x / y), log(x) - log(y), _POSITIVE),
    Rule(log(x**p), p * log(x), (x > 0,)),
    Rule(log(sqrt(x)), log(x) / 2, (x > 0,)),
)
LOGARITHMS_TOGETHER = (
    Rule(log(x) - log(y), log(x / y), _POSITIVE),
    Rule(log(x) + log(y), log(x * y), _POSITIVE),
    *(Rule(power * log(x), log(x**power), (x > 0,)) for power in (2, 3, 4)),
    Rule(log(x) / 2, log(sqrt(x)), (x > 0,)),
    Rule(exp(log(x)), x, (x > 0,)),
)
BY_FACTORIALS = Rule(
    binomial(n, k), factorial(n) / (factorial(k) * factorial(n - k)), (k >= 0, k <= n)
)
# Each splits off the leading terms, for them to cancel exactly.
BY_STIRLING = (Rule(log(factorial(n)), STIRLING + STIRLING_REMAINDER, (n >= 1,)),)
LEADING_TERMS = (
    (Rule(exp(x), 1 + x + EXP_REMAINDER),),
    (Rule(exp(x), 1 + x + x**2 / 2 + EXP_CUBIC_REMAINDER),),
    (
        Rule(log(1 + x), x + LOG_REMAINDER),
        Rule(log(x + 1), x + LOG_REMAINDER),
        Rule(log(1 - x), substitute(LOG_REMAINDER, {x: -x}) - x),
        Rule(log(x), x - 1 + substitute(LOG_REMAINDER, {x: x - 1})),
    ),
)

_DIFFERENCES = (
    Rule(x - y, (x**2 - y**2) / (x + y), (ne(x + y, 0),), needs=("sqrt",)),
    Rule(x + y, (x**2 - y**2) / (x - y), (ne(x - y, 0),), needs=("sqrt",)),
    Rule(x + p - 2 * y, (x - y) - (y - p)),
    *LOGARITHMS_TOGETHER[:2],
    Rule(log(x) - y, log(x * exp(-y)), (x > 0,), needs=("exp", "cosh", "sinh")),
    Rule(y - log(x), -log(x * exp(-y)), (x > 0,), needs=("exp", "cosh", "sinh")),
    Rule(exp(x) - exp(y), exp(y) * (exp(x - y) - 1)),
    Rule(exp(x) - exp(y), exp(x) * (1 - exp(y - x))),
    Rule(x**p - 1, exp(p * log(x)) - 1, (x > 0,)),
    Rule(1 - x**p, 1 - exp(p * log(x)), (x > 0,)),
    Rule(x**p - y**p, y**p * (exp(p * log(x / y)) - 1), _POSITIVE),
    Rule(x**p - y**p, x**p * (1 - exp(p * log(y / x))), _POSITIVE),
    Rule(x**p - x**q, x**p * (1 - exp((q - p) * log(x))), (x > 0,)),
    Rule(x - y, y * (exp(log(x) - log(y)) - 1), _POSITIVE, needs=_GROWING),
)
_LOGARITHMS = (
    *LOGARITHMS_APART,
    Rule(log(x), log(1 + (x - 1))),
    Rule(log(x), -log(1 + (1 / x - 1)), (x > 0,)),
    Rule(
        log(x + y),
        _log_sum_exp(log(x), log(y)),
        _POSITIVE,
        needs=_GROWING,
        via=_by_larger(x, y, log(x), log(y)),
    ),
    Rule(log(x + y), log(x) + log(1 + y / x), (x > 0, x + y > 0), needs=_GROWING),
    Rule(log(x + y), log(y) + log(1 + x / y), (y > 0, x + y > 0), needs=_GROWING),
    Rule(log(x - y), log(x) + log(1 - y / x), (x > 0, x - y > 0), needs=_GROWING),
)
_POWERS = (
    Rule(x**p, exp(p * log(x)), (x > 0,)),
    Rule(x**p / y**p, (x / y) ** p, _POSITIVE),
    Rule((x / y) ** p, x**p / y**p, _POSITIVE),
    Rule(x**p * y**p, (x * y) ** p, _POSITIVE),
    Rule(x**p / x**q, x ** (p - q), (x > 0,)),
    Rule(exp(x) * exp(y), exp(x + y)),
    Rule(exp(x) / exp(y), exp(x - y)),
    Rule(x / exp(y), x * exp(-y)),
    Rule(sqrt(x**2), abs(x)),
    Rule(sqrt(x * y), sqrt(x) * sqrt(y), (x >= 0, y >= 0)),
    Rule(sqrt(x), exp(log(x) / 2), (x > 0,), needs=_GROWING),
    Rule(x * y, exp(log(x * y)), (x * y > 0,), needs=_GROWING),
    Rule(x / y, exp(log(x / y)), (x / y > 0,), needs=_GROWING),
)
_QUOTIENTS = (
    Rule(x / (p + q), 1 / (p / x + q / x), (ne(x, 0), ne(p + q, 0)), needs=_GROWING),
    Rule(x / (p - q), 1 / (p / x - q / x), (ne(x, 0), ne(p - q, 0)), needs=_GROWING),
    Rule((p + q) / x, p / x + q / x, (ne(x, 0),), needs=_GROWING),
    Rule((p - q) / x, p / x - q / x, (ne(x, 0),), needs=_GROWING),
)
_LOG_BINOMIAL = (
    k * log(1 + (n - k) / k)
    + (n - k) * log(1 + k / (n - k))
    - log(2 * PI * k * (n - k) / n) / 2
    + (_remainder(n) - _remainder(k) - _remainder(n - k))
)
_FACTORIALS = (
    Rule(
        log(x**n / factorial(n)),
        n * (1 + log(x / n)) - (log(2 * PI * n) / 2 + _remainder(n)),
        (x > 0, n >= 1),
    ),
    Rule(
        log(binomial(n, k)),
        _LOG_BINOMIAL,
        (k >= 1, n - k >= 1),
        via=(eq(BY_FACTORIALS.old, BY_FACTORIALS.new), eq(log(BY_FACTORIALS.new), _LOG_BINOMIAL)),
    ),
)


def _deviance(count: Term, gap: Term) -> Term:
    return count * substitute(LOG_REMAINDER, {x: gap / count})


def _by_logarithm(old: Term, logarithm: Term, given: tuple[Term, ...]) -> Rule:
    return Rule(old, exp(logarithm), given, via=(eq(log(old), logarithm), eq(exp(log(old)), old)))


_CHANCES = x**k * (1 - x) ** (n - k)
_LOG_MASS = (
    _deviance(k, n * x - k)
    + _deviance(n - k, k - n * x)
    - log(2 * PI * k * (n - k) / n) / 2
    + (_remainder(n) - _remainder(k) - _remainder(n - k))
)
_INSIDE = (k >= 1, n - k >= 1, x > 0, x < 1)
_MASS = _by_logarithm(BY_FACTORIALS.new * _CHANCES, _LOG_MASS, _INSIDE)
# Products whose huge and tiny factors cancel, in Loader's saddle-point forms. The factors may
# stand in any order, and among others.
PRODUCTS = (
    _MASS,
    Rule(
        binomial(n, k) * _CHANCES,
        _MASS.new,
        _INSIDE,
        via=(eq(BY_FACTORIALS.old, BY_FACTORIALS.new), *_MASS.via),
    ),
    _by_logarithm(
        x**n * exp(-x) / factorial(n),
        _deviance(n, x - n) - (log(2 * PI * n) / 2 + _remainder(n)),
        (x > 0, n >= 1),
    ),
)
# Tried one at a time, on each part that loses digits.
SINGLE = (*_DIFFERENCES, *_LOGARITHMS, *_POWERS, *_QUOTIENTS, *_FACTORIALS)
