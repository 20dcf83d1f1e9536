"""The examples of a page are run in order, and give what the page says that they give."""

import ast
import doctest
import re
import shlex
from pathlib import Path

import pytest

from vcforget.commands.main import main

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
