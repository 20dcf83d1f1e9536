"""examples/forgetting.tex, and the LaTeX that we print, under our reader and under pdflatex."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import vcforget
from vcforget import papers
from vcforget.proofs import proof_files
from vcforget.syntax.printing import as_text

EXAMPLE = Path(__file__).parents[1] / "examples" / "forgetting.tex"


@pytest.fixture
def compiled(tmp_path):
    if shutil.which("pdflatex") is None:
        (pytest.fail if os.environ.get("VCFORGET_REQUIRE_PDFLATEX") else pytest.skip)("no pdflatex")

    def log(source):
        (tmp_path / "note.tex").write_text(source)
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "note.tex"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert run.returncode == 0, run.stdout[-2000:]
        return run.stdout

    return log


def test_the_example_compiles(compiled):
    log = compiled(EXAMPLE.read_text())
    assert "(5 pages" in log
    assert "Overfull" not in log


def test_a_rederived_bound_compiles(compiled):
    result = vcforget.rederive(weights="window")
    document = vcforget.latex(result, proof=True, document=True)
    ending = r"\end{document}"
    assert "Output written" in compiled(document.replace(ending, rf"\[{result.latex}\]{ending}"))


def test_a_printed_step_reads_back(tmp_path):
    """Its rows are broken to fit the page, and one of its claims starts with a minus."""
    long = " - ".join(f"exp(x**{k} + y)*log({k} + y)" for k in range(1, 9))
    claims = [f"{long} <= Sum(a[i], (i, 1, 3)) + 1000", "-x**2 <= y*(1 + x**2)"]
    (tmp_path / "proofs.py").write_text(
        f"from vcforget.proofs import assumption\nassumption('a', 'And({', '.join(claims)})')"
    )
    (step,) = proof_files.load([str(tmp_path)])
    printed = vcforget.latex(step, document=True)
    assert printed.count(r"\\") > 2
    marked = printed.replace(r"\begin{align*}", "% vcforget: check\n" r"\begin{align*}")
    (tmp_path / "paper.tex").write_text(marked)
    links = papers.read_paper(tmp_path / "paper.tex").links
    found = [as_text(link.statement.claim) for link in links]
    assert found == [*map(as_text, step.statement.claim.args)]
