"""The commands, run in this process so that the steps are judged only once."""

import json
import os
import subprocess
import sys

import pytest

import vcforget
from vcforget.commands.main import main
from vcforget.derivations import chain
from vcforget.kernel.terms import variable
from vcforget.proofs import Step


def run(capsys, *arguments):
    try:
        code = main(arguments)
    except SystemExit as stop:
        code = stop.code
    return code, *capsys.readouterr()


def test_json_report(capsys):
    code, out, err = run(capsys, "verify", "--json")
    report = json.loads(out)
    steps = {step["id"]: step for step in report["steps"]}
    assert (code, err, report["version"], report["ok"]) == (0, "", 1, True)
    assert {step["status"] for step in steps.values()} == {"proved", "refuted", "cited", "assumed"}
    assumed = {name for name, step in steps.items() if step["status"] == "assumed"}
    assert assumed == {"future.aic", "future.bic"}
    assert all(name in steps for step in steps.values() for name in step["rests_on"])
    assert all(step["witness"] for step in steps.values() if step["status"] == "refuted")
    assert steps["paper.eq16"]["witness"]["alpha"] == "1/2"
    assert "finite_model" in steps["paper.eq16"]["rules"]
    assert "paper.eq16" in steps["paper.theorem1_follows"]["conditional_on"]


def test_the_default_report_fits_one_screen(capsys):
    code, out, _ = run(capsys, "verify")
    lines = out.splitlines()
    assert code == 0
    assert len(lines) <= 34
    assert all(len(line) <= 100 and line == line.rstrip() for line in lines)
    verdicts = {words[-1]: words[1] for words in map(str.split, lines) if words[1:]}
    assert verdicts["paper.theorem1"] == verdicts["paper.eq16"] == "FALSE"
    assert verdicts["exponential.theorem_a"] == verdicts["paper.eq6"] == "proved"
    assert {id[-1] for id in verdicts if ".theorem_" in id} == set("abcdnhm")
    trusted = [step for step in chain.STEPS.values() if step.expected in ("cited", "assumed")]
    assert all(step.id in out for step in trusted)


def test_the_full_report(capsys):
    code, out, _ = run(capsys, "verify", "--all")
    text = " ".join(out.split())
    assert code == 0
    assert all(name in text for name in chain.STEPS)
    assert "FALSE Theorem 1 as printed" in text
    assert "only if Theorem 1 does follow from (17)" in text
    assert "probability is between 3/16 and 1/4" in text
    assert "κ = √(α·(log(1.5·(2l)^h/h!) + log(1/δ))/(4(2 − α)))" in text
    places = [text.index(f"paper.{name} ") for name in ("eq6", "eq11", "eq15", "eq16", "kappa")]
    assert places == sorted(places)


def test_every_step_can_be_shown_with_its_proof(capsys):
    for name, step in chain.STEPS.items():
        code, out, _ = run(capsys, "verify", "--step", name)
        assert code == 0
        assert all(each.id in out for each in step.outcome.rests_on)
        assert ("rules" in out) == (step.expected not in ("cited", "assumed"))


def test_one_step_as_json_brings_what_it_rests_on(capsys):
    steps = json.loads(run(capsys, "verify", "--json", "--step", "exponential.theorem_c")[1])[
        "steps"
    ]
    assert steps[0]["id"] == "exponential.theorem_c"
    assert "cited.haussler" in [step["id"] for step in steps]


@pytest.mark.parametrize("options", [(), ("--all",), ("--json",), ("--step", "broken")])
def test_a_step_that_fails_exits_1(capsys, monkeypatch, options):
    broken = Step("broken", "A false step", "proved", [], variable("x") > 0)
    monkeypatch.setitem(chain.STEPS, "broken", broken)
    code, out, _ = run(capsys, "verify", *options)
    assert code == 1
    assert "broken" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "required"),
        ("verify --nonsense", "unrecognized"),
        ("verify --step paper.eq61", "did you mean"),
        ("verify --depth 1", "--step"),
        ("verify --step cited.haussler --depth -1", "0 or more"),
        ("latex nowhere.py", "no file"),
        ("bound --h 3", "--alpha"),
        ("bound --alpha 0.1", "--h"),
        ("bound --h 3 --alpha 1.5", "alpha must be"),
        ("bound --h 2.5 --alpha 0.1", "whole number"),
        ("bound --h 3 --alpha 0.1 --r-emp 0.1 --two-sided", "--two-sided"),
        ("bound --h 3 --width 0.01 --samples 10", "no alpha gives"),
        ("bound --h 3 --width 0.01 --alpha 0.1", "no number of samples"),
        ("bound --h 3 --width 0.1 --alpha 0 --samples 9", "leave one of them out"),
        ("bound --h 3 --alpha 0", "together with samples"),
        ("bound --h 3 --alpha 0.1 --theorem B", "--r-emp"),
        ("bound --h 3 --weights missing.txt", "cannot read"),
        ("bound --h 3 --weights w.txt --alpha 0.1", "leave out --alpha"),
        ("bound --stumps 0 --alpha 0.1", "features must"),
    ],
)
def test_bad_usage_exits_2(capsys, arguments, cause):
    code, out, err = run(capsys, *arguments.split())
    assert (code, out) == (2, "")
    assert cause in err


def test_bound_beside_the_printed_value(capsys):
    arguments = ("bound", "--h", "10", "--alpha", "0.001")
    result = json.loads(run(capsys, *arguments, "--json")[1])
    assert result["width"] == vcforget.width(h=10, alpha=0.001)
    out = run(capsys, *arguments)[1]
    assert "0.05552  (not a valid guarantee)" in out
    assert result["width"] <= float(out.split()[1]) < result["width"] * 1.001


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("--h 3 --alpha 0 --samples 500", {"h": 3, "alpha": 0, "samples": 500}),
        ("--h 3 --alpha 0.001 --theorem A", {"h": 3, "alpha": 0.001, "theorem": "A"}),
        ("--h 1 --weights w.txt", {"h": 1, "weights": range(1, 301)}),
        ("--stumps 4 --alpha 0.01", {"growth": vcforget.stump_growth(features=4), "alpha": 0.01}),
    ],
)
def test_bound_takes_what_the_function_takes(capsys, tmp_path, monkeypatch, line, arguments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "w.txt").write_text("\n".join(map(str, range(1, 301))))
    out = run(capsys, "bound", *line.split(), "--json")[1]
    result, found = json.loads(out, parse_constant=pytest.fail), vcforget.explain_width(**arguments)
    assert (result["width"], result["step"]) == (found.value, found.step)
    assert {"lags", "ghosts"} <= set(result["parameters"])


def test_bound_finds_the_samples_and_refuses_bad_weights(capsys, tmp_path):
    out = run(capsys, "bound", "--h", "3", "--alpha", "0", "--width", "0.1")[1]
    assert out.split()[:2] == ["samples", str(vcforget.samples_for_width(width=0.1, h=3))]
    for text, cause in (("1\n-2", "negative"), ("", "empty"), ("0,5\n0,25", "one number on each")):
        (path := tmp_path / "w.txt").write_text(text)
        code, _, err = run(capsys, "bound", "--h", "3", "--weights", str(path))
        assert (code, cause in err) == (2, True)


def test_a_vacuous_bound_says_so(capsys):
    assert "vacuous" in run(capsys, "bound", "--h", "100", "--alpha", "0.1", "--r-emp", "0")[1]


def test_a_console_without_greek_letters():
    command = [sys.executable, "-m", "vcforget", "verify", "--step", "paper.eq16"]
    done = subprocess.run(
        command, env={**os.environ, "PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert done.returncode == 0
    assert b"FALSE" in done.stdout
