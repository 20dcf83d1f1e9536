"""Claims with derivatives, integrals, limits and the rest of the vocabulary, through `check`."""

import math

import mpmath
import pytest
from sympy import Derivative, Eq, Integral, Limit, Piecewise, Symbol, exp, log, oo

from vcforget import check
from vcforget.kernel.evaluation import rational
from vcforget.proofs import theorem
from vcforget.syntax.parser import parse_number
from vcforget.tactics.calculus import laws, quadrature
from vcforget.tactics.context import Context
from vcforget.tactics.rules import search

DERIVATIVES = [
    ("Eq(diff(x**3, x), 3*x**2)", "", "", "proved"),
    ("Eq(diff(x**3, x), 2*x**2)", "", "", "refuted"),
    ("diff(log(1+exp(x)), x, 2) <= 1/4", "", "", "proved"),
    ("diff(log(1+exp(x)), x, 2) <= 1/5", "", "", "refuted"),
    ("diff(log(x), x) > 0", "", "", "undefined"),
    ("Eq(diff(x**a, x), a*x**(a-1))", "x>0", "", "proved"),
    ("Eq(diff(x*y**2, x, y), 2*y)", "", "", "proved"),
    ("Eq(diff(x**n, x), n*x**(n-1))", "n>=1", "n", "proved"),
    ("x >= 1", "diff(x**2, x) >= 2", "", "proved"),
    ("diff(p*log(p/q)+(1-p)*log((1-p)/(1-q)), p, 2) >= 4", "0<p<1; 0<q<1", "", "proved"),
    ("diff(x*exp(-x), x) > 0", "x>0", "", "refuted"),
]
ANTIDERIVATIVES = [
    ("Eq(Integral(x*(1 - x)**n, (x, 0, 1)), 1/((n + 1)*(n + 2)))", "n >= 0", "n", "proved"),
    ("Eq(Integral(x**3/(1 + x**4), (x, 0, 1)), log(2)/4)", "", "", "proved"),
    ("Integral(exp(-x), (x, 0, 1)) < 1", "", "", "proved"),
    ("Integral(exp(-x), (x, 0, 1)) > 1", "", "", "refuted"),
    ("Eq(Integral(1/x, (x, 1, t)), log(t))", "t>0", "", "proved"),
    ("Eq(Integral(x*exp(-x), (x, 0, oo)), 1)", "", "", "proved"),
    ("Eq(Integral(exp(-a*x), (x, 0, oo)), 1/a)", "a>0", "", "proved"),
    ("Eq(Integral(1/sqrt(x), (x, 0, 1)), 2)", "", "", "proved"),
    ("Eq(Integral(log(x), (x, 0, 1)), -1)", "", "", "proved"),
    ("Integral(1/x, (x, 1, oo)) > 0", "", "", "undefined"),
    ("Integral(1/x, (x, 0, 1)) > 0", "", "", "undefined"),
    ("Eq(Integral(x**n, (x, 0, 1)), 1/(n+1))", "n>=0", "n", "proved"),
    ("Eq(Integral(x**(-a), (x, 1, oo)), 1/(a-1))", "a>1", "", "proved"),
    ("Eq(Integral(Abs(x), (x, -1, 2)), 5/2)", "", "", "proved"),
    ("Integral(1/sqrt(x), (x, 1, n)) <= sqrt(n)", "n>=1", "", "refuted"),
    ("Eq(Integral(1/(x-2), (x, 0, 1)), -log(2))", "", "", "proved"),
    ("Eq(Integral(x, (x, 1, 0)), -1/2)", "", "", "proved"),
    ("Eq(Integral(x, (x, a, b)), (b**2-a**2)/2)", "", "", "proved"),
    ("Integral(exp(-a*x), (x, 0, 1)) <= 1", "a>=0", "", "proved"),
    ("Eq(t, 2)", "Eq(Integral(x, (x, 0, t)), 2); t>0", "", "proved"),
    ("Eq(Integral(exp(-Abs(x)), (x, -oo, oo)), 2)", "", "", "proved"),
    ("Eq(Integral(Min(1, 1/x**2), (x, 1/2, 3)), 7/6)", "", "", "proved"),
]
BOUNDS = [
    ("Integral(x**n*exp(-x), (x, 0, 1)) <= 1/(n + 1)", "n >= 0", "n", "proved"),
    ("Integral(1/(1 + x**5), (x, 0, 1)) < 0.9", "", "", "proved"),
    ("Integral(exp(-x**2), (x, 0, 1)) < 0.75", "", "", "proved"),
    ("Integral(exp(-x**2), (x, 0, 1)) < 0.74", "", "", "refuted"),
    ("Integral(sqrt(1-x**2), (x, 0, 1)) < 0.8", "", "", "proved"),
    ("Integral(exp(-x**2), (x, 0, t)) <= t", "t>=0", "", "proved"),
    ("Integral(exp(-x**2), (x, 0, t)) <= t/2", "t>=0", "", "refuted"),
    ("Integral(exp(-x**2/2), (x, t, oo)) <= exp(-t**2/2)/t", "t>0", "", "proved"),
    ("Integral(exp(-x**2), (x, -oo, oo)) < 2", "", "", "proved"),
    ("Integral(exp(-x**2), (x, 0, oo)) > 1", "", "", "refuted"),
]
LIMITS = [
    ("Eq(Limit(1/n, n, oo), 0)", "", "", "proved"),
    ("Eq(Limit(1/n, n, oo), 0)", "", "n", "proved"),
    ("Eq(Limit(1/n, n, oo), 1)", "", "", "refuted"),
    ("Eq(Limit((1+1/n)**n, n, oo), E)", "", "", "proved"),
    ("Eq(Limit((1+x/n)**n, n, oo), exp(x))", "", "", "proved"),
    ("Eq(Limit(log(n)/n, n, oo), 0)", "", "", "proved"),
    ("Eq(Limit((2*n**2+1)/(n**2-3*n), n, oo), 2)", "", "", "proved"),
    ("Eq(Limit(r**n, n, oo), 0)", "Abs(r)<1", "n", "proved"),
    ("Eq(Limit(r**n, n, oo), 0)", "0<r<=1", "", "refuted"),
    ("Eq(Limit(n*r**n, n, oo), 0)", "0<r<1", "", "proved"),
    ("Eq(Limit(x*log(x), x, 0), 0)", "", "", "proved"),
    ('Eq(Limit((exp(x)-1)/x, x, 0, "+-"), 1)', "", "", "proved"),
    ("Eq(Limit((exp(x)-1-x)/x**2, x, 0), 1/2)", "", "", "proved"),
    ("Eq(Limit(sqrt(n**2+n)-n, n, oo), 1/2)", "", "", "proved"),
    ("Eq(Limit(x/sqrt(x**2+1), x, oo), 1)", "", "", "proved"),
    ("Eq(Limit(log(n+1)-log(n), n, oo), 0)", "", "", "proved"),
    ("Eq(Limit((-1)**n/n, n, oo), 0)", "", "n", "proved"),
    ("Eq(Limit(floor(x)/x, x, oo), 1)", "", "", "proved"),
    ("Eq(Limit(1/factorial(n), n, oo), 0)", "", "", "proved"),
    ("Eq(Limit(Sum(k, (k, 1, n))/n**2, n, oo), 1/2)", "", "", "proved"),
    ("Eq(Limit(log(x), x, oo), oo)", "", "", "proved"),
    ('Eq(Limit(1/x, x, 0, dir="-"), -oo)', "", "", "proved"),
    ("Eq(Limit(n, n, oo), 0)", "", "", "undefined"),
    ('Eq(Limit(Abs(x)/x, x, 0, "+-"), 1)', "", "", "undefined"),
    ("Eq(Limit((2**n+3**n)/3**n, n, oo), 1)", "", "", "proved"),
    ("Eq(Limit((a*n+1)/(n+2), n, oo), 1)", "", "", "refuted"),
    ("Eq(Limit(1/x-1/(exp(x)-1), x, 0), 1/2)", "", "", "proved"),
    ("Eq(Limit(2*a[n]+1/n, n, oo), 2*L)", "Eq(Limit(a[n], n, oo), L)", "", "proved"),
    ("Eq(Limit(log(1+exp(x))-x, x, oo), 0)", "", "", "proved"),
    ("Eq(Limit(Integral(exp(-x), (x, 0, t)), t, oo), 1)", "", "", "proved"),
]
COMBINED = [
    ("Integral(2*exp(-x)/x, (x, 1, oo)) == 2*Integral(exp(-x)/x, (x, 1, oo))", "", "", "proved"),
    ("Integral(exp(x**3)+1, (x, 0, t)) == Integral(exp(x**3), (x, 0, t))+t", "", "", "proved"),
    ("Integral(exp(-x)/x, (x, t, oo)) < exp(-t)/t", "t>0", "", "proved"),
    ("Integral(exp(-x**2/2), (x, t, oo)) >= (1/t-1/t**3)*exp(-t**2/2)", "t>0", "", "proved"),
    ("Integral(exp(l*x-x**2/2), (x, -oo, oo)) == sqrt(2*pi)*exp(l**2/2)", "", "", "proved"),
    ("Integral(exp(x**3), (x, a, b)) == -Integral(exp(x**3), (x, b, a))", "", "", "proved"),
    ("Integral(exp(x)/sqrt(x), (x, 0, 1)) <= 2*E", "", "", "proved"),
    ("Integral(sqrt(1-x**2)*(x-x**2), (x, -1, 1)) == 0", "", "", "refuted"),
]
SCALES = [
    ("Limit(log(exp(3*x)+x)/log(exp(x)+x**100), x, oo) == 3", "", "", "proved"),
    ("Limit((n**3+n**2)**(1/3)-n, n, oo) == 1/3", "", "", "proved"),
    ("Limit(1/log(x)-1/(x-1), x, 1) == 1/2", "", "", "proved"),
    ("Limit(log(x)**5/x**a, x, oo) == 0", "a>0", "", "proved"),
    ("Limit(factorial(n)**(1/n)/n, n, oo) == 1/E", "", "n", "proved"),
    ("Limit(log(x+exp(x))/x, x, oo) == 2", "", "", "refuted"),
]
REALS = [
    ("c*log(cosh(x)) - c*(x**2/2) <= 0", "c>0", "", "proved"),
    ("c*log(cosh(x)) - c*(x**2/2) <= 0", "c<0", "", "refuted"),
    ("exp(log(1+x)/c) >= exp(x/c)", "c<0; x>-1", "", "proved"),
    ("n <= 2*d*log2(2*d)", "d>=2; n>=1; 2**n <= n**d", "n d", "proved"),
    ("a**7+b**7+c**7 >= a**4*b**3+b**4*c**3+c**4*a**3", "a>0; b>0; c>0", "", "proved"),
]
FUNCTIONS = [
    ("Eq(Sum(r**Abs(k), (k, -oo, oo)), (1 + r)/(1 - r))", "0 < r < 1", "", "proved"),
    ("Eq(Sum(Min(k, n), (k, 1, n)), n*(n + 1)/2)", "n >= 0", "n", "proved"),
    ("Eq(Product(1 - 1/k**2, (k, 2, oo)), 1/2)", "", "", "proved"),
    ("Product(1 - 1/k**2, (k, 2, oo)) > 1/2", "", "", "refuted"),
    ("2^100000 > 3^60000", "", "", "proved"),
    ("2^100000 < 3^60000", "", "", "refuted"),
    ("Piecewise((x**2/2, Abs(x)<=1), (Abs(x)-1/2, True)) <= x**2/2", "", "", "proved"),
    ("Piecewise((x**2/2, Abs(x)<=1), (Abs(x)-1/2, True)) >= x**2/2", "", "", "refuted"),
    ("Piecewise((x*log(x), x>0), (0, True)) >= x-1", "x>=0", "", "proved"),
    ("Eq(gamma(n+1), n*gamma(n))", "n>=1", "n", "proved"),
    ("gamma(n) >= n", "n>=1", "n", "refuted"),
    ("Eq(log2(8), 3)", "", "", "proved"),
    ("log2(1+x) >= x", "0<=x<=1", "", "proved"),
    ("log10(x) <= log2(x)", "x>0", "", "refuted"),
    ("Eq(log1p(expm1(x)), x)", "", "", "proved"),
    ("Eq(Sum(1, (j, 1, i), (i, 1, n)), n*(n+1)/2)", "n>=0", "n", "proved"),
    ("Sum(i+j, (i, 1, n), (j, 1, n)) <= n**3", "n>=1", "n", "refuted"),
    ("Eq(Sum(2**k, (k, -oo, 0)), 2)", "", "", "proved"),
    ("2^100000 > 3^60000", "x>0", "", "proved"),
]
CLAIMS = [*DERIVATIVES, *ANTIDERIVATIVES, *BOUNDS, *LIMITS, *COMBINED, *SCALES, *REALS, *FUNCTIONS]


@pytest.mark.parametrize(("claim", "given", "integers", "status"), CLAIMS)
def test_a_claim_gets_its_verdict(claim, given, integers, status):
    verdict = check(claim, given.split("; ") if given else [], integers.split())
    assert verdict.status == status, verdict.reason


@pytest.mark.parametrize(
    "claim",
    [
        "Integral(1/x**2, (x, -1, 1)) < 0",
        "Eq(Integral(1/x**2, (x, -1, 1)), -2)",
        "Eq(Integral(1/x, (x, -1, 1)), 0)",
        "Integral(1/(x - a)**2, (x, 0, 1)) > 0",
        "Eq(Integral(x, (x, -oo, oo)), 0)",
        "Eq(diff(sqrt(x**2), x), x/sqrt(x**2))",
        "Eq(Limit(x - floor(x), x, oo), 0)",
    ],
)
def test_a_formula_is_not_carried_across_a_singularity(claim):
    assert check(claim).status in ("unknown", "undefined")


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("Integral(x*y, (x, 0, 1), (y, 0, 1)) > 0", "continuous by its form"),
        ("Integral(floor(x), (x, 0, 2)) > 0", "continuous by its form"),
        ("diff(Abs(x), x) <= 1", "no rule differentiates"),
    ],
)
def test_what_the_kernel_has_no_rule_for_is_named(claim, cause):
    verdict = check(claim)
    assert verdict.status == "unknown"
    assert cause in verdict.reason


def test_a_witness_is_one_of_the_claim_as_written():
    t = float(check("Integral(exp(-x**2), (x, 0, t)) <= t/2", ["t >= 0"]).witness["t"])
    assert math.sqrt(math.pi) * math.erf(t) / 2 > t / 2
    assert check("Eq(Limit(r**n, n, oo), 0)", ["0 < r <= 1"]).witness == {"r": 1}


def test_sympy_objects_are_decided():
    x, p = Symbol("x"), Symbol("p", positive=True)
    claims = [
        Eq(Integral(exp(-p * x), (x, 0, oo)), 1 / p, evaluate=False),
        Eq(Limit(log(p) / p, p, oo), 0, evaluate=False),
        Derivative(p * log(p), p, 2) > 0,
        Piecewise((exp(x) - 1, x < 0), (x, True)) >= x,
    ]
    assert [check(claim).status for claim in claims] == ["proved"] * 4


def test_each_law_of_limits_is_proved_from_the_axioms():
    assert not [law for law in laws.LAWS if law.fact.assumptions]


@pytest.mark.parametrize(
    ("text", "integrand", "ends"),
    [
        ("Integral(1/log(x), (x, 2, E))", lambda x: 1 / mpmath.log(x), (2, math.e)),
        ("Integral(sqrt(x + x**3), (x, 0, 1))", lambda x: mpmath.sqrt(x + x**3), (0, 1)),
    ],
)
def test_an_enclosure_narrows_around_the_value(text, integrand, ends):
    atom, value = parse_number(text), float(mpmath.quad(integrand, ends))
    plans = [*quadrature.plans(Context(), atom)]
    ranges = [[*map(rational, quadrature.ends(plan))] for plan in plans]
    assert all(low < value < high for low, high in ranges)
    assert ranges[-1][1] - ranges[-1][0] < (ranges[0][1] - ranges[0][0]) / 1000
    low, high = quadrature.ends(plans[1])
    with (context := Context()).budget.deeper(1, search):
        shown = quadrature.enclosure(context, atom, plans[1])
    assert shown.claim is (atom >= low) & (atom <= high)


def test_the_lines_of_a_proof_may_hold_calculus():
    @theorem(
        "gamma", "Integral(x**n*exp(-x), (x, 0, 1)) <= 1/(n + 1)", given=["n >= 0"], integers=["n"]
    )
    def compared(p):
        p.calc("Integral(x**n*exp(-x), (x, 0, 1))").le("Integral(x**n, (x, 0, 1))").eq("1/(n + 1)")

    @theorem("euler", "Limit((1 + 1/n)**n, n, oo) < 3")
    def euler(p):
        p.have("Eq(Limit((1 + 1/n)**n, n, oo), E)")

    @theorem("rising", "diff(x*exp(x), x) > 0", given=["x > -1"])
    def rising(p):
        p.calc("diff(x*exp(x), x)").eq("(1 + x)*exp(x)").gt(0)

    assert [step.status for step in (compared, euler, rising)] == ["proved"] * 3
