"""The examples of a page are run in order, and give what the page says that they give."""

import ast
import doctest
import re
import shlex
from pathlib import Path

import pytest

from vcforget.commands.main import main
from vcforget.proofs import proof_files
from vcforget.syntax.reading import read
from vcforget.syntax.tex.tokens import UnreadableError

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", "docs/checking.md"]
_STATED = re.compile(r'# ("\w+"|\d[\d.e-]*\d)')


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES)
def test_python_gives_the_values_in_its_comments(page):
    names, compared = {}, 0
    for block in blocks(page, "python"):
        for statement in ast.parse(block).body:
            stated = _STATED.search(block.splitlines()[statement.end_lineno - 1])
            if not (stated and isinstance(statement, ast.Expr)):
                exec(ast.unparse(statement), names)  # noqa: S102
                continue
            value = eval(ast.unparse(statement), names)  # noqa: S307 (our own examples)
            expected, compared = ast.literal_eval(stated[1]), compared + 1
            digits = len(stated[1].partition("e")[0].replace(".", "").lstrip("0"))
            assert expected == (value if isinstance(value, str) else float(f"{value:.{digits}g}"))
    assert compared


def test_commands_print_what_is_shown(capsys):
    typed = "".join(blocks("docs/checking.md", "console")).replace("\\\n", "")
    sessions = typed.split("$ vcforget ")[1:]
    assert sessions
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for session in sessions:
        command, _, shown = session.partition("\n")
        assert main(shlex.split(command)) in (0, 1)
        out = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(shown, out, flags), out


@pytest.mark.parametrize("page", ["docs/language.md", "docs/your-own-proofs.md"])
def test_the_proofs_of_a_page_verify(page, tmp_path, monkeypatch):
    (command,) = blocks(page, "sh")
    _, *words = shlex.split(command)
    monkeypatch.chdir(tmp_path)
    Path(words[1]).write_text("\n".join(blocks(page, "python")), "utf-8")
    steps = proof_files.load([words[1]])
    assert len(steps) > 3
    assert [step.id for step in steps if not step.ok or step.conditional_on] == []
    assert main(words) == 0


def test_a_spoilt_line_of_the_manual_is_named(tmp_path):
    source = blocks("docs/language.md", "python")[0].replace("exp(t**2/2)/", "exp(t**2/3)/")
    (file := tmp_path / "my_proofs.py").write_text(source, "utf-8")
    (line,) = [k for k, text in enumerate(source.splitlines(), 1) if "t**2/3" in text]
    tail = proof_files.load([str(file)])[0]
    assert tail.status == "unknown"
    assert f"my_proofs.py, line {line}" in tail.outcome.failure


def test_the_papers_of_the_manual_get_their_verdicts(tmp_path, monkeypatch, capsys):
    (slip, tail), (session,) = (blocks("docs/papers.md", kind) for kind in ("tex", "console"))
    monkeypatch.chdir(tmp_path)
    Path("paper.tex").write_text(slip, "utf-8")
    assert main(["verify", "paper.tex"]) == 1
    assert capsys.readouterr().out.split() == session.split()[4:]
    Path("tail.tex").write_text(tail, "utf-8")
    assert main(["verify", "tail.tex"]) == 0


def test_what_the_manual_says_gets_no_verdict_gets_none():
    page = (ROOT / "docs/papers.md").read_text("utf-8")
    rows = page.partition("| Typed |")[2].splitlines()[2:]
    typed = [x for row in rows for x in re.findall("`(.*?)`", row.split(" | ")[0])]
    assert len(typed) > 10
    for latex in typed:
        is_relation = re.search(r"= O|>|\\approx|\\in", latex)
        with pytest.raises(UnreadableError):
            read(f"${latex}{'' if is_relation else ' < 1'}$", integers="n", random=["X", "Y"])


def test_the_readme_shows_what_a_typo_in_the_note_prints(tmp_path, capsys, monkeypatch):
    (shown,), (printed,) = blocks("README.md", "tex"), blocks("README.md", "text")
    note = (ROOT / "examples/forgetting.tex").read_text("utf-8")
    assert shown in note
    spoilt = note.replace(shown, shown.replace(")^n ", ")^{n-1} "))
    monkeypatch.chdir(tmp_path)
    Path("forgetting.tex").write_text(spoilt, "utf-8")
    assert main(["verify", "forgetting.tex", "--step", "eq:mass"]) == 1
    out = " ".join(capsys.readouterr().out.split())
    assert [line for line in printed.splitlines() if " ".join(line.split()) not in out] == []
