"""`vcforget verify paper.tex`, and pytest on a paper."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from vcforget.commands.main import main
from vcforget.proofs import judging

EXAMPLE = Path(__file__).parents[1] / "examples" / "forgetting.tex"
PAPER = r"""\documentclass{article}
\begin{document}
% vcforget: given $x > 0$
% vcforget: check
\begin{align}
  \log x &\le x - 1 \label{tangent} \\
         &\le \frac{x}{2}. \label{half}
\end{align}
% vcforget: check
\[ 1/2x > 0 \]
\[ x \approx 1 \]
\end{document}
"""


@pytest.fixture
def paper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := Path("paper.tex")).write_text(PAPER)
    return file


def steps(capsys, *arguments):
    code = main(["verify", "--json", *arguments])
    return code, json.loads(capsys.readouterr().out)["steps"]


def test_the_report_says_where_and_why(paper, capsys):
    assert main(["verify", "paper.tex"]) == 1
    report = " ".join(capsys.readouterr().out.split())
    assert "FALSE paper.tex:7 half given x > 0 claim x − 1 ≤ x/2 witness x = " in report
    assert "there x − 1 is " in report
    assert "UNKNOWN paper.tex:10" in report
    assert (
        r"no verdict: what follows the divisor may be above the line or below: use \frac" in report
    )
    assert "unmarked 1 display of paper.tex" in report


def test_json_has_each_link_with_its_place(paper, capsys):
    code, found = steps(capsys, "paper.tex")
    places = [(step["file"], step["line"], step["status"]) for step in found]
    expected = [(6, "proved"), (7, "refuted"), (10, "unknown")]
    assert (code, places) == (1, [("paper.tex", *each) for each in expected])
    assert steps(capsys, ".")[1] == found


def test_a_label_chooses_its_links(paper, capsys):
    assert main(["verify", "paper.tex", "--step", "tangent"]) == 0
    assert main(["verify", "paper.tex", "--step", "half"]) == 1
    assert main(["verify", "paper.tex", "--step", "other"]) == 2
    assert "there are tangent, half, paper.display2" in capsys.readouterr().err


@pytest.mark.parametrize("source", ["% vcforget: chek\n" + PAPER, r"\[ 1 < 0 \]"])
def test_a_paper_with_a_bad_mark_or_none_is_bad_usage(paper, source, capsys):
    paper.write_text(source)
    assert main(["verify", "paper.tex"]) == 2
    assert "paper.tex" in capsys.readouterr().err


def test_a_saved_proof_outlives_the_prose_and_not_the_formula(paper, capsys, monkeypatch):
    source = "% vcforget: given $x > 0$\n% vcforget: check\n\\[ \\log x \\le x - 1 \\]"
    paper.write_text(source)
    assert main(["verify", "paper.tex", "--save"]) == 0
    paper.write_text(f"More words.\n\n{source}")
    with monkeypatch.context() as patch:
        patch.setattr(judging, "decide", None)
        assert main(["verify", "paper.tex"]) == 0
    paper.write_text(source.replace("- 1", "- 2"))
    assert main(["verify", "paper.tex"]) == 1


def write_lemma(paper):
    Path("proofs.py").write_text(
        "from vcforget.proofs import assumption\n"
        "assumption('odd', 'exp(x) + exp(-x) <= 2*exp(x**2/2)')"
    )
    paper.write_text("% vcforget: check by odd\n\\[ e^y + e^{-y} \\le 2e^{y^2/2} + 1 \\]")


def test_a_proof_file_can_help(paper, capsys):
    write_lemma(paper)
    assert main(["verify", "paper.tex"]) == 2
    code, (_, link) = steps(capsys, "paper.tex", "proofs.py")
    assert (code, link["status"], link["conditional_on"]) == (0, "proved", ["odd"])


def test_pytest_collects_each_link_once(paper):
    Path("main.tex").write_text(r"\documentclass{article}\input{part}")
    Path("part.tex").write_text(PAPER.removeprefix(r"\documentclass{article}"))
    Path("plain.tex").write_text(r"\input{missing}")
    write_lemma(paper)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=300).stdout
    assert "2 failed, 1 passed, 1 skipped, 1 conditional" in printed
    assert "part.tex:7" in printed


def test_the_example_is_as_marked(capsys):
    code, found = steps(capsys, str(EXAMPLE), "--timeout", "inf")
    assert code == 0
    refuted = [step["id"] for step in found if step["status"] == "refuted"]
    assert refuted == [f"slip:{name}" for name in ("variance", "cutoff", "count", "tail", "root")]
