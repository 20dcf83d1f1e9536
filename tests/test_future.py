"""Real-valued losses, code lengths, AIC and BIC: what they rest on, and their values."""

import math
from fractions import Fraction

import numpy as np
import pytest

from vcforget.derivations import chain
from vcforget.derivations.future import definitions
from vcforget.derivations.general import laws, lift
from vcforget.derivations.symbols import errs, omega, w, z
from vcforget.formulas import repaired
from vcforget.kernel.language import choose, function
from vcforget.kernel.models import FiniteModel
from vcforget.kernel.terms import subterms
from vcforget.proofs import findings
from vcforget.proofs.witnessing import Witness

STEPS = chain.STEPS


@pytest.mark.parametrize(
    ("name", "lemmas"),
    [
        ("theorem_a", {"growth_function", "sauer_shelah"}),
        ("theorem_b", {"growth_function", "sauer_shelah"}),
        ("theorem_c", {"growth_function", "haussler"}),
        ("theorem_d", {"growth_function", "sauer_shelah"}),
        ("loss_range_d", {"growth_function", "sauer_shelah"}),
        ("loss_range", {"growth_function", "haussler"}),
        ("code_length", set()),
        ("aic_gaussian", set()),
    ],
)
def test_nothing_new_is_trusted(name, lemmas):
    assumed = STEPS[f"future.{name}"].outcome.certificate.assumptions
    assert set(assumed) == {f"cited.{lemma}" for lemma in lemmas}


@pytest.mark.parametrize("name", ["aic", "bic"])
def test_a_criterion_is_assumed_and_says_so(name):
    step = STEPS[f"future.{name}"]
    assert findings.standing(step) == "assumed"
    assert not any(step in other.outcome.rests_on for other in STEPS.values())
    text = " ".join(getattr(repaired, name).__doc__.split())
    assert "asymptotic" in text
    assert f"{step.id} ({step.title}) is assumed" in text


@pytest.mark.parametrize("name", ["theorem_a", "theorem_b", "theorem_c", "theorem_d"])
def test_only_the_loss_differs_from_the_theorem_for_mistakes(name):
    new, old = STEPS[f"future.{name}"].statement, STEPS[f"exponential.{name}"].statement
    assert new.given == old.given
    assert new.claim is definitions.real(old.claim)
    assert lift in subterms(new.claim)


def test_a_lifted_loss_takes_values_between_0_and_1():
    fifths = ((Fraction(4, 5), Fraction(1, 5)), (Fraction(2, 5), Fraction(3, 5)))
    model = FiniteModel(((True, False),), fifths, horizon=2)
    lifted = function(z, choose(errs(w, z), laws(0), laws(1)))
    witness = Witness({lift: lifted, w: 0, omega: (0, 1)}, model)
    losses = [witness.evaluate(definitions.real_loss(w, omega(lag))).exact for lag in (0, 1)]
    assert [*map(str, losses)] == ["4/5", "2/5"]


def test_the_gaussian_optimism_is_about_gaussian_samples():
    given = STEPS["future.aic_gaussian"].statement.given
    assert any(part.op == "is_normal" for each in given for part in subterms(each))
    assert not any(part.op == "exists" for each in given for part in subterms(each))  # no bound


def weights(rate, lags):
    return rate * (1 - rate) ** np.arange(lags)


@pytest.mark.parametrize(("rate", "d"), [(0.5, 1), (0.2, 3), (0.05, 4)])
def test_aic_is_unbiased_for_the_mean_of_gaussian_samples(rate, d):
    runs, share = 8000, weights(rate, math.ceil(14 / rate))
    samples = np.random.default_rng(0).standard_normal((runs, d, len(share)))
    fitted, constant = samples @ share, d * math.log(2 * math.pi) / 2
    r_emp = ((samples - fitted[..., None]) ** 2 @ share).sum(axis=1) / 2 + constant
    risk = (1 + fitted**2).sum(axis=1) / 2 + constant
    error = repaired.aic(r_emp=r_emp, parameters=d, alpha=rate) - risk
    allowed = 4 * error.std() / math.sqrt(runs)
    assert abs(error.mean()) < allowed
    assert allowed < d * repaired.variance_factor(alpha=rate) / 5  # so α·d would not pass


@pytest.mark.parametrize("rate", [1e-2, 1e-3, 1e-4])
def test_bic_is_within_order_alpha_of_the_gaussian_evidence(rate):
    share = weights(rate, math.ceil(30 / rate))
    samples = 0.5 + np.random.default_rng(1).standard_normal(len(share))
    fitted = samples @ share
    r_emp = (samples - fitted) ** 2 @ share / 2 + math.log(2 * math.pi) / 2
    # Under a standard normal prior on the mean, the integral has this closed form.
    evidence = r_emp + rate * (math.log(1 + 1 / rate) + fitted**2 / (1 + rate)) / 2
    assert abs(repaired.bic(r_emp=r_emp, parameters=1, alpha=rate) - evidence) < rate / 2


def test_the_code_length_bound_holds_in_simulation():
    share, bits, delta = weights(0.05, 200), np.arange(1, 9), 0.2
    losses = np.random.default_rng(2).beta(0.1, 0.1, (1000, len(bits), len(share)))
    gap, width = (
        0.5 - losses @ share,
        repaired.code_length_width(bits=bits, alpha=0.05, delta=delta),
    )
    assert 0 < (gap > width).any(axis=1).mean() <= delta
    assert (gap > width / 2).any(axis=1).mean() > delta


def test_the_real_width_is_theorem_c_times_the_range():
    arguments = {"h": 10, "alpha": 0.001, "delta": 0.05}
    widths = repaired.real_loss_width(**arguments, loss_range=[1, 4])
    assert widths == pytest.approx(np.array([1, 4]) * repaired.log_free_width(**arguments))
    with pytest.raises(ValueError, match="loss_range must be"):
        repaired.real_loss_width(**arguments, loss_range=0)


@pytest.mark.parametrize(
    ("h", "rate"), [(1, 1e-2), (3, 1e-4), (10, 1e-2), (100, 1e-3), (100, 1e-6)]
)
def test_the_real_chernoff_width_is_near_theorem_d_at_its_best(h, rate):
    tilt, variance = np.geomspace(1, 10 / rate, 10**4), rate / (2 - rate)
    ghosts = tilt + variance / rate**2 * (np.expm1(tilt * rate) - tilt * rate)
    level = h * np.log(math.e * (ghosts / h + np.exp(tilt * rate))) + math.log(20)
    best = (tilt * variance / 8 + level / tilt).min()
    width = repaired.real_loss_chernoff_width(h=h, alpha=rate, delta=0.05, loss_range=4)
    assert 0.9999 < width / (4 * best) < 1.005


@pytest.mark.parametrize("criterion", [repaired.aic, repaired.bic])
def test_a_log_loss_may_be_any_finite_number(criterion):
    values = criterion(r_emp=[-3, 0, 7], parameters=2, alpha=0.1)
    assert values - values[1] == pytest.approx([-3, 0, 7])
    assert criterion(r_emp=-3.0, parameters=2, alpha=0.1) == pytest.approx(values[0])
    with pytest.raises(ValueError, match="r_emp must be"):
        criterion(r_emp=-math.inf, parameters=2, alpha=0.1)
