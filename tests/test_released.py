"""What worked at release 0.1.0 through the public surface keeps working.

`data/released` was recorded from that release. Names may be added and text may change, and a bound
may get tighter. Only the public surface is used here, so this file passes on the release too.
"""

import ast
import importlib
import inspect
import io
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import vcforget

DATA = Path(__file__).parent / "data" / "released"
RELEASED = json.loads((DATA / "surface.json").read_text(encoding="utf-8"))
EXAMPLES = json.loads((DATA / "examples.json").read_text(encoding="utf-8"))
# The keys of these name the variables of a claim, or of whichever theorem gave the bound.
OPEN_ENDED = ("witness", "evaluated", "parameters")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
BY_NAME = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")


def stream():
    X = np.random.default_rng(0).random((200, 2))
    return X, X[:, 0] > 0.5


def command(line):
    """The exit code and output of `vcforget LINE`, run here to share the steps already judged."""
    with (
        mock.patch.object(sys, "argv", ["vcforget", *shlex.split(line)]),
        redirect_stdout(io.StringIO()) as out,
        pytest.raises(SystemExit) as stopped,
    ):
        runpy.run_path(str(Path(vcforget.__file__).with_name("__main__.py")), run_name="__main__")
    return stopped.value.code, out.getvalue()


def keys(value, prefix=""):
    if isinstance(value, list):
        return {key for item in value for key in keys(item, prefix)}
    if not isinstance(value, dict):
        return set()
    inner = [keys(item, f"{prefix}{k}.") for k, item in value.items() if k not in OPEN_ENDED]
    return {prefix + key for key in value}.union(*inner)


def standing(report):
    return {
        step["id"]: step["status"] + ", conditionally" * bool(step["conditional_on"])
        for step in report["steps"]
    }


def run_cells(cells, verdicts=None):
    """Runs code as a notebook would. Gives the last value, and notes each verdict on the way."""

    def noting(function):
        def noted(*args, **kwargs):
            result = function(*args, **kwargs)
            if verdicts is not None:
                verdicts.append(result.status)
            return result

        return noted

    names, value = dict(zip("Xy", stream(), strict=True)), None
    spies = {"check": noting(vcforget.check), "rederive": noting(vcforget.rederive)}
    with mock.patch.multiple(vcforget, **spies):
        for statement in (each for cell in cells for each in ast.parse(cell).body):
            if isinstance(statement, ast.Expr):
                value = eval(ast.unparse(statement), names)  # noqa: S307 (our own examples)
                getattr(value, "_repr_markdown_", value.__repr__)()
            else:
                exec(ast.unparse(statement), names)  # noqa: S102
    return value


def broken_calls(old, function):
    """How calls that bound to the `old` parameters now fail, or mean something else."""
    new, problems = inspect.signature(function), []
    kinds = {kind for _, kind, *_ in old}
    in_order = [name for name, kind, *_ in old if kind in POSITIONAL]
    only_in_order = [name for name, kind, *_ in old if kind == "POSITIONAL_ONLY"]
    by_name = {name: name for name, kind, *_ in old if kind in BY_NAME}
    required = {name: name for name, kind, *default in old if kind in BY_NAME and not default}
    more = ["one", "another"] * ("VAR_POSITIONAL" in kinds)
    others = {"anything": "anything"} if "VAR_KEYWORD" in kinds else {}
    for args, kwargs in (
        (only_in_order, required),
        (only_in_order, by_name | others),
        (in_order + more, {name: name for name in by_name if name not in in_order}),
    ):
        try:
            bound = new.bind(*args, **kwargs).arguments
        except TypeError as error:
            problems.append(str(error))
        else:
            passed = {*args, *kwargs} & {*by_name}
            problems += [f"{name} has moved" for name in passed if bound.get(name) != name]
    for name, _, *default in old:
        is_a_setting = default and isinstance(default[0], int | float | str)
        if is_a_setting and name in new.parameters and new.parameters[name].default != default[0]:
            problems.append(f"{name} no longer defaults to {default[0]}")
    return problems


def assert_calls_bind(owner, members):
    called = {name: old for name, old in members.items() if old is not None}
    broken = {name: broken_calls(old, getattr(owner, name)) for name, old in called.items()}
    assert {name: problems for name, problems in broken.items() if problems} == {}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    rows = [f"{a:.3f},{b:.3f},{int(label)}" for (a, b), label in zip(*stream(), strict=True)]
    (tmp_path / "data.csv").write_text("\n".join(["a,b,class", *rows]))
    for source in DATA.glob("*.py.txt"):
        shutil.copy(source, tmp_path / source.stem)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(vcforget.__file__).parents[1]))
    return tmp_path


@pytest.mark.parametrize("name", RELEASED["modules"])
def test_names_and_signatures(name):
    module = importlib.import_module(name)
    assert set(RELEASED["modules"][name]) <= {n for n in module.__all__ if hasattr(module, n)}
    assert_calls_bind(module, RELEASED["modules"][name])


@pytest.mark.parametrize("code", RELEASED["objects"])
def test_what_is_returned(code):
    returned = run_cells([code])
    assert set(RELEASED["objects"][code]) <= set(dir(returned))
    assert_calls_bind(returned, RELEASED["objects"][code])


@pytest.mark.parametrize(
    ("function", "is_kept"),
    [
        (lambda a, b=1, new=None, *, c=None, newer=0: 0, True),
        (lambda a, new=None, b=1, *, c=None: 0, False),
        (lambda a, b=1, *, c=None, new: 0, False),
        (lambda a, b=1, *, c: 0, False),
        (lambda a, *, b=1, c=None: 0, False),
        (lambda a, b=2, *, c=None: 0, False),
        (lambda renamed, b=1, *, c=None: 0, False),
    ],
)
def test_a_changed_signature_is_noticed(function, is_kept):
    either, by_name = BY_NAME
    old = [["a", either], ["b", either, 1], ["c", by_name, None]]
    assert (broken_calls(old, function) == []) == is_kept


@pytest.mark.parametrize("name", RELEASED["flags"])
def test_flags(name):
    code, text = command(f"{name} --help")
    assert code == 0
    assert set(RELEASED["flags"][name]) <= set(re.findall(r"--[\w-]+", text))


# test_site.py runs the command with --html, which is too slow to run twice.
@pytest.mark.parametrize("line", [line for line in RELEASED["commands"] if "--html" not in line])
def test_commands(line, folder):
    released, (code, out) = RELEASED["commands"][line], command(line)
    assert code == released["exit"]
    assert bool(out) == (code != 2)
    assert [name for name in released.get("writes", []) if not (folder / name).exists()] == []
    if "keys" in released:
        report = json.loads(out)
        assert report["version"] == 1
        assert set(released["keys"]) <= keys(report)
        assert report.get("status") == released.get("status")
    if "steps" in released:
        assert report["ok"] == (code == 0)
        assert {id: standing(report).get(id) for id in released["steps"]} == released["steps"]


@pytest.mark.parametrize("page", EXAMPLES)
def test_examples_run_and_keep_their_verdicts(page):
    verdicts = []
    run_cells(["\n".join(lines) for lines in EXAMPLES[page]["cells"]], verdicts)
    assert verdicts == EXAMPLES[page]["verdicts"]


@pytest.mark.parametrize("call", RELEASED["bounds"])
def test_no_bound_is_looser(call):
    assert 0 < run_cells([f"import vcforget; {call}"]) <= RELEASED["bounds"][call] * (1 + 1e-9)


def test_running_the_package(folder):
    arguments = [sys.executable, "-m", "vcforget", "check", "x > 0"]
    done = subprocess.run([*arguments, "--json"], capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["status"]) == (1, "refuted")


def test_the_pytest_plugin(folder):
    arguments = [sys.executable, "-X", "utf8", "-m", "pytest", "-v"]
    done = subprocess.run(arguments, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert dict(re.findall(r"(?m)^(\w+\.py::.+?) ([A-Z]{6,})", done.stdout)) == RELEASED["pytest"]
