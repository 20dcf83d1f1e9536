"""Makes each step that is declared with `vcforget.proofs` a test."""

from __future__ import annotations

import os
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from vcforget.proofs.proof_files import is_proof_file, unclaimed

if TYPE_CHECKING:
    from vcforget.proofs.own_steps import OwnStep

_CAVEAT = "vcforget_caveat"


def _require(step: OwnStep) -> str:
    """Fails unless the step is as declared. Gives what it is conditional on."""
    from vcforget.report import findings, own  # here, since pytest loads this in every project

    if wrong := [each for each in findings.with_all_beneath([step]) if not each.ok]:
        pytest.fail("\n\n".join(map(own.failure, wrong)), pytrace=False)
    if step.expected == "assumed":
        return f"{step.id} is assumed: nothing has proved it."
    return findings.caveat(step)


class StepItem(pytest.Item):
    def __init__(self, *, step: OwnStep, **others: Any) -> None:
        super().__init__(**others)
        self.step = step

    def runtest(self) -> None:
        caveat = _require(self.step)
        if self.step.expected == "assumed":
            pytest.skip(caveat)
        self.user_properties += [(_CAVEAT, caveat)] if caveat else []

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.step.file, self.step.line - 1, self.step.id


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    as_tests = any(map(file_path.match, parent.config.getini("python_files")))
    if not is_proof_file(file_path) or as_tests or parent.session.isinitpath(file_path):
        return None  # pytest itself collects a test file, and a file that is named to it
    return pytest.Module.from_parent(parent, path=file_path)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, pytest.Module) and report.passed:
        for step in [step for step in unclaimed if step.file == collector.path.resolve()]:
            unclaimed.remove(step)
            report.result.append(StepItem.from_parent(collector, name=step.id, step=step))
        if not report.result and is_proof_file(collector.path):
            report.outcome, report.longrepr = "failed", "it declares no step when it is imported"
    return report


class _Imported(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    """Steps of files that were only imported are tests too."""
    while unclaimed:
        step = unclaimed.pop(0)
        name = os.path.relpath(step.file, session.config.rootpath)
        parent = _Imported.from_parent(session, path=step.file, nodeid=name)
        items.append(StepItem.from_parent(parent, name=step.id, step=step))


def _with_new_steps(item: pytest.Item) -> Generator[None, None, None]:
    """A step that a test or its fixture declares is part of that test."""
    try:
        yield
        caveats = [_require(step) for step in unclaimed]
        item.user_properties += [(_CAVEAT, caveat) for caveat in caveats if caveat]
    finally:
        unclaimed.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    yield from _with_new_steps(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Item) -> Generator[None, None, None]:
    yield from _with_new_steps(item)


def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, Any] | None:
    if report.when == "call" and report.passed and _CAVEAT in dict(report.user_properties):
        return "conditional", "c", ("CONDITIONAL", {"yellow": True})
    return None


def pytest_terminal_summary(terminalreporter: Any) -> None:
    for report in terminalreporter.stats.get("conditional", []):
        terminalreporter.line(f"{report.nodeid}: {dict(report.user_properties)[_CAVEAT]}")
