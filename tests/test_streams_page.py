"""The examples of docs/streams.md run."""

import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from vcforget.commands.main import main

PAGE = (Path(__file__).parents[1] / "docs" / "streams.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)


def test_the_python_examples():
    names = {}
    for code in examples("python"):
        exec(code, names)  # noqa: S102 (our own page)
    assert names["risk"].value == pytest.approx(0.29, abs=5e-3)
    assert names["model"].predict([[0.5, 0.5]]).tolist() == [False]


@pytest.mark.parametrize("line", examples("sh"))
def test_the_commands(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    x, noise = np.random.default_rng(0).random((2, 100))
    frame = pd.DataFrame({"x": x, "region": "north", "demand": x + noise, "class": x > 0.5})
    frame.to_csv("data.csv", index=False)
    frame.to_excel("sales.xlsx", sheet_name="2024", index=False)
    frame["class"].to_csv("losses.csv", index=False)
    assert main(shlex.split(line, comments=True)[1:]) == 0
