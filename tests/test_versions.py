"""The lowest versions that we allow are the same everywhere, and are the ones that CI tries."""

import os
import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.version import Version

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = [needs for name, needs in PROJECT["optional-dependencies"].items() if name != "lint"]
NEEDS = [need for needs in (PROJECT["dependencies"], *EXTRAS) for need in needs]
FLOORS = dict(need.split(">=") for need in NEEDS if not need.startswith("vcforget["))


def test_conda_is_given_the_same_floors():
    listed = (
        (ROOT / "environment.yml")
        .read_text(encoding="utf-8")
        .replace("matplotlib-base", "matplotlib")
    )
    python = PROJECT["requires-python"].removeprefix(">=")
    assert dict(re.findall(r"- ([\w-]+)>=(\S+)", listed)) == {"python": python, **FLOORS}


@pytest.mark.skipif(not os.environ.get("VCFORGET_LOWEST"), reason=".ci/run has a job for this")
def test_each_floor_can_be_installed_beside_the_others():
    installed = {name: Version(version(name)) for name in FLOORS}
    assert installed == {name: Version(floor) for name, floor in FLOORS.items()}
