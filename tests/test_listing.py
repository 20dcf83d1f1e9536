"""One listing of a proof, at the terminal, in Markdown and in LaTeX, for anybody's steps."""

import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

import vcforget
from vcforget import book
from vcforget.commands.main import main
from vcforget.derivations import chain
from vcforget.proofs import proof_files
from vcforget.proofs.listing import listing
from vcforget.syntax.pages import INDENT, ROOM

TITLE = r"50% of $x$ & \input{secret} <b>bold</b> *a_b* [link](x) 中 é"
SOURCE = rf"""
from vcforget.proofs import *

x, y = variable("x", meaning="the <first> & only_input"), variable("y")
n, i = variables("n i", INTEGER)
gap = define("gap", function(x, y, (x - y) ** 2), "the squared distance")

bottom = theorem("bottom", "x^2 + 1 >= 2*x")
middle = theorem("middle", "y^2 + 2 > 2*y", using=[bottom.at(x="y")])

@theorem("top", 2 * x - gap(x, y) < x**2 + 3, title=r"{TITLE}")
def top(p):
    print("noise")
    sign = p.have(gap(x, y) >= 0)
    return p.calc(2 * x - gap(x, y)).le(2 * x, by=sign).lt(x**2 + 2, by=middle).lt(x**2 + 3)

@theorem("counting", eq(total(1, i, 1, n), n), given=[n >= 0])
def counting(p):
    return p.induction(p.goal, n, 0, base=rules.sum_empty, step=rules.sum_next)

@theorem("taken", x > 0, given=[x > 3])
def taken(p):
    return p.obtain(y, by=p.have(exists(y, (y > 1) & (x > y)), choosing={{y: 2}}))

theorem("odd `id` #1 $", "λ_1^2 + größe^2 + 中^2 >= 0")
refutation("wrong", "x^2 > x", given=["0 < x < 1"])
wide = " + ".join(f"(first + {{k}}*second)" for k in range(8))
theorem("wide", f"exp({{wide}}) > 0")(lambda p: [])
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    (path := tmp_path_factory.mktemp("listing") / "mine.py").write_text(SOURCE, encoding="utf-8")
    return str(path)


@pytest.fixture(scope="module")
def own(path):
    return {step.id: step for step in proof_files.load([path])}


@pytest.fixture
def shown(path, capsys):
    def run(*options):
        assert main(["verify", path, "--step", *options]) == 0
        return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]

    return run


def test_a_line_has_one_relation_and_its_reason(shown):
    lines = shown("top")
    start = lines.index("1 have gap(x, y) ≥ 0 by calculation")
    assert lines[start + 1 : start + 6] == [
        "2 have 2x − gap(x, y)",
        "≤ 2x by line 1",
        "3 < x² + 2 by middle",
        "4 < x² + 3 by calculation",
        "so the claim holds",
    ]
    assert "where gap(x, y) := (x − y)² the squared distance" in lines
    assert "symbols x: the <first> & only_input; y: a real number" in lines
    assert "noise" not in lines


def test_suppositions_and_obtained_names_are_shown(shown):
    assert "2 suppose 0 ≤ n" in shown("counting")
    assert any(line.endswith("(induction on n)") for line in shown("counting"))
    assert re.search(r"obtain y\nwith y > 1\nand x > y", "\n".join(shown("taken")))


@pytest.mark.parametrize(("depth", "count"), [(0, 1), (1, 2), (2, 3), (10**9, 3)])
def test_depth_opens_the_lemmas_in_every_medium(shown, own, depth, count):
    assert shown("top", "--depth", str(depth)).count("so the claim holds") == count
    assert book.proof(own["top"], depth=depth).markdown.count("*Proof.*") == count
    assert vcforget.latex(own["top"], proof=True, depth=depth).count(r"\emph{Proof.}") == count


@pytest.mark.parametrize(
    "call",
    [
        lambda: vcforget.latex("paper.eq6", depth=-1),
        lambda: book.proof("paper.eq6", depth=1.5),
        lambda: vcforget.latex(["paper.eq6"]),
        lambda: book.step(None),
        lambda: vcforget.steps(3),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(ValueError, match=r", not |by "):
        call()


def test_every_medium_has_every_row(shown, own):
    for name in ("top", "wide"):
        page = listing(own[name], proof=True)
        formulas = [
            *page.claims,
            *(n.definition for n in page.names),
            *(e.formula for e in page.proof),
        ]
        terminal = "\n".join(shown(name))
        markdown, latex = book.proof(own[name]).markdown, vcforget.latex(own[name], proof=True)
        for row in (row for formula in formulas for row in formula):
            assert row.text in terminal
            assert row.latex in markdown
            assert row.latex in latex


def test_a_users_words_stay_text(own):
    latex = vcforget.latex(*own.values(), proof=True)
    assert latex.isascii()
    assert r"50\% of \$x\$ \& \textbackslash{}input\{secret\}" in latex
    html = MarkdownIt().render(own["top"]._repr_markdown_().splitlines()[0])
    assert set(re.findall(r"<(\w+)", html)) == {"p", "strong", "span", "code"}
    assert "&lt;b&gt;bold&lt;/b&gt; *a_b* [link](x)" in html


def test_the_latex_command_takes_a_users_file(path, own, capsys):
    assert main(["latex", path, "--proof"]) == 0
    assert capsys.readouterr().out == vcforget.latex(*own.values(), proof=True)
    assert main(["latex", path, "top", "paper.eq6", "--depth", "1"]) == 0
    assert capsys.readouterr().out == vcforget.latex(own["top"], "paper.eq6", depth=1)


def test_every_row_fits_and_every_automatic_name_is_defined(own):
    for step in (*own.values(), *chain.STEPS.values()):
        page = listing(step, proof=True)
        formulas = [*page.given, *page.claims, *(name.definition for name in page.names)]
        indented = [*((0, f) for f in formulas), *((e.depth, e.formula) for e in page.proof)]
        rows = [
            " " * INDENT * (depth + row.indent) + row.text for depth, f in indented for row in f
        ]
        assert max(map(len, rows)) <= ROOM, step.id
        explained = " ".join(
            [*(name.head for name in page.names), *(s.text for s, _ in page.symbols + page.sorts)]
        )
        assert all(name in explained for name in re.findall("U[₀-₉]+", " ".join(rows))), step.id


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles_with_no_overfull_line(own, tmp_path):
    document = vcforget.latex("paper", "repaired", *own.values(), proof=True, document=True)
    (tmp_path / "all.tex").write_text(document, encoding="ascii")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Overfull" not in done.stdout


def test_steps_are_searched_by_id_and_title():
    assert vcforget.steps() == [*chain.STEPS.values()]
    assert vcforget.step("paper.theorem1") in vcforget.steps("AS PRINTED theorem1")
    assert vcforget.step("paper.eq6") not in vcforget.steps("theorem1")
    assert vcforget.steps("no such words") == []
