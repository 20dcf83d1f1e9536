"""`vcforget verify`: judge the steps and report."""

import argparse
import json

HELP = "check the paper's proof and the repaired one, step by step"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--step", metavar="ID", help="show one step with its whole proof")
    parser.epilog = "Exits 0 if every step gets its expected verdict, which for many is 'refuted'."


def run(arguments: argparse.Namespace) -> int:
    # Imported here, so that --help and the other commands need not wait for SymPy.
    from rich.console import Console
    from rich.progress import Progress

    from vcforget.derivations.chain import STEPS, step_named
    from vcforget.report import findings, machine, terminal

    steps = [*STEPS.values()] if arguments.step is None else [step_named(arguments.step)]
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("", total=len(steps))
        for step in steps:
            progress.update(task, description=f"{step.id:<44}")
            progress.advance(task, step.outcome is not None)
    if arguments.json:
        print(json.dumps(machine.report(steps), indent=1))
    else:
        console = Console()
        console.width = min(console.width, 120) if console.is_terminal else 100
        if arguments.step is None:
            terminal.print_report(console)
        else:
            terminal.print_step(console, steps[0])
    return 0 if all(step.ok for step in findings.with_all_beneath(steps)) else 1
