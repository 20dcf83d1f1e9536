"""`vcforget verify`: judge the steps and report."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from vcforget.errors import InputError

if TYPE_CHECKING:
    from vcforget.proofs.findings import Finding
    from vcforget.proofs.saving import Gathered
    from vcforget.proofs.steps import Step
    from vcforget.report.rows import Screen

HELP = "check the paper's proof and the repaired one, or your own steps"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="your own proofs, which are run, or a .tex file"
    )
    parser.add_argument("--all", action="store_true", help="report on every step, with its claim")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--step", metavar="ID", help="show one step or \\label with its proof")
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
    from vcforget import papers

    steps = papers.load(paths)
    if not (chosen := steps if name is None else papers.named(name, steps)):
        raise InputError(f"there is no step {name!r}; there are {', '.join(s.id for s in steps)}")
    return chosen


def run(arguments: argparse.Namespace) -> int:
    from vcforget.commands import pool
    from vcforget.proofs import stored
    from vcforget.report.rows import Screen
    from vcforget.tactics import clock

    if arguments.depth and (arguments.step is None or arguments.json):
        raise InputError("--depth goes with --step, and not with --json, which has every level")
    load, screen = partial(_chosen, arguments.paths, arguments.step), Screen()
    job = pool.Job(load, _describing(arguments, screen.room), arguments.save)
    with clock.limited(arguments.timeout), stored.ignored(arguments.search):
        try:
            found, kept = pool.judged(steps := load(), job, arguments.own_process)
        except pool.UnfinishedError as error:
            print(f"vcforget verify: {error}", file=sys.stderr)
            return 1
        try:
            _report(steps, found, arguments, screen)
            sys.stdout.flush()
        finally:  # even if nobody reads the report
            _keep(kept, arguments)
    return 0 if all(finding.ok for finding in found) else 1


def _describing(arguments: argparse.Namespace, room: int) -> Callable[[Step], Any]:
    from vcforget.report import machine, terminal

    if arguments.json:
        return machine.entry
    if arguments.step is not None:
        return terminal.heading
    if arguments.paths:
        return partial(terminal.described, room=room, in_full=arguments.all)
    from vcforget.report import chains

    return partial(chains.described if arguments.all else terminal.if_unexpected, room=room)


def _report(
    steps: list[Step], found: list[Finding[Any]], arguments: argparse.Namespace, screen: Screen
) -> None:
    from vcforget import papers
    from vcforget.proofs.listing import opened
    from vcforget.report import machine, terminal
    from vcforget.report.rows import Row

    unmarked = papers.unmarked(steps)
    if arguments.json:
        report = machine.report(found) | ({"unmarked": unmarked} if unmarked else {})
        print(json.dumps(report, indent=1))
    elif arguments.step is not None:
        for place, step in enumerate(opened(steps, arguments.depth)):
            screen.print([*(screen.rule if place else ()), *terminal.listed(step, screen.room)])
    elif arguments.paths:
        screen.print(terminal.report(found))
        screen.print(Row("unmarked", papers.left_out(*each)) for each in unmarked.items())
    else:
        from vcforget.report import chains

        screen.print(chains.in_full(found) if arguments.all else chains.overview(found))


def _keep(kept: Gathered, arguments: argparse.Namespace) -> None:
    from vcforget.proofs import saving

    is_whole = arguments.step is None
    if arguments.save and is_whole and not arguments.paths:  # a module of ours may be gone
        kept.add(saving.Gathered(proofs={str(path): [] for path in saving.shipped()}))
    for note in chain(kept.notes("Renew it with --save"), kept.save(is_whole=is_whole)):
        print(note, file=sys.stderr)
