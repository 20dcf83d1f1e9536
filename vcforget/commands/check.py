"""`vcforget check`: a verdict on one claim."""

import argparse
import json
import re

from vcforget.commands import progress

HELP = "prove or refute one claim"
VERSION = 1
_USUAL_RUN_SECONDS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("claim", metavar="CLAIM", help='such as "ln(x) <= x - 1"')
    for flag, metavar, meaning in (
        ("--given", "HYPOTHESIS", 'such as "0 < x"'),
        ("--integers", "NAME", "variables that are integers; the others are real"),
        ("--random", "NAME", "random variables, or sequences of them if they are indexed"),
        ("--functions", "NAME", "unknown real functions"),
    ):
        parser.add_argument(flag, metavar=metavar, help=meaning, nargs="+", action="extend")
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="when to give up: by default 20"
    )
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.epilog = "Exits 0 if the claim is proved, 1 if it is not, and 2 if it cannot be read."


def shielded(words: list[str]) -> list[str]:
    """Otherwise argparse takes the claim -h*h > 0 for a request for help, and exits 0."""
    return [f" {word}" if word != "-h" and re.match(r"-[^-]", word) else word for word in words]


def run(arguments: argparse.Namespace) -> int:
    from vcforget.proofs.checking import check  # here, so that --help need not wait for SymPy
    from vcforget.tactics import clock

    integers, random, functions = (
        " ".join(names or []).replace(",", " ").split()
        for names in (arguments.integers, arguments.random, arguments.functions)
    )
    limit = clock.seconds(arguments.timeout)
    line = f"Searching: {{}} s, with a limit of {limit:g}".format
    with progress.shown(line, logged_after=_USUAL_RUN_SECONDS):
        verdict = check(
            arguments.claim,
            arguments.given,
            integers,
            random=random,
            functions=functions,
            timeout=limit,
        )
    witness = verdict.witness and {name: str(value) for name, value in verdict.witness.items()}
    if arguments.json:
        print(json.dumps({"version": VERSION, **vars(verdict), "witness": witness}, indent=1))
    else:
        print(f"{verdict.status}: {verdict.reason}")
        tabled = verdict.model.replace(",", " ").split()
        for name, value in (witness or {}).items():
            print(f"  {name} = {value}\n" * (name not in tabled), end="")
        for row in verdict.model.splitlines():
            print(f"  {row}")
        if verdict.read_as:
            print(f"read as: {verdict.read_as}")
    return 0 if verdict.status == "proved" else 1
