"""Claims that could be proved in a sense that their author did not mean, and claims as terms."""

import pytest
import sympy
from sympy import Eq, Sum, Symbol

from vcforget import check
from vcforget.commands.main import main
from vcforget.errors import InputError
from vcforget.kernel.language import E, eq, total
from vcforget.kernel.sorts import INT, SEQUENCE
from vcforget.kernel.terms import variable
from vcforget.proofs import assumption, refutation, theorem
from vcforget.syntax import reading
from vcforget.syntax.reading import read

ENERGY = ("E > 1", ["m*c^2 = E", "m > 0"], [])
REVERSED = ("Sum(a_i,(i,1,n))**2 >= n*Sum(a_i**2,(i,1,n))", ["n >= 1"], ["n"])


@pytest.mark.parametrize(
    ("name", "index"),
    [
        *((name, "i") for name in ("a_i", "a_ij", "a_ji", "a_ijk", "a_it", "a_i1", "a_2i")),
        *((name, "i") for name in ("a_i_j", "a_ip1", "a_iplus1", "x_max_i", "aᵢ", "αᵢⱼ", "a1_i")),
        *[("x_k", "k"), ("xₖ", "k"), ("w_lag", "lag"), ("a_i1", "i1"), ("a_i1", "i_1")],
        *[("a_α", "α"), ("a_alpha", "α"), ("a_mn", "n"), ("a_t", "t")],
    ],
)
@pytest.mark.parametrize("end", ["N", "oo"])
def test_a_subscript_does_not_make_a_sequence(name, index, end):
    with pytest.raises(InputError, match=f"{name} does not vary with {index}"):
        check(f"Sum({name}/2^{index}, ({index}, 1, {end})) <= Abs({name})", integers=["N"])


@pytest.mark.parametrize("name", ["a_i", "a_{i}", "a_{i+1}", "a_{i,j}", "a[i]", "a^{(i)}", "aᵢ₊₁"])
def test_nor_does_a_subscript_in_sympy(name):
    a, i = Symbol(name), Symbol("i", integer=True)
    with pytest.raises(InputError, match="does not vary with i"):
        check(Eq(Sum(a, (i, 1, 3)), 3 * a))


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Sum(Sum(a_i*j, (j, 1, 2)), (i, 1, 2)) >= 0", []),
        ("Sum(Sum(j, (j, 1, n_i)), (i, 1, 2)) >= 0", []),
        ("Sum(Sum(a_in*i*n, (n, 1, 2)), (i, 1, 2)) >= 0", []),
        ("x > 0", ["Sum(a_i, (i, 1, 2)) = x"]),
        ("Sum(xi, (i, 1, 2))^2 >= 2*Sum(xi^2, (i, 1, 2))", []),
        ("Sum(a, (i, 1, 2)) = 2*a", ["a = 1/i"]),
    ],
)
def test_a_false_sequence_is_found_wherever_it_is(claim, given):
    with pytest.raises(InputError, match="does not vary with"):
        check(claim, given, ["n_i"])


def test_a_false_sequence_is_found_in_a_line_and_in_a_value():
    with pytest.raises(InputError, match="a_k does not vary with k"):
        theorem("t", "x^2 >= 0", via=["Sum(a_k, (k, 1, 2)) = 2*a_k"])
    with pytest.raises(InputError, match="a_k does not vary with k"):
        read("x > 0").number("Sum(a_k, (k, 1, 2))")


@pytest.mark.parametrize("name", ["a_n", "a_j", "a_1", "x_max", "x_min", "x_in", "w_init", "phi"])
def test_other_subscripts_are_constants(name):
    assert check(f"Sum({name}, (i, 1, n)) = n*{name}", ["n >= 1"], ["n"]).status == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "a_i*Sum(i, (i, 1, 2)) = 3*a_i",
        "Sum(xi*i, (i, 1, 2)) = 3*xi",
        "Sum(x_max*m, (m, 1, 2)) = 3*x_max",
        "Sum(i_0*i, (i, 1, 2)) = 3*i_0",
    ],
)
def test_a_name_outside_the_meaning_of_the_index_is_kept(claim):
    assert check(claim).status == "proved"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ENERGY[:2],
        ("E > 1", ["E = m*c^2"]),
        ("E > 1", ["Eq(m*c^2, E)"]),
        ("E > 1", ["0 < m*c^2 = E"]),
        ("E > 1", ["x = y = E"]),
        ("E > 1", ["And(m > 0, m*c^2 = E)"]),
        ("E > 1", ["m = E or m = -1"]),
        ("E > 1", ["not m != E"]),
        ("Implies(m*c^2 = E, E > 1)", []),
        ("log(E) > 0", ["m = E"]),
        ("E > 4", ["m = E", "m > 5"]),
        (sympy.E * Symbol("y") ** 2 >= 0, [Eq(Symbol("m"), sympy.E)]),
    ],
)
def test_e_as_a_variable_is_refused_where_it_matters(claim, given):
    with pytest.raises(InputError, match=r"exp\(1\)"):
        check(claim, given)


@pytest.mark.parametrize("name", ["pi", "π"])
def test_so_is_pi(name):
    with pytest.raises(InputError, match="pi is the constant"):
        check(f"{name} > 3", [f"revenue - cost = {name}"])
    assert check(f"{name} > 3", [f"revenue - cost = 1*{name}"]).status == "proved"


@pytest.mark.parametrize(
    ("claim", "given", "status"),
    [
        ("log(x) >= 1", ["x >= E"], "proved"),
        ("x + E > 5", ["x >= E"], "proved"),
        ("log(x) = 1", ["x = E"], "proved"),
        ("E >= 0", ["m*c^2 = E", "m > 0"], "proved"),
        ("E < 0", ["m*c^2 = E", "m > 0"], "refuted"),
        ("E > 1", ["m*c^2 = exp(1)"], "proved"),
        ("E > 1", ["not x = E"], "proved"),
        ("y > E", ["y = E^x", "x > 1"], "proved"),
        ("x != E", ["x > 3"], "proved"),
    ],
)
def test_e_as_a_constant_is_kept(claim, given, status):
    assert check(claim, given).status == status


@pytest.mark.parametrize(("case", "cause"), [(ENERGY, "exp(1)"), (REVERSED, "not vary with i")])
def test_every_entry_point_refuses(case, cause, capsys):
    claim, given, integers = case
    for declare in (theorem, assumption, refutation):
        with pytest.raises(InputError) as caught:
            declare("step", claim, given=given, integers=integers)
        assert cause in str(caught.value)
    assert main(["check", claim, "--given", *given, "--integers", "n"]) == 2
    assert cause in capsys.readouterr().err


x, n, i = variable("x"), variable("n", INT), variable("i", INT)


def test_a_term_is_taken_as_written_and_is_not_printed(monkeypatch):
    claim = total(variable("a_i"), i, 1, n) > E
    given = [eq(E, x), *(variable(f"v{k}") > 0 for k in range(60))]
    with monkeypatch.context() as patched:
        patched.setattr(reading, "as_text", None)
        found = read(claim, given)
    assert (found.statement.claim, found.statement.given) == (claim, tuple(given))
    assert found.typed[given[0]] == "e = x"
    assert found.proposition(claim) is claim
    assert found.number(x / 2) is x / 2
    assert check(E > 1, [eq(x, E)]).status == "proved"


def test_the_integers_of_a_term_are_integers_in_text():
    assert check("n^2 >= n", [n > -5]).status == "proved"
    assert read(n > 0).number("n + 1").sort == INT


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: read(n > 0, [variable("n") > 0]), "two different variables are named n"),
        (lambda: read(x > 0, integers=["x"]), "two different variables"),
        (lambda: read(x > 0, [Symbol("x", integer=True) > 1]), "two different variables"),
        (lambda: read(variable("a", SEQUENCE)(n) > 0, ["a > 0"]), "a number and a sequence"),
        (lambda: read("n > 0").number(n), "two different variables"),
        (lambda: read(variable("alpha") > 0, ["α > 1"]), "one spelling"),
        (lambda: read(x + 1), r"x \+ 1 is a number"),
        (lambda: read(x > 0).number(x > 0), "is a relation"),
        (lambda: read(x == n), r"== b should be Eq\(a, b\)"),
        (lambda: read(x > 0, [x == n]), r"== b should be Eq\(a, b\)"),
        (lambda: read(x > 0).proposition(x == x), r"== b should be Eq\(a, b\)"),
    ],
)
def test_a_misused_term_is_refused(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
