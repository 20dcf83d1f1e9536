"""The limit on time is hard. The work here would take years, so that no test needs a stopwatch."""

import json
import math
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy
import z3

from vcforget import check
from vcforget.commands import progress
from vcforget.commands.main import main
from vcforget.kernel import solver
from vcforget.kernel.language import conjuncts
from vcforget.proofs import POINT, REAL, Draw, Law, checking, proof_files, theorem, variable
from vcforget.syntax.parser import parse
from vcforget.syntax.sympy_bridge import Bridge
from vcforget.tactics import clock, deciding, screening
from vcforget.tactics.lines.justifying import Justifier

ADVICE = "raise timeout=, --timeout or VCFORGET_TIMEOUT"
ENDLESS = """
from vcforget.proofs import theorem

@theorem("endless", "x^2 >= 0")
def _(proof):
    while True:
        pass
"""


def in_sympy(*_):
    sympy.factorint(sympy.nextprime(3**200) * sympy.nextprime(5**150))


def in_z3(*_):
    pigeons, question = range(30), z3.Solver(ctx=z3.Context())
    at = [[z3.Bool(f"p{i}_{j}", question.ctx) for j in pigeons[1:]] for i in pigeons]
    question.set(ctrl_c=False)
    question.add(*map(z3.Or, at), *(z3.AtMost(*hole, 1) for hole in zip(*at, strict=True)))
    solver.checked(question)


def past_every_handler(*_):
    for _ in range(3):
        try:
            in_sympy()
        except BaseException:
            continue
    in_sympy()


def unseen(step):
    """By the plugin, which would fail the test for a step that is unknown."""
    proof_files.unclaimed.remove(step)
    return step


@pytest.mark.parametrize("work", [in_sympy, in_z3, past_every_handler])
def test_endless_work_is_stopped_on_any_thread(work, monkeypatch):
    monkeypatch.setattr(deciding, "_decided", work)
    with ThreadPoolExecutor(2) as threads:
        verdicts = [*threads.map(lambda claim: check(claim, timeout=0.5), ["x > 0", "y > 0"])]
    for verdict in (*verdicts, check("z > 0", timeout=0.5)):
        assert verdict.status == "unknown"
        assert verdict.reason.startswith("the clock stopped the search at 0.5 s")
        assert ADVICE in verdict.reason


def test_one_threads_limit_is_not_anothers():
    with ThreadPoolExecutor(2) as threads:
        hurried = threads.submit(clock.Clock(0.01).run, in_sympy)
        patient = threads.submit(check, "log(x) <= (x - 1/x)/2", ["x >= 1"])
    assert isinstance(hurried.exception(), clock.OutOfTimeError)
    assert patient.result().status == "proved"


def test_a_stopped_search_changes_no_later_verdict():
    chance = random.Random(0)
    for scale in range(2, 8):
        for claim, status in (("exp({0}*x) >= 1 + {0}*x", "proved"), ("x^3 > {0}*x", "refuted")):
            for _ in range(4):
                hurried = check(claim.format(scale), timeout=10 ** chance.uniform(-3, -1.3))
                assert hurried.status == status or "the clock stopped" in hurried.reason
            assert check(claim.format(scale)).status == status


def test_it_is_said_when_z3_was_cut_off(monkeypatch):
    def after_a_hard_question(*_):
        with pytest.raises(solver.RefusedError):
            in_z3()
        return deciding.Undecided("no proof")

    monkeypatch.setattr(solver, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(deciding, "_decided", after_a_hard_question)
    assert check("x > 0").reason.startswith("no proof; z3 was cut off after 0.1 s")
    assert ADVICE in unseen(theorem("hard", "x^2 >= 0")).outcome.failure


def test_a_longer_limit_buys_more_counted_work(monkeypatch):
    monkeypatch.setattr(deciding, "BUDGET", 1)
    assert check("exp(x) >= 1 + x + x^2/2", ["x >= 0"], timeout=math.inf).status == "unknown"
    assert check("exp(x) >= 1 + x + x^2/2", ["x >= 0"], timeout=1e6).status == "proved"


def test_the_argument_comes_before_the_flag_and_that_before_the_environment(monkeypatch):
    monkeypatch.delenv("VCFORGET_TIMEOUT")
    assert clock.seconds(None) == 20
    monkeypatch.setenv("VCFORGET_TIMEOUT", "7")
    with clock.limited(5):
        assert (clock.seconds(None), clock.seconds(3)) == (5, 3)
    assert clock.seconds(None) == 7


@pytest.mark.parametrize("bad", [0, -1, math.nan, "soon", True])
def test_a_limit_is_a_positive_number(bad, monkeypatch):
    for declare in (check, lambda claim, timeout: theorem("a", claim, timeout=timeout)):
        with pytest.raises(ValueError, match="timeout is a positive number of seconds"):
            declare("x^2 >= 0", timeout=bad)
    monkeypatch.setenv("VCFORGET_TIMEOUT", str(bad))
    with pytest.raises(ValueError, match="VCFORGET_TIMEOUT is a positive"):
        check("x^2 >= 0")
    assert main(["verify"]) == 2


def test_the_time_of_a_lemma_or_of_earlier_lines_is_not_charged_to_a_line(monkeypatch):
    now = [0]
    both = dict.fromkeys(["monotonic", "thread_time"], lambda: now[0])
    monkeypatch.setattr(clock, "time", type("Time", (), both))

    @theorem("slow", "x^2 >= 0", timeout=1000)
    def slow(proof):
        now[0] += 900

    @theorem("long", "x^2 + 3 > 0", timeout=10)
    def long(proof):
        for k in (1, 2, 3):
            proof.have(f"x^2 + {k} > 0", slow)
            now[0] += 9

    @theorem("late", "x^2 + 3 > 0", timeout=10)
    def late(proof):
        now[0] += 11
        in_sympy()

    assert (long.status, unseen(late).status) == ("proved", "unknown")


def test_only_the_searchs_own_processor_time_counts():
    """As on a busy machine, the work waits for longer than its limit while another thread runs."""
    over = threading.Event()

    def waiting():
        start = time.process_time()
        while time.process_time() - start < 0.6:
            time.sleep(0.02)
            clock.heed()
        return "done"

    def busy():
        while not over.is_set():
            pass

    with ThreadPoolExecutor(2) as threads:
        threads.submit(busy)
        try:
            aside = threads.submit(clock.Clock(0.3).run, waiting)
            assert (clock.Clock(0.3).run(waiting), aside.result()) == ("done", "done")
        finally:
            over.set()


def test_a_loop_that_calls_nothing_is_stopped_on_a_thread_and_leaves_no_trace():
    def endless():
        while True:
            pass

    def stopped():
        before = sys.gettrace(), sys.getprofile()
        with pytest.raises(clock.OutOfTimeError):
            clock.Clock(0.05).run(endless)
        return before == (sys.gettrace(), sys.getprofile())

    with ThreadPoolExecutor(1) as threads:
        assert threads.submit(stopped).result()


@pytest.mark.parametrize("is_ours", [False, True])
def test_a_line_about_probability_has_the_usual_limit_whoever_wrote_it(is_ours, monkeypatch):
    monkeypatch.delenv("VCFORGET_TIMEOUT")
    monkeypatch.setattr(clock, "USUAL_SECONDS", 0.2)
    monkeypatch.setattr(Justifier, "__call__", in_sympy)
    z, X = variable("z", POINT), variable("X", (POINT, REAL))
    chance = Draw(z, variable("law", Law(POINT))).Pr(X(z) > 0)
    step = unseen(theorem("chance", chance <= 2)).proof(lambda p: p.have(chance <= 1))
    step.is_ours = is_ours
    assert "the clock stopped the search at 0.2 s" in step.outcome.failure


def test_the_commands_take_a_limit(tmp_path, capsys, monkeypatch):
    (path := tmp_path / "my_proofs.py").write_text(ENDLESS)
    assert main(["verify", str(path), "--timeout", "0.5", "--json"]) == 1
    (step,) = json.loads(capsys.readouterr().out)["steps"]
    assert step["status"] == "unknown"
    assert "my_proofs.py, line" in step["failure"]
    assert "the clock stopped the search at 0.5 s" in step["failure"]

    monkeypatch.setattr(deciding, "_decided", in_sympy)
    monkeypatch.setattr("vcforget.commands.check._USUAL_RUN_SECONDS", 0.05)
    assert main(["check", "x > 0", "--timeout", "1", "--json"]) == 1
    out, err = capsys.readouterr()
    assert "the clock stopped the search at 1 s" in json.loads(out)["reason"]
    assert err.startswith("Searching: ")


def test_pytest_takes_a_limit(tmp_path):
    (tmp_path / "my_proofs.py").write_text(ENDLESS)
    command = [sys.executable, "-m", "pytest", "my_proofs.py", "--vcforget-timeout", "0.5"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "the clock stopped the search at 0.5 s" in done.stdout


@pytest.mark.parametrize(
    ("each", "first", "status"),
    [
        ("x > -{i}", "x < 9", "refuted"),
        ("x != {i}", "x < 9", "refuted"),
        ("exp(y) > {i}", "x < 9", "refuted"),
        ("y{j} > {i}", "1/x < 9", "refuted"),
        ("log(y + {i}) > 1/(z + {i})", "log(x) > 1", "proved"),
        ("exp({i}*x) + y > {i}", "x^3 > 2", "proved"),
    ],
)
def test_hypotheses_that_do_not_matter_cost_little(each, first, status, monkeypatch):
    given, evaluated = [first, *(each.format(i=i, j=i % 30) for i in range(1, 50))], []
    truth = screening.truth
    monkeypatch.setattr(screening, "truth", lambda *a: evaluated.append(a) or truth(*a))
    verdict = check("x > 0", given)
    assert verdict.status == status
    assert sum(len([*conjuncts(claim)]) for claim, *_ in evaluated) < 50_000
    if status == "refuted":
        at = {sympy.Symbol(name): value for name, value in verdict.witness.items()}
        assert all(Bridge().to_sympy(parse(p)).subs(at) for p in ["x <= 0", *given])


def test_hypotheses_that_do_not_matter_must_still_be_possible():
    given = ["x > 1", *(f"y{i} > {i}" for i in range(9))]
    with pytest.raises(ValueError, match="contradict"):
        check("x > 0", [*given, "y3 < 2"])
    assert check("x > 0", [*given, "n^2 = 2*m^2", "m > 0"], ["m", "n"]).status == "unknown"
    assert check("1/(x - 2) != 0", given).witness.keys() == {"x", *(f"y{i}" for i in range(9))}


class Deaf:
    """Python drops an exception in a destructor, and z3 has one for every object."""

    def __del__(self):
        signal.raise_signal(signal.SIGINT)


def swallowed():
    try:
        signal.raise_signal(signal.SIGINT)
    except BaseException:
        in_sympy()


@pytest.fixture
def ctrl_c():
    """A shell has its background jobs ignore it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    "work",
    [
        lambda: Deaf() and None,
        lambda: (Deaf() and None) or in_sympy(),
        swallowed,
        lambda: threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start() or in_z3(),
    ],
    ids=["at the end", "in a destructor", "in a bare except", "in z3"],
)
def test_ctrl_c_is_never_lost(work, monkeypatch):
    monkeypatch.setattr(checking, "_verdict", lambda _: work())
    with pytest.raises(KeyboardInterrupt):
        check("x > 0")


def test_a_terminal_is_left_clean(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    asked = []
    with progress.shown(lambda seconds: asked.append(seconds) or "busy", logged_after=100):
        while not asked:
            time.sleep(0.01)
    out, err = capsys.readouterr()
    assert (out, err.replace("\rbusy", "")) == ("", "\r    \r")
