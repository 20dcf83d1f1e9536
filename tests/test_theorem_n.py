"""Theorem N's family exists beyond the kernel's example, and its floor is under every width."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

import vcforget
from vcforget.derivations.optimal import statements
from vcforget.derivations.setting import VC_EXACTLY
from vcforget.derivations.symbols import errs, h, j, w, z
from vcforget.formulas import repaired
from vcforget.proofs import (
    FALSE,
    MEMBER,
    all_of,
    eq,
    exists,
    finite_model,
    function,
    iff,
    indicator,
    substitute,
    variable,
)


def family(sites):
    """Point 2k + y is site k with label y, and there is one member for each labelling."""
    labellings = list(itertools.product([False, True], repeat=sites))
    points = list(itertools.product(range(sites), [False, True]))
    mistakes = [[says[site] != label for site, label in points] for says in labellings]
    model = finite_model([Fraction(1, 2 * sites)] * len(points), mistakes=mistakes, horizon=3)
    # A model's points are told apart only by the members that err on them.
    members = [variable(f"w_{k}", MEMBER) for k in range(len(labellings))]
    label = errs(members[0], z)
    is_at = [~iff(errs(members[2 ** (sites - 1 - k)], z), label) for k in range(sites)]
    values = {
        statements.site: function(z, sum(k * indicator(each) for k, each in enumerate(is_at))),
        statements.label: function(z, label),
        **{member: k for k, member in enumerate(members)},
    }
    return model.at({**values, h: sites}), labellings


@pytest.mark.parametrize("sites", [1, 2, 3])
def test_the_family_exists_and_has_dimension_h(sites):
    model, labellings = family(sites)
    assert model.evaluate(all_of(statements.ON_SITES, statements.EQUALLY_LIKELY, *VC_EXACTLY))
    for says in labellings:
        ones = FALSE
        for site in np.flatnonzero(says):
            ones |= eq(j, int(site))
        follows = substitute(
            statements.FOLLOWS_LABELLING, {statements.labelling: function(j, ones)}
        )
        assert model.evaluate(exists(w, follows)) is True


@pytest.mark.parametrize(
    ("sites", "rate"), [(1, 0.9), (1, 0.01), (3, 1 / 3), (20, 0.05), (20, 0.002)]
)
def test_the_family_passes_the_floor_in_simulation(sites, rate):
    chance = np.random.default_rng(0)
    weights = rate * (1 - rate) ** np.arange(int(14 / rate))
    signed = (weights * chance.choice([-1, 1], len(weights)) for _ in range(400))
    suprema = [
        np.abs(np.bincount(chance.integers(sites, size=len(weights)), each)).sum() / 2
        for each in signed
    ]
    assert np.mean(np.array(suprema) > repaired.least_width(h=sites, alpha=rate)) > 0.05


def test_every_width_is_above_the_floor_and_within_a_constant_of_it():
    dimensions = np.array([[1], [3], [100], [10**6]])
    rates = np.geomspace(1e-9, 0.99, 30) / dimensions
    ratios = vcforget.width(h=dimensions, alpha=rates) / repaired.least_width(
        h=dimensions, alpha=rates
    )
    assert 1 < ratios.min() < ratios.max() < 22.2


def test_the_floor_is_refused_where_it_is_not_proved():
    with pytest.raises(ValueError, match="at most 1/h"):
        repaired.least_width(h=10, alpha=0.2)
