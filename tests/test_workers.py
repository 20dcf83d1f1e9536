"""`vcforget verify` as a process of its own, whose workers search for the proofs."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from vcforget.certificates import store
from vcforget.commands import pool, schedule
from vcforget.commands.main import main
from vcforget.kernel import solver
from vcforget.proofs import proof_files
from vcforget.report.catalogue import steps as our_steps

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="no workers are forked here"
)
STEPS = """
from vcforget.proofs import assumption, refutation, theorem

square = theorem("square", "x^2 >= 0")
trusted = assumption("trusted", "binomial(n, k) <= 2^n", given=["n >= 0"], integers=["n", "k"])
theorem("false", "x^2 > x", given=["x > 0"])
refutation("pole", "x/x = 1", undefined=True)
theorem("leaning", "binomial(m, j) < 2^m + 1", given=["m >= 0"], integers=["m", "j"],
        using=[trusted.at(n="m", k="j")])
"""
# Whichever process asks z3 a question leaves its id in a file, and then does as the test says.
MISHAP = """
import os, pathlib, sys, time
from vcforget.kernel import solver
from vcforget.proofs import theorem

theorem("first", "x^2 >= 0")
theorem("second", "x^4 >= 0")

def ask(*_):
    pathlib.Path(__file__).with_name(f"{{os.getpid()}}.pid").touch()
    {}

solver.unsatisfiable = ask
"""
LEMMA = """
from vcforget.proofs import theorem

theorem("gap", "x {} 1234567", given=["x > 0"]).proof(lambda p: None)
"""
NOTING = """
import os, pathlib
from vcforget.proofs import theorem

def noting(p):
    pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()

def failing(p):
    noting(p)
    raise OSError("on purpose")

for k in range(8):
    theorem(f"square{k}", f"x^2 + {k} >= 0").proof(noting)
theorem("stuck", "x^2 >= 0").proof(failing)
"""


@pytest.fixture
def start(tmp_path):
    started = []

    def run(source, *options):
        (path := tmp_path / "my_proofs.py").write_text(source, encoding="utf-8")
        command = [sys.executable, "-X", "utf8", "-m", "vcforget", "verify", path, *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        # A shell has its background jobs ignore Ctrl-C, and their children inherit that.
        heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        process = subprocess.Popen(command, start_new_session=True, preexec_fn=heeding, **pipes)
        started.append(process)
        return started[-1]

    yield run
    for process in started:
        process.kill()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def askers(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_workers_report_what_one_process_does(start, tmp_path, capsys, options):
    process = start(STEPS, *options)
    out, err = process.communicate()
    assert (process.returncode, err) == (1, "")
    assert main(["verify", str(tmp_path / "my_proofs.py"), *options]) == 1
    assert out == capsys.readouterr().out
    assert not options or json.loads(out)["steps"][-1]["conditional_on"] == ["trusted"]


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        ("os._exit(0)", "died"),
        ("os.kill(os.getpid(), 9)", "died"),
        ("sys.exit(0)", "called exit"),
        ("raise OSError('no memory')", "no memory"),
    ],
)
def test_a_step_without_a_verdict_is_a_failure(start, tmp_path, mishap, cause):
    process = start(MISHAP.format(mishap))
    out, err = process.communicate()
    assert process.returncode == 1
    assert cause in out + err
    assert not any(map(is_running, askers(tmp_path)))


@pytest.mark.parametrize(
    ("send", "sent", "code"), [("killpg", "SIGINT", 130), ("kill", "SIGKILL", -9)]
)
def test_no_worker_outlives_the_command(start, tmp_path, send, sent, code):
    process = start(MISHAP.format("time.sleep(100)"))
    assert eventually(lambda: len(askers(tmp_path)) == 2)
    getattr(os, send)(process.pid, getattr(signal, sent))
    assert (*process.communicate(timeout=60), process.returncode) == ("", "", code)
    assert eventually(lambda: not any(map(is_running, askers(tmp_path))))


def test_ctrl_c_in_a_destructor_outside_any_search_is_not_lost(start):
    deaf = "import signal\nclass Deaf:\n    def __del__(self): signal.raise_signal(signal.SIGINT)\n"
    process = start(f"{deaf}Deaf()\nwhile True: pass")
    assert (*process.communicate(timeout=60), process.returncode) == ("", "", 130)


def test_a_fault_in_a_worker_is_told(start):
    fault = "from vcforget.commands import pool\npool.write_atomically = lambda *_: 1 / 0\n"
    out, err = (process := start(STEPS + fault, "--json")).communicate()
    assert (out, process.returncode) == ("", 1)
    assert "ZeroDivisionError" in err


@pytest.mark.parametrize("is_true", [True, False])
def test_a_lemma_of_another_process_is_replayed_and_not_taken_on_trust(
    tmp_path, monkeypatch, is_true
):
    (path := tmp_path / "my_proofs.py").write_text(LEMMA.format("!=" if not is_true else "> -1 -"))
    (first,), (second,) = (proof_files.load([str(path)]) for _ in range(2))
    with monkeypatch.context() as lying:
        honest = solver.unsatisfiable
        lying.setattr(solver, "unsatisfiable", lambda *a: honest(*a) or "1234567" in str(a[0][-1]))
        assert pool._searched_once(tmp_path, False, first).status == "proved"
    outcome = pool._searched_once(tmp_path, False, second)
    assert (outcome.status, outcome.stored is None) == (
        "proved" if is_true else "refuted",
        not is_true,
    )


@pytest.mark.parametrize("workers", [2, 3, 8])
def test_workers_start_apart_and_each_would_do_every_step(workers):
    orders = [*schedule.orders(steps := our_steps(), workers)]
    assert len({order[0] for order in orders}) == workers
    assert all(sorted(order) == [*range(len(steps))] for order in orders)


FAMILIES = """
from vcforget.proofs import theorem

lemmas = [theorem(f"lemma{k}", f"x^2 + {k} >= 0") for k in range(2)]
for k in range(6):
    theorem(f"user{k}", f"x^2 + {k} > -1", using=[lemmas[k % 2]])
"""


def test_steps_with_the_same_lemmas_go_to_one_worker(tmp_path):
    (path := tmp_path / "my_proofs.py").write_text(FAMILIES)

    def orders():
        return [*schedule.orders(proof_files.load([str(path)]), 2)]

    assert orders() == [[*range(8)], [*range(8)][::-1]]
    assert main(["verify", str(path), "--save"]) == 0
    assert orders() == [[3, 5, 7, 2, 4, 6, 0, 1], [6, 4, 2, 7, 5, 3, 0, 1]]


@pytest.mark.parametrize("lemmas", [[], ["user0", "user1", "gone"], ["lemma0", "lemma1"]])
def test_the_lemmas_that_a_file_lists_change_no_report(start, tmp_path, lemmas):
    report, _ = start(FAMILIES, "--json", "--save").communicate()
    path = store.beside(tmp_path / "my_proofs.py")
    store.write(path, [entry._replace(lemmas=lemmas) for entry in store.read(path)])
    assert start(FAMILIES, "--json").communicate() == (report, "")


def test_spawned_workers_do_the_searching(tmp_path):
    """macOS and Windows start a worker as a new Python, which runs the file for itself."""
    (path := tmp_path / "my_proofs.py").write_text(NOTING)
    program = (
        "import multiprocessing, sys; multiprocessing.set_start_method('spawn')\n"
        "from vcforget.commands.main import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", program, "verify", path, "--json", "--save"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    *proved, stuck = json.loads(process.communicate()[0])["steps"]
    assert [step["status"] for step in proved] == ["proved"] * 8
    assert (stuck["status"], process.returncode) == ("unknown", 1)
    assert "on purpose" in stuck["failure"]
    assert askers(tmp_path)
    assert process.pid not in askers(tmp_path)
    assert len(store.read(store.beside(path))) == 8


def test_a_slip_in_any_step_is_bad_input_before_any_search(start, tmp_path):
    slip = 'theorem("slip", "x^2 >= 0").proof(lambda p: p.have("2x > 0"))\n'
    process = start(MISHAP.format("pass") + slip + 'theorem("last", "x^6 >= 0")\n')
    out, err = process.communicate()
    assert (process.returncode, out, askers(tmp_path)) == (2, "", [])
    assert err.startswith("vcforget verify: my_proofs.py, line 14")


def test_a_closed_pipe_ends_it_quietly(start):
    process = start(STEPS)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)


def test_workers_judge_all_our_steps_as_one_process_does(capsys):
    command = [sys.executable, "-m", "vcforget", "verify", "--json"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert main(["verify", "--json"]) == 0
    assert json.loads(done.stdout) == json.loads(capsys.readouterr().out)
