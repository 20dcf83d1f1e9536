"""pytest judges every declared step, and leaves alone what is not a proof."""

import re
import subprocess
import sys

import pytest

from vcforget.commands.main import main
from vcforget.syntax.python_files import is_proof_file, is_written_to_declare

HEAD = "import pytest\nfrom vcforget.proofs import assumption, theorem\n"
FINE = "\ndef test_fine(): pass\n"
GUARD = "if __name__ == '__main__':\n    "
# Each BAD becomes a false step that is named after its file.
NEAR_A_TEST = {
    **{
        f"test_{scope}_fixture.py": f"@pytest.fixture(scope='{scope}')\ndef steps(): BAD\n"
        "def test_first(steps): pytest.skip()\ndef test_second(steps): pass"
        for scope in ("function", "class", "module", "session")
    },
    "test_skipping_fixture.py": "@pytest.fixture\ndef f(): BAD; pytest.skip()\ndef test(f): pass",
    "test_broken_fixture.py": "@pytest.fixture\ndef f(): BAD; 1/0\ndef test(f): pass",
    "test_teardown.py": "@pytest.fixture\ndef f(): yield; BAD\n@pytest.mark.xfail\ndef test(f): 0",
    "test_xfail.py": "@pytest.mark.xfail\ndef test(): import first_seen; assert False",
    "first_seen.py": "BAD",
    "test_xfail_passing.py": "@pytest.mark.xfail\ndef test(): BAD",
    "test_calling_xfail.py": "def test(): BAD; pytest.xfail()",
    "test_failing.py": "def test(): BAD; assert False",
    "test_marked_skip.py": "pytestmark = pytest.mark.skip\nBAD",
    "test_marked_xfail.py": "pytestmark = pytest.mark.xfail\nBAD",
    "test_importorskip.py": "BAD\npytest.importorskip('no_such_module')",
    "test_importing.py": "import imported",
    "imported.py": "BAD",
    "test_namesakes.py": "theorem('test_namesakes', '1 > 0')\nBAD",
    "test_unittest.py": "import unittest\nclass T(unittest.TestCase):\n"
    "    @unittest.expectedFailure\n    def test(self): BAD; self.fail()",
    "hooked/conftest.py": "def pytest_runtest_setup(): pytest.skip()\nBAD",
    "hooked/test_hooked.py": "BAD",
}


def write(folder, files):
    for name, source in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source.replace("BAD", f"theorem('{path.stem}', 'x > 0')"))


def run_pytest(folder, *arguments):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-v", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("options", [[], ["-n", "2", "--dist", "loadfile"]], ids=["one", "xdist"])
def test_a_false_step_is_red_whatever_becomes_of_the_test_near_it(tmp_path, options):
    write(tmp_path, {name: HEAD + source for name, source in NEAR_A_TEST.items()})
    done = run_pytest(tmp_path, *options)
    false = {(tmp_path / name).stem for name, source in NEAR_A_TEST.items() if "BAD" in source}
    assert done.returncode == 1
    assert set(re.findall(r"(?m)^(\w+) is refuted", done.stdout)) == false
    again = 2  # the fixtures of a function and of a class run for both of their tests
    assert len(re.findall(r"(?m)^(FAILED|ERROR) ", done.stdout)) == len(false) + again


@pytest.mark.parametrize(
    ("conftest", "options"),
    [
        ("def pytest_sessionfinish(): BAD", []),
        (
            "def pytest_sessionfinish(session):\n    if 'workerinput' in dir(session.config): BAD",
            ["-n1"],
        ),
        ("@pytest.fixture(autouse=True)\ndef f(): BAD; pytest.exit('', returncode=0)", []),
    ],
    ids=["in a hook", "in a worker's hook", "on the way out"],
)
def test_a_false_step_outside_the_tests_is_red(tmp_path, conftest, options):
    write(tmp_path, {"conftest.py": HEAD + conftest, "test_fine.py": FINE})
    done = run_pytest(tmp_path, *options)
    assert done.returncode == 1
    assert "conftest is refuted" in done.stdout


@pytest.mark.parametrize("options", [[], ["-n1"]], ids=["one", "xdist"])
def test_a_valid_run_is_green_and_reports_its_steps(tmp_path, options):
    files = {
        "conftest.py": HEAD + "theorem('shared', '1 > 0')",
        "my_proofs.py": f'""">>> 1 + 1\n2\n"""\n{HEAD}theorem("square", "x^2 >= 0")',
        "bare_proofs.py": HEAD + "theorem('bare', '1 > 0')",
        "proofs.py": "# Nothing to do with vcforget.\nX = 1",
        "helper_proofs.py": HEAD + "def positive(name, e): return theorem(name, f'{e} > 0')",
        "test_it.py": f"{HEAD}from helper_proofs import positive\n"
        "def test_skips(): positive('one', 1); pytest.skip()\n"
        "def test_assumes(): assumption('trusted', '2 > 1')",
    }
    write(tmp_path, files)
    done = run_pytest(tmp_path, "--doctest-modules", *options)
    assert done.returncode == 0
    assert "4 passed, 1 skipped, 1 conditional" in done.stdout
    assert "test_skips: one is proved" in done.stdout
    assert "test_assumes: trusted is assumed" in done.stdout
    assert main(["verify", str(tmp_path)]) == 0


@pytest.mark.parametrize(
    ("source", "code", "said"),
    [("BAD", 1, "my_proofs"), (f"{GUARD}BAD", 2, "declares no step")],
    ids=["declared", "hidden"],
)
def test_a_proof_file_may_get_theorem_from_a_helper(tmp_path, capsys, source, code, said):
    helpers = HEAD + "theorem('shared', '1 > 0')"
    write(tmp_path, {"helpers.py": helpers, "my_proofs.py": f"from helpers import *\n{source}"})
    write(tmp_path, {"test_fine.py": FINE})
    done = run_pytest(tmp_path, "--doctest-modules")
    assert done.returncode == code
    assert said in done.stdout
    assert main(["verify", str(tmp_path)]) == code
    assert said in "".join(capsys.readouterr())


def test_a_folder_of_mere_helpers_verifies_nothing(tmp_path, capsys):
    write(tmp_path, {"proofs.py": HEAD})
    assert main(["verify", str(tmp_path)]) == 2
    assert "declares no step" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("import kit\nkit.theorem('a', 'x > 0')", "proofs"),
        ("from kit import lemma as claim\nclaim('a')", "proofs"),
        (f"from kit.wrappers import *\n{GUARD}lemma('a')", "proofs"),
        ("from . import near\nnear.thm('a', 'x > 0')", "proofs"),
        ("from elsewhere_on_the_path import *\nBAD", "proofs"),
        ("import pytest\np = pytest.importorskip('vcforget.proofs')\np.BAD", "proofs"),
        (f"{HEAD}def main(): BAD", "proofs"),
        (f"{HEAD}def main(argv): BAD\n{GUARD}main([])", "proofs"),
        (f"{HEAD}{GUARD}@theorem('a', 'x > 0')\n    def a(p): pass", "proofs"),
        ("from installed import *\nBAD", "proofs"),
        ("from kit import *", "helper"),
        (f"from vcforget import check\n{GUARD}print(check('x > 0'))", "helper"),
        (f"{HEAD}def lemma(name): return theorem(name, 'x > 0')", "helper"),
        ('"""Unlike vcforget, this has no theorem."""\nraise SystemExit', "foreign"),
        ("# vcforget\nimport missing\ndef theorem(): pass\ntheorem()", "foreign"),
        ("from logic import theorem\ntheorem('a')", "foreign"),
        ("import numpy\nimport circular_proofs", "foreign"),
    ],
)
def test_a_file_is_known_without_running_it(tmp_path, monkeypatch, source, kind):
    files = {
        "kit/__init__.py": "from .wrappers import *",
        "kit/wrappers.py": HEAD + "def lemma(name): return theorem(name, 'x > 0')",
        "inner/near.py": "from vcforget.proofs import theorem as thm",
        "logic.py": "def theorem(name): pass",
        "site-packages/installed/__init__.py": "from .core import (\n    theorem,\n)",
        "site-packages/installed/core.py": HEAD,
    }
    write(tmp_path, {**files, "inner/circular_proofs.py": source})
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    file = tmp_path / "inner" / "circular_proofs.py"
    assert is_proof_file(file) == (kind != "foreign")
    assert is_written_to_declare(file) == (kind == "proofs")


def test_another_project_loads_no_prover(tmp_path):
    test = "import sys\ndef test(): assert 'vcforget.pytest_plugin' in sys.modules"
    conftest = "import sys\ndef pytest_unconfigure(): print({'sympy', 'z3'} & {*sys.modules})"
    write(tmp_path, {"test_it.py": test, "conftest.py": conftest, "merkle_proofs.py": "1/0"})
    done = run_pytest(tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "set()")


def test_a_step_on_another_drive_is_a_test_too(tmp_path):
    """Windows has no relative path to it."""
    (tmp_path / "conftest.py").write_text(
        "import os\nfrom vcforget.proofs import theorem\n"
        "theorem('far', '1 > 2')\nusual = os.path.relpath\n"
        "def relpath(path, start=None):\n"
        "    if str(path) == __file__ and not isinstance(start, str):\n"
        "        raise ValueError(\"path is on mount 'D:', start on mount 'C:'\")\n"
        "    return usual(path, start)\n"
        "os.path.relpath = relpath\n"
    )
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "far is refuted" in done.stdout) == (1, True)
