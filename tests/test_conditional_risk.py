"""Theorem M's bounds: in `RiskTracker`, in `vcforget risk` and in `vcforget choose`."""

import json
import math
from fractions import Fraction

import numpy as np
import pytest
from coverage_rates import misses
from pytest import approx  # noqa: PT013
from synthetic import PROCESSES, stream

from vcforget.commands.main import main
from vcforget.derivations.online import mixture, process, statements, strengths, weighting
from vcforget.derivations.symbols import delta, z
from vcforget.errors import InputError
from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.terms import subterms
from vcforget.streams import (
    ForgettingClassifier,
    Rate,
    RiskTracker,
    WeightedRisk,
    monitoring,
    weighted_risk,
)
from vcforget.tactics.screening import middle


def exact(x):
    return Enclosure.of(Fraction(x))


def claimed(step, relation, losses, clock, chance, ks=(0,)):
    """What the step's claim compares the risk with, in ball arithmetic, at each strength."""
    (event,) = {part for part in subterms(step.statement.claim) if part.op == relation}
    values = {
        process.f: lambda i: lambda _: exact(losses[i.integer()]),
        weighting.clock: lambda i: exact(clock[i.integer()]),
        **{z: 0, mixture.t: exact(len(losses)), delta: exact(chance)},
    }
    evaluator = Evaluator()
    return [middle(evaluator.value(event.args[1], values | {strengths.k: exact(k)})) for k in ks]


@pytest.mark.parametrize(
    ("alpha", "share", "chance", "timed"),
    [(0, 0.3, 0.05, False), (0.02, 0.1, 0.4, False), (0.01, 0.8, 0.2, True), (0.1, 0, 0.05, True)],
)
def test_each_bound_is_what_its_step_claims(alpha, share, chance, timed):
    random, rate = np.random.default_rng(0), Rate(alpha=alpha)
    losses = (random.random(70) < share) * random.uniform(0.8, 1, 70)
    times = np.cumsum(random.exponential(size=70)) if timed else np.arange(70)
    tracker = RiskTracker(rate)
    for part in (slice(0, 1), slice(1, 30), slice(30, 70)):
        tracker.extend(losses[part], times=times[part] if timed else None)
    risk, log = tracker.risk, (losses, (times - times[0]) / rate.time_constant, chance)

    setting = {"delta": chance, "loss_range": (0, 1)}
    once = claimed(statements.one_time, "gt", *log, range(8))
    assert risk.upper_bound(**setting) == approx(min(once), rel=1e-12)
    mirrored = claimed(statements.one_time, "gt", 1 - losses, *log[1:], range(8))
    assert risk.lower_bound(**setting) == approx(max(0, 1 - min(mirrored)), abs=1e-12)
    (width,) = claimed(statements.hoeffding, "gt", *log)
    ends = max(risk.value - width, 0), min(risk.value + width, 1)
    assert risk.interval(**setting) == approx(ends, rel=1e-12)
    low, high = risk.interval(**setting, all_times=True)
    for found, step, relation, best in [
        (risk.upper_bound(**setting, all_times=True), statements.all_times, "gt", min),
        (high, statements.interval, "gt", min),
        (low, statements.interval, "lt", max),
    ]:
        valid = claimed(step, relation, *log, range(22))
        assert any(found == approx(each, rel=1e-11) for each in valid)
        assert found == approx(best(valid), abs=0.02)


@pytest.mark.parametrize("kind", PROCESSES)
def test_coverage_on_dependent_losses(kind):
    found = misses(kind, Rate(alpha=0.05), runs=60, rows=1000, delta=0.2)
    watched = found.pop("interval, watched")
    assert max(found.values()) <= 0.2
    if kind == "coin":  # so the test can tell the two intervals apart
        assert watched > 0.8


def test_no_adversary_breaks_the_bound_at_all_times():
    """The greatest chance of a miss in seven rows, when each row's risk may depend on the past."""
    rate, chance, rows = Rate(alpha=0.05), 0.9, 7
    paths = (np.arange(2**rows)[:, np.newaxis] >> np.arange(rows)) % 2
    risks = [RiskTracker(rate).extend(path) for path in paths]
    bounds = [risk.upper_bound(delta=chance, all_times=True) for risk in risks]

    def worst(row, path, total, weight):
        if row and total / weight > bounds[path][row - 1]:
            return 1
        if row == rows:
            return 0
        after = total * rate.keep, weight * rate.keep + 1
        return max(
            p * worst(row + 1, path + 2**row, after[0] + p, after[1])
            + (1 - p) * worst(row + 1, path, after[0] + p, after[1])
            for p in (0.5, 0.8)
        )

    assert 0.1 < worst(0, 0, 0, 0) <= chance


def test_the_upper_bound_is_never_worse_than_the_interval():
    for share in (0, 0.01, 0.5, 0.9):
        risk = RiskTracker(Rate(alpha=0.001)).extend(np.random.default_rng(0).random(3000) < share)
        assert (risk.value <= risk.upper_bound()).all()
        assert (risk.upper_bound() <= risk.interval()[1] + 1e-12).all()
        if share <= 0.01:
            assert risk.upper_bound()[-1] < 0.6 * risk.interval()[1][-1]


def test_gaps_ranges_and_single_updates():
    losses, rate = [None, None, *[0, 1, None, 0, 0] * 40], Rate(half_life=60)
    whole, tracker = RiskTracker(rate).extend(losses), RiskTracker(rate)
    low, high = whole.interval(all_times=True)
    assert np.isnan(high[:2]).all()
    assert math.isnan(tracker.risk.upper_bound(all_times=True))
    for loss in losses[2:]:
        tracker.update(loss)
    assert tracker.risk.interval(all_times=True) == approx((low[-1], high[-1]))
    scaled = weighted_risk([None if x is None else 5 * x - 2 for x in losses], rate)
    ends = scaled.interval(loss_range=(-2, 3), all_times=True)
    assert ends == approx((5 * low[-1] - 2, 5 * high[-1] - 2))
    with pytest.raises(InputError, match="from -2 to 3"):
        scaled.upper_bound()
    with pytest.raises(InputError, match="delta"):
        whole.upper_bound(delta=0)


def test_the_bound_at_all_times_outlasts_a_long_gap_and_a_long_log():
    times = np.append(-1e30, np.arange(500))
    assert weighted_risk([0] * 501, Rate(alpha=0.01), times=times).upper_bound(all_times=True) < 0.2
    assert weighted_risk([0] * 200_000, Rate(alpha=0.01)).upper_bound(all_times=True) < 0.21


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, content, *options):
        (path := tmp_path / "log.csv").write_text(content)
        return main([name, str(path), *options]), *capsys.readouterr()

    return run


LOSSES = [0, 0, 1, None, 0] * 60
LOG = "day,loss\n" + "".join(f"d{k},{'' if x is None else x}\n" for k, x in enumerate(LOSSES))


@pytest.mark.parametrize(
    ("options", "rate", "gaps"),
    [
        ([], Rate(alpha=0.002), "age"),
        (["--half-life", "50", "--gaps", "skip"], Rate(half_life=50), "skip"),
        (["--alpha", "0", "--column", "loss"], Rate.no_forgetting(), "age"),
    ],
)
def test_the_command_gives_what_the_tracker_does(command, options, rate, gaps):
    code, out, err = command("risk", LOG, "--json", "--delta", "0.1", *options)
    found, risk = json.loads(out), weighted_risk(LOSSES, rate, gaps=gaps)
    assert (code, err, found["rows"], found["empty_cells"]) == (0, "", 300, 60)
    assert (found["weighted_risk"], found["bound"]) == (risk.value, risk.upper_bound(delta=0.1))
    assert found["interval_at_all_times"] == [*risk.interval(delta=0.1, all_times=True)]


def test_the_command_rounds_its_bounds_outwards(command):
    risk, words = weighted_risk(LOSSES, Rate(alpha=0.002)), command("risk", LOG)[1]
    assert f"at most                   {math.ceil(risk.upper_bound() * 1e4) / 1e4}\n" in words
    low, high = risk.interval()
    assert f" {math.floor(low * 1e4) / 1e4} to {math.ceil(high * 1e4) / 1e4}\n" in words


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("loss\n0\n7\n", ["--loss-range", "0", "1"], "--loss-range"),
        ("loss\n0\n1\n", ["--loss-range", "1", "0"], "in order"),
        ("loss\n0\n1\n", ["--delta", "1"], "delta"),
        ("loss\n0\n1\n", ["--alpha", "1"], "alpha"),
        ("a,b\n0.5,1\n0.2,0\n0.7,1\n", [], "which column"),
    ],
)
def test_the_command_names_what_is_wrong(command, content, options, cause):
    code, out, err = command("risk", content, *options)
    assert (code, out) == (2, "")
    assert cause in err


def log_of(losses):
    return "step,loss\n" + "".join(f"{k},{x}\n" for k, x in enumerate(losses))


@pytest.mark.parametrize("scale", [0.9, 2.3])
def test_there_is_no_bound_without_a_range(command, scale):
    losses = scale * np.random.default_rng(0).random(200)
    risk, found = (
        weighted_risk(losses, Rate(alpha=0.002)),
        command("risk", log_of(losses), "--json"),
    )
    found = json.loads(found[1])
    assert found["weighted_risk"] == approx(risk.value)
    assert {found[k] for k in ("bound", "interval", "interval_at_all_times", "loss_range")} == {
        None
    }
    assert "--loss-range" in command("risk", log_of(losses))[1]
    for call in (risk.interval, risk.upper_bound, risk.lower_bound):
        with pytest.raises(InputError, match="loss_range"):
            call()
    stated = json.loads(command("risk", log_of(losses), "--json", "--loss-range", "0", "3")[1])
    assert stated["bound"] == approx(risk.upper_bound(loss_range=(0, 3)))


def test_old_losses_are_not_passed_off_as_recent(command):
    for tail, cause in (("nan", "newest 319 of the 320 rows"), ("inf", "row 3")):
        code, out, err = command("risk", log_of([0, *[tail] * 319]))
        assert (code, out) == (2, "")
        assert cause in err
    late = log_of([0, 0, 1] * 100 + ["nan"] * 3)
    found = json.loads(command("risk", late, "--json")[1])
    assert (found["bound"], found["missing_at_end"]) == (None, 3)
    words = command("risk", late, "--gaps", "skip")[1]
    assert "as of 3 rows ago" in words
    assert "at most" in words


def test_a_bound_is_vacuous_while_the_newest_loss_is_missing():
    tracker = RiskTracker(Rate(alpha=0.01))
    bounds = tracker.extend([0] * 200 + [None, 0, None]).upper_bound()
    assert (bounds[-4:] == 1).tolist() == [False, True, False, True]
    assert (tracker.update(None).missing, tracker.risk.interval()) == (2, (0, 1))
    assert weighted_risk([0] * 200 + [None], Rate(alpha=0.01), gaps="skip").upper_bound() < 0.1


@pytest.mark.parametrize(("before", "after"), [(0.05, 0.5), (0.5, 0.05)])
def test_a_jump_is_reported(command, before, after):
    losses = np.random.default_rng(0).random(3100) < np.repeat([before, after], [3000, 100])
    assert "The risk has changed" in command("risk", log_of(losses))[1]
    assert "changed" not in command("risk", log_of(losses[:3000]))[1]
    shift = json.loads(command("risk", log_of(losses), "--json")[1])["shift"]
    assert abs(shift["weighted_risk"] - after) < 0.15


def test_a_shift_spends_no_more_than_delta(monkeypatch):
    spent, bound = [], WeightedRisk._bound
    monkeypatch.setattr(WeightedRisk, "_bound", lambda *a: spent.append(a[2]) or bound(*a))
    assert monitoring.shift([0, 1] * 50, Rate(alpha=0.002), "age", 0.1, (0, 1)) is None
    assert sum(spent) == approx(0.1)


@pytest.mark.parametrize("method", ["leader", "hedge"])
def test_choose_reports_both_theorems(command, method):
    rows, labels = stream("gradual", 5000, features=1)
    rows = rows.round(4)
    content = "x,class\n" + "".join(f"{x},{y}\n" for (x,), y in zip(rows, labels, strict=True))
    found = json.loads(command("choose", content, "--label=class", "--json", "--method", method)[1])
    hedge, best = found["methods"]["hedge"], min(row["prequential_error"] for row in found["rates"])
    assert hedge["prequential_error"] <= best + hedge["regret_bound"] < best + 0.01
    assert found["prequential_error"] == found["methods"][method]["prequential_error"]
    wrong = ForgettingClassifier().predict_then_fit(rows, labels) != labels
    risk, near = weighted_risk(wrong[1:], Rate(alpha=1 / 500)), 0.01 * (method == "hedge")
    assert found["recent_error"] == approx(risk.value, abs=near + 1e-12)
    assert found["recent_error_bound"] == approx(risk.upper_bound(), abs=near + 1e-12)
    assert (found["recent_error"] == approx(risk.value)) == (method == "leader")
