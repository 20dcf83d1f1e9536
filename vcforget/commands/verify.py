"""`vcforget verify`: judge the steps and report."""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING

from vcforget.errors import InputError
from vcforget.proofs import proof_files

if TYPE_CHECKING:
    from vcforget.proofs.steps import Step

HELP = "check the paper's proof and the repaired one, or your own steps"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="your own proofs, which are run")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--step", metavar="ID", help="show one step with its whole proof")
    parser.epilog = "Exits 0 if every step gets its expected verdict, which for many is 'refuted'."


# Imports are inside the functions, so that --help and the other commands need not wait for SymPy.
def _chosen(paths: list[str], name: str | None) -> list[Step]:
    if not paths:
        from vcforget.derivations.chain import STEPS, step_named

        return [*STEPS.values()] if name is None else [step_named(name)]
    steps = proof_files.load(paths)
    if name is not None and name not in (ids := [step.id for step in steps]):
        raise InputError(f"there is no step {name!r}; there are {', '.join(ids)}")
    return [step for step in steps if name in (None, step.id)]


def run(arguments: argparse.Namespace) -> int:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from vcforget.report import findings, machine, own

    steps = _chosen(arguments.paths, arguments.step)
    errors, console = Console(stderr=True), Console()
    console.width = min(console.width, 120) if console.is_terminal else 100
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("", total=len(steps))
        for step in steps:
            progress.update(task, description=escape(f"{step.id:<44}"))
            progress.advance(task, step.outcome is not None)
    if arguments.json:
        print(json.dumps(machine.report(steps, abbreviated=not arguments.paths), indent=1))
    elif arguments.paths:
        own.print_report(console, steps)
    else:
        from vcforget.report import terminal

        if arguments.step is None:
            terminal.print_report(console)
        else:
            terminal.print_step(console, steps[0])
    return 0 if all(step.ok for step in findings.with_all_beneath(steps)) else 1
