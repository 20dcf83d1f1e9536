"""What a step that fails tells its author."""

import pytest

from vcforget.commands.main import main
from vcforget.errors import InputError
from vcforget.proofs import declaring, theorem
from vcforget.proofs.scopes import Scope
from vcforget.syntax.parser import parse
from vcforget.tactics.context import StuckError
from vcforget.tactics.deciding import Undecided


@pytest.fixture(autouse=True)
def _left_to_the_test(monkeypatch):
    """Otherwise the plugin would fail each test that declares a wrong step."""
    monkeypatch.setattr(declaring, "_declared", lambda step: step)


@pytest.mark.parametrize(
    ("claim", "given", "example"),
    [
        ("log(x) < x", ["x > 0"], {"x": -1}),
        ("x > 0", ["log(x) > 0"], {"x": -1}),
        ("x > 0", ["x > y", "y > 1"], {"x": 1}),
        ("a[1] > 0", ["ForAll(a[i] > 0, (i, 1, 2))"], {"a": {1: 1}}),
    ],
)
@pytest.mark.parametrize("is_written", [False, True])
def test_a_wrong_example_is_reported(claim, given, example, is_written):
    step = theorem("t", claim, given=given, example=example)
    step = step.proof(lambda p: []) if is_written else step
    assert not step.ok
    assert "the example" in step.outcome.failure


def test_a_right_example_may_be_partial():
    assert theorem("t", "x > 0", given=["x > y", "y > 1"], example={"x": 3}).ok


@pytest.mark.parametrize(
    "slip",
    [
        lambda p: p.have("2x > 0"),
        lambda p: p.have("x > 0", by=["sin(x) < 2"]),
        lambda p: p.calc("x").le("x + 1").le("|x|"),
        lambda p: p.supposing("x > 1").have("x +"),
        lambda p: p.have("x > -1").at(x="2y"),
        lambda p: p.induction("n! > 0", on="n", start=0),
    ],
)
def test_an_unreadable_line_is_an_error_before_any_search(slip, monkeypatch):
    monkeypatch.setattr(Scope, "attempted", None)
    step = theorem("t", "x > -1", given=["x > 0"], integers=["n"])
    step.proof(lambda p: [p.have("log(x) < x"), slip(p)])
    with pytest.raises(InputError, match=r"^test_failures.py, line \d+: "):
        step.status  # noqa: B018


def test_verify_calls_that_bad_input(tmp_path, capsys, monkeypatch):
    monkeypatch.undo()
    source = 'from vcforget.proofs import theorem\n@theorem("t", "1 > 0")\ndef t(p):\n'
    (file := tmp_path / "slip_proofs.py").write_text(source + '    p.have("2x > 0")\n')
    assert main(["verify", str(file)]) == 2
    assert "slip_proofs.py, line 4" in capsys.readouterr().err


def test_a_false_subgoal_is_not_shown_as_what_remains():
    given = (parse("x > 0"),)
    assert "stuck" not in str(Undecided("no proof", StuckError(parse("x > 1"), given)))
    assert "stuck on x > −1" in str(Undecided("no proof", StuckError(parse("x > -1"), given)))


@pytest.mark.parametrize("is_written", [False, True])
def test_a_lemma_that_does_not_match_says_where(is_written):
    lemma = declaring.assumption("basel", "Sum(1/k**2, (k, 1, oo)) <= pi**2/6")
    step = theorem("t", "Sum(1/k**4, (k, 1, oo)) <= pi**4/90", using=[lemma][is_written:])
    step = step.proof(lambda p: p.have(p.goal, by=lemma)) if is_written else step
    assert "basel does not match the whole line: it has 2 where that has 4" in step.outcome.failure
