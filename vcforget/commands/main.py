"""The command line."""

import _thread
import argparse
import io
import os
import sys
import threading
from collections.abc import Sequence
from importlib.metadata import version

from vcforget import memory
from vcforget.commands import bound, check, choose, generate, latex, notebooks, risk, verify
from vcforget.errors import InputError

_COMMANDS = {
    "verify": verify,
    "check": check,
    "generate": generate,
    "bound": bound,
    "choose": choose,
    "risk": risk,
    "notebooks": notebooks,
    "latex": latex,
}
_AFTER_A_DESTRUCTOR = 0.01  # seconds


def _parser() -> argparse.ArgumentParser:
    about = "Checks Akaho's VC theory for learning with forgetting, and gives bounds that hold."
    parser = argparse.ArgumentParser(prog="vcforget", description=about, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"vcforget {version('vcforget')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, command in _COMMANDS.items():
        own = commands.add_parser(
            name, help=command.HELP, description=command.HELP, allow_abbrev=False
        )
        command.add_arguments(own)
    return parser


def _repeat_ctrl_c(dropped: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised in a destructor, and z3 has one for every object."""
    if dropped.exc_type is KeyboardInterrupt:
        threading.Timer(_AFTER_A_DESTRUCTOR, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(dropped)


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 for success, 1 if a step does not get its expected verdict, and 2 for bad usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # some consoles have no Greek letters
            stream.reconfigure(errors="backslashreplace")
    sys.set_int_max_str_digits(0)  # a witness may be long, and input has limits of its own
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = _parser().parse_args(check.shielded(words) if words[:1] == ["check"] else words)
    arguments.own_process = argv is None  # and not a caller's, which is not ours to tune or fork
    if arguments.own_process:
        memory.tune()
        sys.unraisablehook = _repeat_ctrl_c
    try:
        code: int = _COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"vcforget {arguments.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return code
