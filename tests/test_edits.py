"""The edits that the chapters invite: each gives a right result or one clear sentence."""

import math
import re

import pytest
import sympy
from chapters import cells, run
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

import vcforget
from vcforget.book import proof
from vcforget.book.confirming import Judged
from vcforget.errors import InputError
from vcforget.proofs import cells as declared_in_cells
from vcforget.proofs import proof_files

WEIGHT = "weight = alpha * (1 - alpha) ** i"
POINT = {"h": 10, "l": 20, "alpha": 0.001, "delta": 0.05}
SETTING = "{h: 9, alpha: Rational(1, 5)}"


def edited(name, old, new, places):
    """Runs these cells after an edit. Gives their names, and the verdicts on what they derive."""
    sources = [cells(name, "code")[place] for place in places]
    assert sum(old in source for source in sources) == 1
    names, shown = run(source.replace(old, new) for source in sources)
    return names, [each for each in shown if isinstance(each, Judged) and each.status]


def differing(verdicts):
    found = (re.match(r"✗ This result differs from that in (\S+)\.", v.summary) for v in verdicts)
    return [each[1] for each in found if each]


def at_point(expression):
    return float(expression.subs({s: POINT[s.name] for s in expression.free_symbols}))


def kappa_by_hand(weight=lambda i: 0.001 * 0.999**i, constant=4):
    weights = [weight(i) for i in range(40_000)]
    total, level = math.fsum(weights), math.log(1.5 * 40**10 / math.factorial(10) / 0.05)
    variance = math.fsum(a**2 for a in weights) / total**2
    return math.sqrt(variance * level / constant) + 4 * math.sqrt(2) * weights[20] / total


@pytest.mark.parametrize(("constant", "supported"), [(2, "proved"), (2.5, "refuted")])
def test_another_constant_gives_another_kappa_and_another_verdict(constant, supported):
    places = [0, 1, 2, 3, 4, 6, 12]
    names, verdicts = edited("06-solving.ipynb", "constant = 4", f"constant = {constant}", places)
    assert at_point(names["solved"]) == pytest.approx(kappa_by_hand(constant=constant))
    assert differing(verdicts) == ["paper.eq17", "paper.kappa", "paper.eq7_algebra"]
    assert verdicts[-1].status == supported  # by Chernoff's method


@pytest.mark.parametrize(
    ("typed", "weight", "remark"),
    [
        ("0.01*0.99**i", lambda i: 0.99**i, ""),
        ("0.5**(i + 1)", lambda i: 0.5**i, ""),
        ("others['smooth']", lambda i: math.exp(-0.001 * i), ""),
        ("others['ramp']", lambda i: max(0, 100 - i), "add up to 5050,"),
        ("Piecewise((0, i >= 10), (0.1, True))", lambda i: i < 10, ""),
        ("Piecewise((0.9**i, i <= 30), (0, True))", lambda i: 0.9**i * (i <= 30), "add up to"),
        ("2*alpha*(1 - 2*alpha)**i", lambda i: 0.998**i, "α < 1/2"),
        ("(1 - alpha)**i", lambda i: 0.999**i, "add up to 1/alpha,"),
    ],
)
def test_other_weights_give_their_own_kappa(typed, weight, remark, capsys, monkeypatch):
    monkeypatch.setattr("vcforget.book.agrees", lambda *_: None)  # which is slow, and tested below
    names, _ = edited("06-solving.ipynb", WEIGHT, f"weight = {typed}", [0, 1, 2, 3, 4])
    assert at_point(names["solved"]) == pytest.approx(kappa_by_hand(weight))
    said = capsys.readouterr().out
    assert remark in said if remark else said == ""


def test_a_window_becomes_a_function_with_no_alpha():
    places = [*range(5), 9, 10, 11]
    names, verdicts = edited("06-solving.ipynb", WEIGHT, "weight = others['window']", places)
    assert differing(verdicts) == ["paper.eq17", "paper.kappa"]
    found = names["function"](h=10, l=20, delta=0.05)
    assert found == pytest.approx(kappa_by_hand(lambda i: i < 100))


@pytest.mark.parametrize(
    ("typed", "variance"),
    [
        ("alpha**2 * (i + 1) * (1 - alpha)**i", 0.001 * (1 + 0.999**2) / 1.999**3),
        ("others['window']", 1 / 100),
        ("0.01*0.99**i", 1 / 199),
    ],
)
def test_the_weights_of_chapter_2_are_summed_and_found_to_differ(typed, variance):
    names, verdicts = edited("02-weights.ipynb", WEIGHT, f"weight = {typed}", [*range(5), 7, 9])
    assert at_point(names["V"]) == pytest.approx(variance)
    assert [each.status for each in verdicts] == ["proved"] * 2 + ["refuted"] * 3
    assert len(differing(verdicts)) == 3


@pytest.mark.parametrize("divisor", [16, 8.5])
def test_a_divisor_that_would_give_a_thinner_tail_is_refuted(divisor):
    _, verdicts = edited("05-tails.ipynb", "divisor = 8", f"divisor = {divisor}", range(3))
    assert verdicts[0].status == "refuted"
    assert verdicts[0].witness.keys() == {"p", "t"}
    assert differing(verdicts) == ["repaired.tail"]


@pytest.mark.parametrize(
    ("setting", "status"),
    [
        ("{h: 100, alpha: 1/100}", "proved"),
        ("{h: 100.0, alpha: 0.01}", "proved"),
        ("{h: 9, alpha: 1/3}", "refuted"),
        ("{h: 5000, alpha: 1e-6}", "refuted"),
    ],
)
def test_the_sure_failure_at_other_values(setting, status):
    _, (verdict,) = edited("07-failures.ipynb", SETTING, setting, [0])
    assert verdict.status == status


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("06-solving.ipynb", WEIGHT, "weight = 1/100", "no finite sum"),
        ("06-solving.ipynb", WEIGHT, "weight = 1.01**i", "no finite sum"),
        ("06-solving.ipynb", WEIGHT, "weight = (-0.5)**i", "negative"),
        ("06-solving.ipynb", WEIGHT, "weight = 0", "add up to 0"),
        ("06-solving.ipynb", WEIGHT, "weight = x**i", "put a number for x"),
        ("06-solving.ipynb", WEIGHT, "weight = exp(-i**2)", "no elementary closed form"),
        ("06-solving.ipynb", WEIGHT, "weight = Max(0, 1 - alpha*i)", "must end at a number"),
        ("06-solving.ipynb", WEIGHT, "weight = 'window'", "a SymPy expression"),
        ("06-solving.ipynb", "constant = 4", "constant = 0", "positive number"),
        ("06-solving.ipynb", "constant = 4", "constant = x", "positive number"),
        ("05-tails.ipynb", "divisor = 8", "divisor = -8", "positive number"),
        ("07-failures.ipynb", SETTING, "{h: 9, alpha: 1}", "between 0 and 1"),
        ("07-failures.ipynb", SETTING, "{h: 2.5, alpha: 0.1}", "whole numbers"),
        ("07-failures.ipynb", SETTING, "{h: 10**5, alpha: 0.1}", "the number of points"),
        ("09-your-own.ipynb", "weights=300 - i", "weights=100 - i", "negative"),
    ],
)
def test_an_edit_with_no_result_gets_one_sentence(name, old, new, words):
    with pytest.raises(InputError, match=words) as raised:
        edited(name, old, new, range(2))
    assert raised.value._render_traceback_() == [f"InputError: {raised.value}"]


@pytest.mark.parametrize(("typed", "weight"), [("(300 - i) ** 2", lambda k: k**2), ("1", bool)])
def test_your_own_weights_get_their_own_bound(typed, weight):
    names, _ = edited("09-your-own.ipynb", "weights=300 - i", f"weights={typed}", [0])
    weights = [int(weight(k)) for k in range(301)]
    assert names["mine"].status == "proved"
    assert names["mine"].kappa.has(sympy.Rational(sum(a**2 for a in weights), sum(weights) ** 2))


def test_a_derived_bound_is_shown_in_its_authors_symbols():
    i, n = sympy.symbols("i n")
    mine = vcforget.rederive(weights=n**i, given=["0 < n < 1"])
    for text in (vcforget.latex(mine, depth=1), proof(mine, depth=1).markdown):
        assert re.search(r"\{n\}\^\{\\math\w+\{lags\}\}", text)
        assert "Your weights meet" in text
        assert "own}" not in text


@pytest.fixture
def notebook(monkeypatch, tmp_path):
    """Runs cells in IPython, and gives the Markdown that the last one displayed."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    monkeypatch.setattr(declared_in_cells, "_declared", [])

    def shown(*sources):
        for source in sources:
            with capture_output() as captured:
                shell.run_cell(source).raise_error()
        proof_files.unclaimed.clear()  # or our plugin would fail the test for a spoilt step
        return [output.data.get("text/markdown", "") for output in captured.outputs]

    yield shown
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def test_a_cell_shows_the_verdict_of_the_step_that_it_declares(notebook):
    first, *_, lemma, cutoff, _ = cells("09-your-own.ipynb", "code")
    first, cutoff = first[: first.index("mine = ")], cutoff.replace("proof(enough)", "")
    (decay,) = notebook(first, lemma)
    (enough,) = notebook(first, cutoff)  # the first cell again, between the two
    assert "✓ Proved" in decay
    assert "✓ Proved" in enough

    spoilt = cutoff.replace("exp(-alpha * n)", "exp(-2 * alpha * n)")
    (failed,) = notebook(spoilt)
    assert "Proved" not in failed
    assert "this line is false" in failed
    assert r"“.le(exp(-2 \* alpha \* n), by=decay)”" in failed
    assert not re.search(r"\.py|ipython-input", failed)


def test_a_step_that_was_shown_can_get_its_proof_in_a_later_cell(notebook):
    declared = "from vcforget.proofs import theorem\nsquare = theorem('mine.square', 'x**2 >= 0')"
    assert len(notebook(declared)) == 1
    (written,) = notebook("@square.proof\ndef _(p):\n    p.have('x**2 < 0')")
    assert "this line is false" in written
    assert notebook("y = 1") == []
