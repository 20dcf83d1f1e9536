"""Terms as text, and steps as LaTeX."""

import re

import pytest

import vcforget
from vcforget.commands.main import main
from vcforget.kernel.terms import variable
from vcforget.syntax.parser import parse
from vcforget.syntax.printing import as_latex, as_text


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


def test_a_name_cannot_carry_latex():
    assert as_latex(variable(r"\input{x}")) == r"\mathrm{\_input\_x\_}"


def test_latex_is_fit_for_a_paper():
    exported = vcforget.latex("repaired.log_free", "paper.eq16")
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
    assert r"\text{suppose }" in vcforget.latex("sauer.diagonal", proof=True)
    with pytest.raises(ValueError, match="no step"):
        vcforget.latex("nothing")
