"""The worked appendices in examples/, run as their readers would run them."""

import ast
import json
import math
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import vcforget
import vcforget.library
import vcforget.proofs

EXAMPLES = Path(__file__).parents[1] / "examples"
FILES = sorted(EXAMPLES.glob("*.py"))
HEADLINES = {
    "bernstein": {"Bernstein": "proved", "confidence": "proved", "Gaussian tail": "refuted"},
    "moving_average": {"radius": "proved"},
    "adam": {
        "Lemma 10.3 as printed": "refuted",
        "Lemma 10.3 repaired": "proved",
        "AMSGrad's Lemma 2": "proved",
    },
}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_an_appendix_verifies_and_assumes_nothing(path):
    command = [sys.executable, "-m", "vcforget", "verify", "--json", str(path)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    steps = json.loads(done.stdout)["steps"]
    assert {step["status"] for step in steps} <= {"proved", "refuted"}
    assert not any(step["conditional_on"] for step in steps)
    assert HEADLINES.get(path.stem, {}).items() <= {s["id"]: s["status"] for s in steps}.items()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_an_appendix_uses_only_public_names(path):
    public = {
        "vcforget": [*vcforget.__all__, "library"],
        "vcforget.proofs": vcforget.proofs.__all__,
    }
    public["vcforget.library"] = vcforget.library.__all__
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.ImportFrom(module=str(module)) if module.startswith("vcforget"):
                assert {alias.name for alias in node.names} <= {*public[module]}
            case ast.Attribute(value=ast.Name(id="vcforget"), attr=name):
                assert name in public["vcforget"]
            case ast.Attribute(attr=name):
                assert not name.startswith("_")


@pytest.fixture(scope="module")
def radius():
    return runpy.run_path(str(EXAMPLES / "bernstein.py"))["radius"]


def test_the_radius_is_accurate_at_a_tiny_rate(radius):
    alpha, level = 1e-15, math.log(40)
    reach = math.sqrt(0.01 * alpha * level) + 2 * alpha * level / 3
    found = radius(alpha=alpha, n=10, v=0.01, M=1, delta=0.05)
    assert found == pytest.approx(reach / (10 * alpha), rel=1e-12)


def test_the_radius_covers_rare_events_and_beats_hoeffding_there(radius):
    alpha, n, chance, delta = 0.01, 500, 0.02, 0.1
    weights = (1 - alpha) ** np.arange(n)
    weights /= weights.sum()
    errors = abs((np.random.default_rng(0).random((4000, n)) < chance) @ weights - chance)
    width = radius(alpha=alpha, n=n, v=chance * (1 - chance), M=1 - chance, delta=delta)
    assert np.mean(errors >= width) <= delta < np.mean(errors >= width / 4)
    assert width < 0.6 * math.sqrt((weights**2).sum() * math.log(2 / delta) / 2)


def test_the_moving_average_covers_a_drifting_mean():
    radius = runpy.run_path(str(EXAMPLES / "moving_average.py"))["radius"]
    alpha, n, drift, delta = 0.02, 100, 0.004, 0.1
    weights, means = (1 - alpha) ** np.arange(n), 0.3 + drift * np.arange(n)
    weights /= weights.sum()
    errors = abs((np.random.default_rng(0).random((4000, n)) < means) @ weights - means[0])
    width, still = radius(alpha=alpha, n=n, delta=delta, Delta=[drift, 0])
    assert still == pytest.approx(math.sqrt((weights**2).sum() * math.log(2 / delta) / 2))
    assert np.mean(errors >= width) <= delta < np.mean(errors >= still)
