"""A user's own steps, through `vcforget verify FILE` and through pytest."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from vcforget.commands.main import main

HEAD = "from vcforget.proofs import assumption, refutation, theorem\n"
MIXED = f"""{HEAD}
print("noise")
theorem("good", "x^2 ≥ 0")
theorem("false [bold]", "x^2 > x", given=["x > 0"])
theorem("hard", "exp(x) != 3*x")
trusted = assumption("trusted", "binomial(n, k) <= 2^n", given=["n >= 0"], integers=["n", "k"])
theorem("leaning", "binomial(m, j) < 2^m + 1", given=["m >= 0"], integers=["m", "j"],
        using=[trusted.at(n="m", k="j")])
refutation("known", "x > 0", at={{"x": -0.5}})
refutation("pole", "x/x = 1", undefined=True)
"""


@pytest.fixture
def verify(tmp_path, capsys):
    def run(source, *options):
        (path := tmp_path / "my_proofs.py").write_text(source, encoding="utf-8")
        return main(["verify", str(path), *options]), *capsys.readouterr()

    return run


def by_id(out):
    return {step["id"]: step for step in json.loads(out)["steps"]}


def run_pytest(folder, *arguments):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-v", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def tutorial():
    page = (Path(__file__).parents[1] / "docs" / "your-own-proofs.md").read_text(encoding="utf-8")
    return "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))


def test_the_tutorial_is_green(verify):
    code, out, _ = verify(tutorial(), "--json")
    assert code == 0
    assert by_id(out)["gibbs"]["rests_on"] == ["term"]
    assert verify(tutorial(), "--save")[0] == 0
    assert verify(tutorial(), "--json", "--timeout", "1e-9")[:2] == (0, out)


def test_each_step_gets_its_own_verdict(verify):
    code, out, err = verify(MIXED, "--json")
    steps = by_id(out)
    assert (code, err) == (1, "noise\n")
    assert [step["status"] for step in steps.values()] == [
        *("proved", "refuted", "unknown", "assumed", "proved", "refuted", "undefined")
    ]
    assert steps["leaning"]["conditional_on"] == ["trusted"]
    assert steps["known"]["witness"] == {"x": "−1/2"}
    assert "stuck on" in steps["hard"]["failure"]


def test_the_report_shows_the_line_and_the_witness(verify):
    out = " ".join(verify(MIXED)[1].split())
    assert "FALSE x^2 > x false [bold] given x > 0 witness x = 1" in out
    assert "expected proved (my_proofs.py, line 5)" in out
    assert "rests on trusted (assumed)" in out


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ('assumption("a", "x > 0")', '"status": "refuted"'),
        ('refutation("a", "x^2 >= 0")', '"status": "proved"'),
        ('refutation("a", "x > 0", at={"x": 1})', "does not show"),
        ('theorem("a", "x^2 >= 0", via=["x > 0"])', "is false at"),
        ('theorem("a", "x > 5", given=["x > 1", "x < 0"])', "contradict"),
        ('theorem("b", "x > -1", using=theorem("a", "x > 0"))', '"status": "refuted"'),
        ('theorem("b", "x > 0", using=theorem("a", "x > 0", given="x > 1"))', '"x": "0"'),
    ],
)
def test_no_false_step_is_green(verify, steps, cause):
    code, out, _ = verify(HEAD + steps, "--json")
    assert code == 1
    assert cause in out


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "declares no step"),
        ('def main():\n    theorem("a", "1 > 0")', "declares no step"),
        ('theorem("a", "1 > 2")\nraise SystemExit(0)', "line 3: SystemExit"),
        ('theorem("a", "2x > 0")', "line 2: invalid"),
        ('theorem("a", "1 > 0")\ntheorem("a", "2 > 0")', "two steps are named"),
        ('assert theorem("a", "1 > 2")', "checks nothing"),
        ('theorem("b", "1 > 0", using=[theorem("a", "x^2 >= 0").at(y=1)])', "no variable y"),
        ('refutation("a", "x > y", at={"x": 0})', "needs a number for y"),
        ("def", "SyntaxError"),
    ],
)
def test_a_bad_file_exits_2(verify, source, cause):
    code, out, err = verify(HEAD + source)
    assert (code, out) == (2, "")
    assert cause in err


def test_a_folder_whose_files_import_each_other(tmp_path, capsys):
    (tmp_path / "z_proofs.py").write_text(HEAD + 'base = theorem("base", "x^2 >= 0")')
    uses = 'from z_proofs import base\ntheorem("top", "y^2 > -1", using=[base.at(x="y")])'
    (tmp_path / "a_proofs.py").write_text(HEAD + uses)
    assert main(["verify", str(tmp_path), "--json"]) == 0
    assert [*by_id(capsys.readouterr().out)] == ["base", "top"]
    assert main(["verify", str(tmp_path / "missing.py")]) == 2
    out = run_pytest(tmp_path).stdout
    assert "a_proofs.py::top PASSED" in out
    assert "z_proofs.py::base PASSED" in out
    assert "2 passed" in out


def test_an_assumption_says_nothing_where_its_hypothesis_is_undefined(verify):
    steps = """
both = [assumption(side, "y != 0", given=[f"1/y {side} 0"]) for side in (">=", "<=")]
theorem("no root", "x^5 - x - 1 != 0", using=[each.at(y="x^5 - x - 1") for each in both])
"""
    assert by_id(verify(HEAD + steps, "--json")[1])["no root"]["status"] == "unknown"


def test_each_folder_gets_its_own_helper(tmp_path, capsys):
    for name, claim in (("a", "1 > 0"), ("b", "0 > 1")):
        (folder := tmp_path / name).mkdir()
        (folder / "lemmas.py").write_text(f"{HEAD}theorem('{name}', '{claim}')")
        (folder / "proofs.py").write_text("import lemmas")
    assert main(["verify", str(tmp_path), "--json"]) == 1
    assert by_id(capsys.readouterr().out)["b"]["status"] == "refuted"


def test_pytest_makes_one_test_of_each_step(tmp_path):
    (tmp_path / "my_proofs.py").write_text(MIXED, encoding="utf-8")
    inside = 'theorem("beside", "1 > 0")\ndef test_inside():\n    theorem("hidden", "1 > 2")'
    (tmp_path / "test_more.py").write_text(HEAD + inside)
    done = run_pytest(tmp_path)
    assert done.returncode == 1
    assert "3 failed, 4 passed, 1 skipped, 1 conditional" in done.stdout
    assert "witness  x = 1\n" in done.stdout
    assert "hidden is refuted" in done.stdout
    assert "leaning: This does not show that it is true" in done.stdout
    assert "1 passed, 6 deselected" in run_pytest(tmp_path, "my_proofs.py", "-k", "good").stdout


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["ln(α) ≤ α - 1", "--given", "α > 0"], 0, "proved"),
        (["-x^2<=y", "--given", "-1<x", "y>=0"], 0, "proved"),
        (["n^2 >= m", "--given", "m = n", "--integers", "n,m"], 0, "proved"),
        (["x^2 > 0"], 1, "x = 0"),
        (["x^2 > 0", "--json"], 1, '"x": "0"'),
        (["exp(x) != 3*x"], 1, "unknown"),
        (["-h*h>0", "--given", "-h<0"], 1, "refuted"),
        (["x >"], 2, "^"),
    ],
)
def test_one_claim_from_the_shell(capsys, arguments, code, said):
    assert main(["check", *arguments]) == code
    assert said in "".join(capsys.readouterr())


CITING = """
from vcforget.proofs import citation, theorem

cited = citation("cited", "x + 1 > x", source="a book")
near = theorem("near", "x + 2 > x", using=[cited])
theorem("far", "x + 3 > x", using=[near])
"""


def test_what_rests_on_ones_own_citation_is_conditional(tmp_path, capsys):
    (path := tmp_path / "my_proofs.py").write_text(CITING)
    for options in (["--save"], []):
        assert main(["verify", str(path), "--json", *options]) == 0
        steps = json.loads(capsys.readouterr().out)["steps"]
        assert [step["conditional_on"] for step in steps] == [[], ["cited"], ["cited"]]
    main(["verify", str(path)])
    assert "it rests on cited (cited)" in capsys.readouterr().out
