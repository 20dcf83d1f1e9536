"""Terms as text, and steps as LaTeX."""

import re

import pytest

import vcforget
from vcforget.commands.main import main
from vcforget.kernel.language import expect
from vcforget.kernel.sorts import REAL, Law
from vcforget.kernel.terms import variable
from vcforget.syntax.pages import Page
from vcforget.syntax.parser import parse
from vcforget.syntax.printing import Notation, as_latex, as_text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("a - (b - c)", "a − (b − c)"),
        ("a/(b*c)", "a/(b·c)"),
        ("(a/b)/c", "(a/b)/c"),
        ("(-a)**2", "(−a)²"),
        ("(a**b)**c", "(a^b)^c"),
        ("2*3", "2·3"),
        ("sqrt(a*b)", "√(a·b)"),
        ("a*-b", "a·(−b)"),
    ],
)
def test_brackets_keep_the_meaning(written, text):
    assert as_text(parse(f"{written} > 0").args[0]) == text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("(x > 0) & (x <= 1)", "0 < x ≤ 1"),
        ("(x > 0) & (y < 1)", "x > 0 and y < 1"),
        ("(x < 0) & (x < 1)", "x < 0 and x < 1"),
        ("(x > 0) & (x > 1)", "x > 0 and x > 1"),
        ("x - log(delta/2) > 0", "x + log(2/δ) > 0"),
        ("2*(x - log(delta)) > 0", "2(x + log(1/δ)) > 0"),
    ],
)
def test_short_forms_keep_the_meaning(written, text):
    assert as_text(parse(written), notations=()) == text


def test_a_name_that_is_taken_is_not_used_for_something_else():
    x, y = variable("x"), variable("y")
    names = [Notation(t, (), name, name) for t, name in ((x + 1, "y"), (x * x, "s"), (x - 1, "s"))]
    claim = y * (x + 1) <= (x * x) * (x - 1)
    assert Page({claim: 0}, names).whole(claim).text == "y·(x + 1) ≤ s·(x − 1)"


def test_a_named_quotient_needs_no_brackets():
    x, y = variable("x"), variable("y")
    assert as_text(x / y * x, [Notation(x / y, (), "t", "t")]) == "t·x"


def test_a_mean_names_its_law_unless_the_legend_can():
    omega, first, second = variable("omega"), variable("P", Law(REAL)), variable("Q", Law(REAL))
    one, other = expect(first, omega, omega), expect(second, omega, omega)
    page = Page({one >= 0: 0}, ())
    assert (page.whole(one).text, page.draws) == ("E[ω]", {omega: first})
    assert Page({one <= other: 0}, ()).whole(one <= other).text == "E[ω~P](ω) ≤ E[ω~Q](ω)"


def test_a_name_cannot_carry_latex():
    assert as_latex(variable(r"\input{x}")) == r"\mathrm{\_input\_x\_}"


def test_latex_is_fit_for_a_paper():
    exported = vcforget.latex("exponential.theorem_c", "paper.eq16")
    assert r"\frac{\alpha}{2 - \alpha}" in exported
    assert r"\log\frac{1}{\delta}" in exported
    assert exported.count(r"\begin{align*}") == 2
    assert re.findall(r"\\emph\{\((.*?)\)\}", exported) == ["proved", "false"]


def test_a_whole_chain_is_balanced_ascii(capsys):
    assert main(["latex", "paper", "--document"]) == 0
    document = capsys.readouterr().out
    assert document.isascii()
    assert "conditional, not established" in document
    for opening, closing in (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")):
        assert document.count(opening) == document.count(closing)


def test_a_proof_can_be_exported():
    assert r"\emph{Proof.}" in vcforget.latex("sauer.diagonal", proof=True)
    with pytest.raises(ValueError, match="no step"):
        vcforget.latex("nothing")
