"""`vcforget verify`: judge the steps and report."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from vcforget.commands import progress
from vcforget.errors import InputError

if TYPE_CHECKING:
    from vcforget.proofs.steps import Step

HELP = "check the paper's proof and the repaired one, or your own steps"
_USUAL_RUN_SECONDS = 30


class UnfinishedError(Exception):
    """A step got no verdict at all."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="your own proofs, which are run")
    parser.add_argument("--all", action="store_true", help="report on every step, with its claim")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--step", metavar="ID", help="show one step with its whole proof")
    parser.add_argument(
        "--depth", type=int, default=0, metavar="N", help="with --step, open N levels of lemmas"
    )
    parser.add_argument(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="when to give up on a claim or a line of a proof: by default 20, for your own",
    )
    parser.add_argument(
        "--save", action="store_true", help="store the proofs, which later runs replay at once"
    )
    parser.add_argument("--search", action="store_true", help="ignore every stored proof")
    parser.epilog = "Exits 0 if every step gets its expected verdict, which for many is 'refuted'."


# Imports are inside the functions, so that --help and the other commands need not wait for SymPy.
def _chosen(paths: list[str], name: str | None) -> list[Step]:
    if not paths:
        from vcforget.derivations.chain import STEPS, step_named

        return [*STEPS.values()] if name is None else [step_named(name)]
    from vcforget.proofs import proof_files

    steps = proof_files.load(paths)
    if name is not None and name not in (ids := [step.id for step in steps]):
        raise InputError(f"there is no step {name!r}; there are {', '.join(ids)}")
    return [step for step in steps if name in (None, step.id)]


def judged(
    steps: Sequence[Step], own_process: bool, load: Callable[[], Sequence[Step]]
) -> list[Step]:
    """These steps, judged, and then every other that they rest on. `load` gives them anew."""
    from vcforget.commands import pool
    from vcforget.proofs.findings import with_all_beneath

    def line(seconds: int) -> str:
        return f"Judging: {done} of {len(steps)} steps after {seconds} s"

    done = 0
    with (
        redirect_stdout(sys.stderr),  # standard output is the report's
        pool.searching(steps if own_process else [], load) as tasks,  # a fork wants no threads
        progress.shown(line, logged_after=_USUAL_RUN_SECONDS if own_process else None),
    ):
        for step in steps:
            if step in tasks and isinstance(tasks[step].exception(), BrokenExecutor):
                raise UnfinishedError(f"a process died before {step.id} was judged")
            try:
                _ = step.outcome
            except SystemExit:
                raise UnfinishedError(f"the proof of {step.id} called exit") from None
            done += 1
    return with_all_beneath(steps)


def run(arguments: argparse.Namespace) -> int:
    from vcforget.proofs import stored
    from vcforget.tactics import clock

    if arguments.depth and (arguments.step is None or arguments.json):
        raise InputError("--depth goes with --step, and not with --json, which has every level")
    load = partial(_chosen, arguments.paths, arguments.step)
    with clock.limited(arguments.timeout), stored.ignored(arguments.search):
        steps = load()
        try:
            found = judged(steps, arguments.own_process, load)
        except UnfinishedError as error:
            print(f"vcforget verify: {error}", file=sys.stderr)
            return 1
        _report(steps, found, arguments)
    sys.stdout.flush()
    for note in stored.notes(found, arguments.save, "--save"):
        print(note, file=sys.stderr)
    if arguments.save:
        _save([step for step in found if step.is_ours != bool(arguments.paths)], arguments)
    return 0 if all(step.ok for step in found) else 1


def _save(steps: Sequence[Step], arguments: argparse.Namespace) -> None:
    from vcforget.proofs import saving

    proofs, remarks = saving.proofs_of(steps)
    declared = {step.id for step in steps} if arguments.step is None else None
    if declared and not arguments.paths:  # so the file of a module that is gone is emptied too
        proofs = {path: [] for path in saving.shipped()} | proofs
    for remark in chain(remarks, saving.save(proofs, declared)):
        print(remark, file=sys.stderr)


def _report(steps: Sequence[Step], found: Sequence[Step], arguments: argparse.Namespace) -> None:
    from vcforget.proofs.findings import Finding
    from vcforget.proofs.listing import opened
    from vcforget.report import machine, terminal
    from vcforget.report.rows import Screen

    def findings(describe: Callable[..., Any], **options: Any) -> list[Finding[Any]]:
        return [Finding.on(step, describe(step, **options)) for step in found]

    room = (screen := Screen()).room
    if arguments.json:
        print(json.dumps(machine.report(findings(machine.entry)), indent=1))
    elif arguments.step is not None:
        for place, step in enumerate(opened(steps, arguments.depth)):
            screen.print([*(screen.rule if place else ()), *terminal.listed(step, room)])
    elif arguments.paths:
        screen.print(
            terminal.report(findings(terminal.described, room=room, in_full=arguments.all))
        )
    else:
        from vcforget.report import chains

        if arguments.all:
            screen.print(chains.in_full(findings(chains.described, room=room)))
        else:
            screen.print(chains.overview(findings(terminal.if_unexpected, room=room)))
