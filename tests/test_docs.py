"""The examples of a page are run in order, and give what the page says that they give."""

import ast
import doctest
import re
import shlex
from pathlib import Path

import pytest

from vcforget.commands.main import main

ROOT = Path(__file__).parents[1]
PAGES = ["docs/checking.md"]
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


@pytest.mark.parametrize("page", PAGES)
def test_commands_print_what_is_shown(page, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    sessions = "".join(blocks(page, "console")).replace("\\\n", "").split("$ vcforget ")[1:]
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for session in sessions:
        command, _, shown = session.partition("\n")
        assert main(shlex.split(command)) in (0, 1)
        out = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(shown, out, flags), out
