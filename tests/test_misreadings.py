"""No verdict on a claim other than the one meant: guards, binders, ranges and operators."""

import json
from pathlib import Path

import pytest
import sympy

from vcforget import check
from vcforget.errors import InputError
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    Law,
    bounded,
    define,
    eq,
    exists,
    forall,
    independent,
    log,
    ne,
    number,
    theorem,
    variable,
    variables,
)
from vcforget.syntax.reading import read

CASES = [
    *map(json.loads, (Path(__file__).parent / "data/misreadings.jsonl").read_bytes().splitlines())
]
a, b, c, x, y = variables("a b c x y")


def outcome(claim, given=(), integers=()):
    try:
        return check(claim, given, integers).status
    except ValueError:
        return "refused"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_collected_cases(case):
    assert outcome(case["claim"], case["given"], case["integers"]) in case["allowed"]


@pytest.mark.parametrize(
    "hypothesis",
    [
        "b == 0 or a/b < c",
        "a/b < c or b == 0",
        "Or(a/b < c, log(b) > 5, b <= 0)",
        "Implies(b != 0, a/b < c)",
        "Implies(a/b >= c, b == 0)",
        "Implies(And(b > 0, log(b) < 5), a/b < c)",
        "not (b != 0 and a/b >= c)",
        "Not(And(a/b >= c, b != 0))",
        "(b > 0 and a/b < c) or (b <= 0 and a <= 0)",
        "Piecewise((1, And(b > 0, a/b >= c)), (0, True)) == 0",
        eq(b, 0) | (a / b < c),
        ~(ne(b, 0) & (a / b >= c)),
        sympy.Implies(sympy.Symbol("b") > 0, sympy.log(sympy.Symbol("b")) < 1),
    ],
    ids=str,
)
def test_no_connective_drops_a_point(hypothesis):
    assert check("b > 0", ["b >= 0", hypothesis]).witness["b"] == 0


@pytest.mark.parametrize(
    "hypothesis",
    [exists(x, eq(1 / (x**2 + y), 1)), "Not(ForAll(1/(k + y) < 0, (k, 0, 1)))"],
    ids=str,
)
def test_nor_does_a_quantifier(hypothesis):
    assert check(ne(y, 0), [hypothesis], ["k"]).status != "proved"


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("x <= 0 or log(x) < x", "proved"),
        ("log(x) < x or x <= 0", "proved"),
        ("Implies(And(x > 0, log(x) > 0), x > 1)", "proved"),
        ("not (x != 0 and 1/x**2 < 0)", "proved"),
        ("Implies(Abs(x) < 1, Sum(x**k, (k, 0, oo)) < oo)", "proved"),
        ("Implies(x > 0, log(x) < x - 1)", "refuted"),
        ("Implies(x >= 0, log(x) < x)", "undefined"),
        ("1/x > 0 or 1/x <= 0", "undefined"),
        ("log(x) < x and x**2 >= 0", "undefined"),
    ],
)
def test_a_guard_makes_a_claim_defined(claim, status):
    assert check(claim).status == status


@pytest.mark.parametrize(
    ("claim", "given", "name"),
    [
        ("Integral(f*g, (x, 0, 1)) == Integral(f, (x, 0, 1))*g", [], "f"),
        ("Integral(f**2, (x, 0, oo)) >= 0", [], "f"),
        ("Limit(s, n, oo) == s", [], "s"),
        ("Limit(y, x, 0) == 0", ["0 <= y <= x"], "y"),
        ("Limit(s/n, n, oo) == 0", ["s >= m", "m >= n"], "s"),
        ("Implies(s >= n, Limit(s/n, n, oo) == 0)", [], "s"),
        ("Integral(x*f, (x, 0, 1)) == f/2", ["f >= x"], "f"),
        ("Sum(w*i, (i, 1, n)) >= w", ["w <= 1/i", "n >= 1"], "w"),
        ("diff(p*q, p) > 0", ["p == 1 - q", "0 < p < 1"], "q"),
        ("diff(p*q, p) > 0", ["p + r == 1", "q == 2*r", "q > 0"], "q"),
        ("c > 0", ["diff(p*q, p) == c", "p + q == 1", "q > 0"], "q"),
        ("Sum(a, (i, 1, n))**2 >= n*Sum(a**2, (i, 1, n))", ["n >= 1"], "a"),
        ("Sum(w**2, (i, 1, n)) <= 1/n", ["n >= 1", "Sum(w, (i, 1, n)) == 1"], "w"),
        ("diff(x**2 + xy, x) == 2*x", [], "xy"),
        ("Limit(Sn/n, n, oo) == 0", [], "Sn"),
        ("ForAll(v <= 1, (i, 1, n))", ["v <= 1"], "v"),
        ("Sum(wi*a[i], (i, 1, n)) == 0", ["Sum(a[i], (i, 1, n)) == 0"], "wi"),
    ],
)
def test_a_name_that_plainly_varies_is_not_held_fixed(claim, given, name):
    with pytest.raises(InputError, match=f"^{name} does not vary with"):
        check(claim, given, ["n"])


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Integral(1/(b - a), (x, a, b)) == 1", ["a < b"]),
        ("Integral(a*x, (x, 0, a)) >= 0", ["0 <= x <= a"]),
        ("diff(x*(a - x), x) > -a", ["0 < x < a"]),
        ("Subs(diff((x - a)**2, x), x, a) == 0", []),
        ("Limit(c/n, n, oo) == 0", ["n >= 1", "c > 0"]),
        ("Limit(nu/n, n, oo) == 0", []),
        ("Sum(eps, (s, 1, n)) <= 1", ["n >= 1", "eps <= 1/n"]),
        ("Sum(6/(pi*i)**2, (i, 1, 2)) < 1", []),
        ("Sum(π, (i, 1, 2)) > 6", []),
        ("Sum(pi, (k, 1, 2)) > 6", []),
        *(
            (f"Sum({name}, ({index}, 1, n)) == n*{name}", ["n >= 1"])
            for name, index in [
                ("eta", "t"),
                ("psi", "i"),
                ("tau", "a"),
                ("rho", "h"),
                ("lam", "m"),
            ]
        ),
    ],
)
def test_a_name_that_is_plainly_constant_is_judged(claim, given):
    assert outcome(claim, given, ["n"]) == "proved"


def test_a_mean_is_over_its_own_sample():
    z, path = variable("z", POINT), variable("path", (INTEGER, POINT))
    law, X = variable("law", Law(POINT)), variable("X", (POINT, REAL))
    one, every = Draw(z, law), Draw(path, independent(variable("i", INTEGER), law))
    for claim in (
        every.E(X(z) ** 2) <= every.E(X(z)) ** 2,
        one.E(X(path(1)) ** 2) <= one.E(X(path(1))) ** 2,
        every.E(x**2) <= every.E(x) ** 2,
        every.Pr(X(z) > 0) * every.Pr(X(z) <= 0) <= 0,
        eq(every.E(X(z) * X(path(1))), 0),
    ):
        with pytest.raises(InputError, match="The mean is over"):
            theorem("reversed", claim, given=[bounded(X(z), z)])
    for claim in (eq(every.E(c), c), forall(z, every.E(X(z) * X(path(1))) <= 1)):
        assert read(claim).statement.claim is claim


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        ("ForAll(k*(1 - k) <= 0, (k, 0, 1))", [], "If it is real"),
        ("ForAll(mu**2 >= mu, (mu, 0, n))", ["n >= 1"], "If it is real"),
        ("ForAll(v[t] <= v[1], (t, n, 1))", ["n >= 1"], r"write \(t, 1, n\)"),
        ("ForAll(v[t] < 0, (t, 5, 1))", [], r"write \(t, 1, 5\)"),
        ("Implies(n > 1, ForAll(v[t] < 0, (t, n, 1)))", [], "A range rises"),
        ("ForAll(ForAll(v[j] < v[i], (j, i, 1)), (i, 2, n))", [], r"write \(j, 1, i\)"),
        ("v[1] > 0", ["n >= 2", "ForAll(v[t] > 0, (t, n, 1))"], "A range rises"),
        ("min(x) == x", [], "two or more"),
        ("n!=2**n", ["n >= 4"], "factorial"),
        ("(m + 1)!=m", [], "factorial"),
        ("x!= 2", ["x > 2"], "factorial"),
        ("log(x) <= x/e", ["x > 0"], "Euler"),
        ("log(x) >= 1", ["x >= e"], "Euler"),
        ("Sum(pi**2, (i, 1, n)) >= n", ["n >= 1"], r"p\[i\]"),
        ("x > 0", ["ForAll(pi*a[i] > x, (i, 1, n))"], r"p\[i\]"),
        ("Limit(x*log(c*x), x, 0) == 0", ["c > 0"], "dir="),
    ],
)
def test_what_could_mean_two_things_is_refused(claim, given, advice):
    with pytest.raises(InputError, match=advice):
        check(claim, given, ["n"])


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("x*y!=0", ["x!=0", "y > 0"]),
        ("n!=0", ["n≠0"]),
        ("x - y!=0", ["x!=y"]),
        ("e**2 > 0", ["e > 0"]),
        ("ForAll(n**2 >= n, (n, 0, 9))", []),
        ("ForAll(a[i]**2 >= 0, (i, 1, n - 1))", ["1 <= n <= 2"]),
    ],
)
def test_what_has_one_meaning_is_judged(claim, given):
    assert check(claim, given, ["n"]).status == "proved"


@pytest.mark.parametrize(
    ("limit", "side"),
    [
        ("Limit(Abs(x)/x, x, 0)", "0]"),
        ("Limit(log(1 + a*x)/x, x, 0)", "0]"),
        ("Limit(x*log(x), x, 0)", "0⁺]"),
        ("Limit(x**x, x, 0)", "0⁺]"),
        ("Limit(x**a, x, 0)", "0⁺]"),
        ("Limit(x*log(exp(x) - 1), x, 0)", "0⁺]"),
        ("Limit(sqrt(1 - x**2), x, 1)", "1⁻]"),
        ("Limit(sqrt(a - x), x, a)", "a⁻]"),
        ('Limit(Abs(x)/x, x, 0, dir="+")', "0⁺]"),
    ],
)
def test_a_limit_is_from_each_side_on_which_it_is_defined(limit, side):
    assert str(read(f"{limit} == 1")).startswith(f"lim[x→{side}")


def test_a_hypothesis_that_sympy_has_decided_is_not_lost():
    a, n = sympy.symbols("a n", positive=True)
    with pytest.raises(InputError, match=r"already True.* about n"):
        check("(1 - a)**n < 1", [a < 1, n > 0])
    assert check((1 - a) ** n < 1, [a < 1, n > 0]).status == "proved"


def test_huge_input_is_refused():
    with pytest.raises(InputError, match="1000 digits"):
        number("1e999999999")
    deep = wide = x
    for _ in range(1000):
        deep = log(deep + 1)
    for _ in range(60):
        wide = wide * wide
    for claim, limit in ((deep > 0, "deep"), (wide >= 0, "operations")):
        for attempt in (check, lambda p: theorem("huge", p), lambda p: check(x > 0, [p])):
            with pytest.raises(InputError, match=limit):
                attempt(claim)


@pytest.mark.parametrize(
    ("claim", "given", "values"),
    [
        ("x**2 < 2*x", ["x == 3"], "x² is 9 and 2x is 6"),
        ("Implies(x > 0, exp(x) < 2 and x < 5)", ["x == 1"], "exp(x) is about 2.718"),
        ("exp(x) <= 1 + x", ["x == 1/10000"], "exp(x) is about 1.00010001 and 1 + x is about"),
        ("ForAll(k**2 <= 2**k, (k, 1, 9))", [], "3² is 9 and 2³ is 8"),
        ("Integral(t**2, (t, 0, x)) < 0", ["x == 3"], "is about 9"),
        ("Sum(x**k, (k, 0, oo)) < 1", ["x == 1/2"], "is about 2"),
    ],
)
def test_a_witness_shows_the_value_of_each_side(claim, given, values):
    assert values in check(claim, given, ["k"]).reason


@pytest.mark.parametrize(
    "claim", ["Max(x*(1 - x), (x, 0, 1)) <= 1/8", "Min(x**2 - x, (x, 0, 1)) >= 0"]
)
def test_an_extreme_is_over_integers_only_if_that_is_evident(claim):
    assert (outcome(claim), outcome(claim, integers="x")) == ("refused", "proved")


@pytest.mark.parametrize(
    ("claim", "given", "names"),
    [
        ("Limit(S/n, n, oo) == 0", "S == Sum(X[i], (i, 1, n))", {"random": ["X", "S"]}),
        ("Limit(X/n, n, oo) == 0", "X ~ Binomial(n, 1/2)", {"random": "X"}),
        ("diff(p*E[X], p) == p", "X ~ Bernoulli(p)", {"random": "X"}),
        ("diff(E[X]*m, m) == m", "E[X] == m", {"random": "X"}),
        ("diff(r[1]**2 + w, w) == 1", "ForAll(r[i] == y[i] - w*x[i], (i, 1, n))", {}),
        ("diff(w*f(x), w) == f(x)", "ForAll(f(u) == w*u, u)", {"functions": "f"}),
    ],
)
def test_whatever_a_hypothesis_ties_to_a_bound_name_is_no_constant(claim, given, names):
    with pytest.raises(InputError, match="does not vary with"):
        read(claim, given, "n", **names)


def test_a_function_varies_through_its_argument():
    assert read("diff(f(x), x) >= 0", "f(x) == 1", functions="f").statement.given
    assert read("diff(E[(X - c)**2], c, 2) > 0", "diff(E[(X - c)**2], c) == 0", random="X")


def test_text_cannot_use_the_name_of_a_definition():
    define("Steep", x**17)
    with pytest.raises(InputError, match="Steep is defined"):
        theorem("slope", "diff(Steep + x, x) == 1")
    with pytest.raises(InputError, match="Steep is defined"):
        define("Twice", "2*Steep")
    assert theorem("sign", "Steep > 0", given=["Steep == x**17", "x > 0"]).status == "proved"


def test_a_product_with_itself_looks_like_a_variance():
    with pytest.raises(InputError, match="looks like a variance"):
        read("Var[X] == s**4", "X ~ Normal(0, s*s)", random="X")


@pytest.mark.parametrize(("name", "index"), [("a_pi", "i"), ("a_mu", "m"), ("a_alphat", "t")])
def test_an_index_may_hide_in_or_beside_the_name_of_a_greek_letter(name, index):
    with pytest.raises(InputError, match="does not vary with"):
        read(f"Sum({name}*b[{index}], ({index}, 1, n)) >= 0", integers="n")
