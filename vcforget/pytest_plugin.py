"""Makes each step that is declared with `vcforget.proofs` a test.

A step that is declared while a test runs is part of that test's report, and no skip or xfail
hides it. pytest loads this in every project, so it imports the prover only once there is a step.
"""

from __future__ import annotations

import os
import sys
import traceback
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pytest

from vcforget.errors import InputError
from vcforget.syntax.python_files import is_proof_file, is_written_to_declare
from vcforget.syntax.tex.finding import is_marked_document

if TYPE_CHECKING:
    from vcforget.proofs.steps import Step

_CAVEAT, _REMARKS, _STORED = "vcforget_caveat", "vcforget_remarks", "vcforget_stored"
_UNCHECKED = ("assumed", "cited")
_EXCUSES = ("skip", "skipif", "xfail")
_NAMED = pytest.StashKey["Counter[tuple[Path, str]]"]()  # the steps that have become tests
_LATE = pytest.StashKey[list[str]]()  # remarks on steps that were declared after the last test
_NOTES = pytest.StashKey[list[str]]()  # on stored proofs
_GATHERED = pytest.StashKey[list[dict[str, Any]]]()  # of stored proofs, by each process


class _Judgement(NamedTuple):
    failure: str  # empty if the step is as declared
    caveat: str  # what it is conditional on
    remark: str


def _judged(step: Step) -> _Judgement:
    from vcforget.proofs import findings
    from vcforget.report import terminal

    try:
        if wrong := [each for each in findings.with_all_beneath([step]) if not each.ok]:
            return _Judgement("\n\n".join(map(terminal.failure, wrong)), "", "")
    except InputError as error:
        return _Judgement(f"{step.id} could not be judged\n{error}", "", "")
    except Exception:  # in a hook, this would end the whole run
        return _Judgement(f"{step.id} could not be judged\n{traceback.format_exc()}", "", "")
    if step.expected in _UNCHECKED:
        caveat = f"{step.id} is {step.expected}: nothing has proved it."
        return _Judgement("", caveat, caveat)
    caveat = findings.caveat(step)
    standing = f"{step.id} is {findings.standing(step)}"
    return _Judgement("", caveat, f"{standing}. {caveat}" if caveat else f"{standing}, as declared")


def _take(file: Path | None = None) -> list[Step]:
    """The steps that nothing has taken yet, or those of them that are in one file."""
    unclaimed = getattr(sys.modules.get("vcforget.proofs.proof_files"), "unclaimed", [])
    taken = [step for step in unclaimed if file in (None, step.file)]
    unclaimed[:] = [step for step in unclaimed if file not in (None, step.file)]
    return taken


class StepItem(pytest.Item):
    def __init__(self, *, step: Step, **others: Any) -> None:
        super().__init__(**others)
        self.step, self.was_judged = step, False

    def runtest(self) -> None:
        self.was_judged, judgement = True, _judged(self.step)
        if judgement.failure:
            pytest.fail(judgement.failure, pytrace=False)
        if self.step.expected in _UNCHECKED:
            pytest.skip(judgement.caveat)
        self.user_properties += [(_CAVEAT, judgement.caveat)] if judgement.caveat else []

    def iter_markers_with_node(self, name: str | None = None) -> Iterator[Any]:
        """A mark that excuses a module's tests does not excuse its steps."""
        marks = super().iter_markers_with_node(name)
        return ((node, mark) for node, mark in marks if mark.name not in _EXCUSES)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.step.file, self.step.line - 1, self.step.id


def _as_test(step: Step, parent: pytest.Collector) -> StepItem:
    """Namesakes are numbered, since xdist would run the first of them twice."""
    named = parent.config.stash[_NAMED]
    named[step.file, step.id] += 1
    count = named[step.file, step.id]
    return StepItem.from_parent(parent, name=step.id + f"[{count}]" * (count > 1), step=step)


def pytest_addoption(parser: pytest.Parser) -> None:
    """The options of `vcforget verify`, whose bare names other plugins use."""
    add = parser.getgroup("vcforget").addoption
    meaning = "when vcforget gives up on a claim or a line of a proof: by default 20"
    add("--vcforget-timeout", type=float, metavar="SECONDS", help=meaning)
    add("--vcforget-save", action="store_true", help="store the proofs, for later runs to replay")
    add("--vcforget-search", action="store_true", help="ignore every stored proof")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_NAMED], config.stash[_LATE] = Counter(), []
    config.stash[_NOTES], config.stash[_GATHERED] = [], []
    timeout, search = map(config.getoption, ("vcforget_timeout", "vcforget_search"))
    if timeout is not None or search:
        from vcforget.proofs import stored
        from vcforget.tactics import clock

        config.add_cleanup((stack := ExitStack()).close)
        stack.enter_context(stored.ignored(search))
        try:
            stack.enter_context(clock.limited(timeout))
        except ValueError as error:
            raise pytest.UsageError(str(error)) from None


class _Paper(pytest.File):
    def collect(self) -> list[pytest.Item]:
        from vcforget import papers

        try:
            return [_as_test(link, self) for link in papers.links_of(self.path)]
        except InputError as error:
            raise self.CollectError(str(error)) from None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if is_marked_document(file_path):
        return _Paper.from_parent(parent, path=file_path)
    as_tests = any(map(file_path.match, parent.config.getini("python_files")))
    if as_tests or parent.session.isinitpath(file_path) or not is_proof_file(file_path):
        return None  # pytest itself collects a test file, and a file that is named to it
    return pytest.Module.from_parent(parent, path=file_path)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    is_module = isinstance(collector, pytest.Module) and "Doctest" not in type(collector).__name__
    if is_module and report.passed:
        file = collector.path.resolve()
        report.result += [_as_test(step, collector) for step in _take(file)]
        is_empty = not report.result and all(file != f for f, _ in collector.config.stash[_NAMED])
        if is_empty and is_proof_file(collector.path) and is_written_to_declare(file):
            report.outcome, report.longrepr = "failed", "it declares no step when it is imported"
    return report


class _Imported(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    """Steps of files that were only imported, or that were skipped halfway, are tests too."""
    for step in _take():
        name = str(step.file)
        with suppress(ValueError):  # Windows has no path from one drive to another
            name = os.path.relpath(step.file, session.config.rootpath)
        items.append(_as_test(step, _Imported.from_parent(session, path=step.file, nodeid=name)))
    if session.config.getoption("vcforget_save"):
        from vcforget.proofs import stored

        stored.take_fingerprints(item.step for item in items if isinstance(item, StepItem))


@pytest.hookimpl(wrapper=True, tryfirst=True)  # outermost, to have the last word after xfail
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.when == "setup" and report.passed:
        return report  # a fixture's steps wait for the test's own report
    steps = _take()
    if isinstance(item, StepItem) and not item.was_judged and not report.passed:
        item.was_judged = True  # a hook skipped it, or its package could not be set up
        steps.append(item.step)
    judgements = [*map(_judged, steps)]
    caveats = [(_CAVEAT, each.caveat) for each in judgements if each.caveat]
    item.user_properties += caveats
    report.user_properties += caveats
    if remarks := [each.remark for each in judgements if each.remark]:
        setattr(report, _REMARKS, remarks)
    if failure := "\n\n".join(each.failure for each in judgements if each.failure):
        before = f"{report.longreprtext}\n\n" if report.failed else ""
        report.outcome, report.longrepr = "failed", before + failure
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes() -> None:
    """Each worker imports conftest.py for itself, and makes tests of its steps."""
    _take()


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    failures, remarks = getattr(node, "workeroutput", {}).get(_REMARKS, (0, []))
    node.config.stash[_LATE] += remarks
    node.config.stash[_GATHERED] += getattr(node, "workeroutput", {}).get(_STORED, [])
    node.config.pluginmanager.getplugin("session").testsfailed += failures


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session: pytest.Session) -> None:
    """A step may be declared when no test is running: in a hook, or on the way out."""
    steps = _take()
    if session.exitstatus == pytest.ExitCode.INTERRUPTED:
        return
    judgements = [*map(_judged, steps)]
    failures = sum(bool(each.failure) for each in judgements)
    remarks = [each.failure or each.remark for each in judgements]
    session.config.stash[_LATE] += remarks
    getattr(session.config, "workeroutput", {})[_REMARKS] = (failures, remarks)
    if failures and session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
    items = [item for item in getattr(session, "items", ()) if isinstance(item, StepItem)]
    if judged := [item.step for item in items if "outcome" in vars(item.step)]:
        session.config.stash[_GATHERED].append(_gathered(session.config, judged))
    if hasattr(session.config, "workeroutput"):  # only one process writes
        session.config.workeroutput[_STORED] = session.config.stash[_GATHERED]
    elif session.config.stash[_GATHERED]:
        _keep(session)


def _gathered(config: pytest.Config, judged: list[Step]) -> dict[str, Any]:
    from vcforget.proofs import findings, saving

    steps = findings.with_all_beneath(judged)
    saved = [step for step in steps if config.getoption("vcforget_save") and not step.is_ours]
    return vars(saving.Gathered.of(steps, saved))


def _keep(session: pytest.Session) -> None:
    from vcforget.proofs.saving import Gathered

    kept, notes = Gathered(), session.config.stash[_NOTES]
    for each in session.config.stash[_GATHERED]:
        kept.add(Gathered(**each))
    notes += kept.notes("Renew it with --vcforget-save")
    try:
        notes += kept.save(is_whole=False)
    except InputError as error:
        notes.append(str(error))
        session.exitstatus = pytest.ExitCode.USAGE_ERROR


def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, Any] | None:
    if report.when == "call" and report.passed and _CAVEAT in dict(report.user_properties):
        return "conditional", "c", ("CONDITIONAL", {"yellow": True})
    return None


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    for category, reports in terminalreporter.stats.items():
        for report in reports:
            remarks = getattr(report, _REMARKS, [])
            if category == "conditional" and not remarks:
                remarks = [dict(report.user_properties)[_CAVEAT]]
            for remark in remarks:
                terminalreporter.line(f"{report.nodeid}: {remark}")
    for remark in dict.fromkeys(config.stash[_LATE]):
        terminalreporter.line(f"outside the tests: {remark}")
    for note in config.stash[_NOTES]:
        terminalreporter.line(f"vcforget: {note}")
