"""`vcforget verify`: judge the steps and report."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Any

from vcforget.commands import progress
from vcforget.errors import InputError

if TYPE_CHECKING:
    from vcforget.proofs.findings import Finding
    from vcforget.proofs.steps import Step

HELP = "check the paper's proof and the repaired one, or your own steps"
_USUAL_RUN_SECONDS = 30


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
    steps: Sequence[Step], describe: Callable[[Step], Any], own_process: bool
) -> list[Finding[Any]]:
    from vcforget.commands.workers import Judging, can_fork

    def line(seconds: int) -> str:
        return f"Judging: {done} of {len(steps)} steps after {seconds} s"

    judging = Judging(steps, describe)
    # A caller in this process keeps what is judged here, and would lose what workers judged.
    counts = judging.progress(forking=own_process and can_fork())
    with redirect_stdout(sys.stderr), closing(counts):  # standard output is the report's
        done = next(counts)
        with progress.shown(line, logged_after=_USUAL_RUN_SECONDS if own_process else None):
            for count in counts:
                done = count
    return judging.findings()


def run(arguments: argparse.Namespace) -> int:
    from vcforget.tactics import clock

    with clock.limited(arguments.timeout):
        return _reported(arguments)


def _reported(arguments: argparse.Namespace) -> int:
    from vcforget.commands.workers import UnfinishedError
    from vcforget.proofs.listing import opened
    from vcforget.report import machine, terminal
    from vcforget.report.rows import Screen

    if arguments.depth and (arguments.step is None or arguments.json):
        raise InputError("--depth goes with --step, and not with --json, which has every level")
    steps, screen = _chosen(arguments.paths, arguments.step), Screen()
    describe: Callable[[Step], Any]
    if arguments.json:
        describe = machine.entry
    elif arguments.step is not None:
        describe = terminal.heading
    elif arguments.paths:
        describe = partial(terminal.described, room=screen.room, in_full=arguments.all)
    else:
        from vcforget.report import chains

        brief_or_not = chains.described if arguments.all else terminal.if_unexpected
        describe = partial(brief_or_not, room=screen.room)
    try:
        found = judged(steps, describe, arguments.own_process)
    except UnfinishedError as error:
        print(f"vcforget verify: {error}", file=sys.stderr)
        return 1
    if arguments.json:
        print(json.dumps(machine.report(found), indent=1))
    elif arguments.step is not None:
        for place, step in enumerate(opened(steps, arguments.depth)):
            screen.print([*(screen.rule if place else ()), *terminal.listed(step, screen.room)])
    elif arguments.paths:
        screen.print(terminal.report(found))
    else:
        screen.print(chains.in_full(found) if arguments.all else chains.overview(found))
    return 0 if all(finding.ok for finding in found) else 1
