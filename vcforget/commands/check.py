"""`vcforget check`: a verdict on one claim."""

import argparse
import json
import re

HELP = "prove or refute one claim"
VERSION = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("claim", metavar="CLAIM", help='such as "ln(x) <= x - 1"')
    for flag, metavar, meaning in (
        ("--given", "HYPOTHESIS", 'such as "0 < x"'),
        ("--integers", "NAME", "variables that are integers; the others are real"),
    ):
        parser.add_argument(flag, metavar=metavar, help=meaning, nargs="+", action="extend")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.epilog = "Exits 0 if the claim is proved, 1 if it is not, and 2 if it cannot be read."
    # Otherwise argparse takes a claim such as -x<=1 for an option.
    parser._negative_number_matcher = re.compile(r"-[^-].*[<>=≤≥≠]")


def run(arguments: argparse.Namespace) -> int:
    from vcforget.checking import check  # here, so that --help need not wait for SymPy

    integers = " ".join(arguments.integers or []).replace(",", " ").split()
    verdict = check(arguments.claim, arguments.given, integers)
    witness = verdict.witness and {name: str(value) for name, value in verdict.witness.items()}
    if arguments.json:
        found = {"status": verdict.status, "reason": verdict.reason, "witness": witness}
        print(json.dumps({"version": VERSION, **found}, indent=1))
    else:
        print(f"{verdict.status}: {verdict.reason}")
        for name, value in (witness or {}).items():
            print(f"  {name} = {value}")
    return 0 if verdict.status == "proved" else 1
