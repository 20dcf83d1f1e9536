"""Has Coq check a proof of every generated statement: `python -m coq.recheck`."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from coq import statements

PACKAGES = "coq libcoq-coquelicot"  # Debian's names
# The standard library builds its real numbers on these.
ALLOWED_AXIOMS = frozenset(
    {
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "Classical_Prop.classic",
        "FunctionalExtensionality.functional_extensionality_dep",
    }
)
_SECONDS_FOR_A_FILE = 600


class RejectedError(Exception):
    """Coq refused a file, or a proof supposes something that is not allowed."""


def is_installed() -> bool:
    """Whether Coq is here, and can load Coquelicot."""
    if not (shutil.which("coqc") and shutil.which("coqdep")):
        return False
    with tempfile.TemporaryDirectory() as folder:
        try:
            _compile(Path(folder), {"Probe": "From Coquelicot Require Rcomplements.\n"})
        except RejectedError:
            return False
    return True


def sources() -> dict[str, str]:
    """The text of every Coq file, by the name of its module."""
    paths = sorted(statements.HOME.rglob("*.v"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def recheck(modules: Mapping[str, str]) -> list[str]:
    """The names that Statements and Schemas define, once each `x` has a theorem `x_proof : x`."""
    names = {
        name: module
        for module in ("Statements", "Schemas")
        for name in re.findall(r"^Definition (\w+)", modules.get(module, ""), re.MULTILINE)
    }
    if not names:
        raise RejectedError("there is no statement to check")
    with tempfile.TemporaryDirectory() as folder:
        _compile(Path(folder), modules)
        report = _compile(Path(folder), {"Audit": _audit(names, modules)})
    if unexpected := _assumptions(report) - ALLOWED_AXIOMS:
        raise RejectedError(f"the proofs suppose {', '.join(sorted(unexpected))}")
    return [*names]


def _audit(names: Mapping[str, str], modules: Mapping[str, str]) -> str:
    """Nothing is imported, so no proof file can change what a name means here."""
    homes = {
        name: module
        for module, text in modules.items()
        for name in re.findall(r"^Theorem (\w+)_proof\b", text, re.MULTILINE)
    }
    if missing := [name for name in names if name not in homes]:
        raise RejectedError(f"there is no theorem for {', '.join(missing)}")
    # One term holds them all, since Print Assumptions takes a second each time.
    everything = "I"
    for name, module in names.items():
        typed = f"VCForget.{homes[name]}.{name}_proof : VCForget.{module}.{name}"
        everything = f"conj ({typed})\n({everything})"
    return (
        f"From VCForget Require {' '.join(modules)}.\n"
        f"Definition everything := {everything}.\n"
        "Print Assumptions everything.\n"
    )


def _assumptions(report: str) -> set[str]:
    """Each entry starts a line with its name, be it an axiom or a check that was switched off."""
    headings = ("Axioms:", "Closed under the global context")
    if not report.startswith(headings):
        raise RejectedError(f"Coq did not list the assumptions:\n{report}")
    entries = [line for line in report.splitlines()[1:] if line and not line[0].isspace()]
    return {entry.split()[0] for entry in entries}


def _compile(folder: Path, modules: Mapping[str, str]) -> str:
    for module, text in modules.items():
        (folder / f"{module}.v").write_text(text, encoding="utf-8")
    files = [f"{module}.v" for module in modules]
    order = [Path(file).name for file in _run(folder, "coqdep", "-sort", *files).split()]
    return "".join(_run(folder, "coqc", "-q", file) for file in order if file in files)


def _run(folder: Path, program: str, *arguments: str) -> str:
    done = subprocess.run(
        [program, "-Q", ".", "VCForget", *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=_SECONDS_FOR_A_FILE,
    )
    if done.returncode:
        raise RejectedError(done.stderr.strip() or f"{program} ended with code {done.returncode}")
    return done.stdout


def main() -> str | None:
    if not is_installed():
        return f"This needs Coq and Coquelicot. On Debian: apt-get install {PACKAGES}"
    modules = sources()
    if modules["Statements"] != statements.source():
        return f"Statements.v is stale. Run: {statements.COMMAND}"
    try:
        names = recheck(modules)
    except RejectedError as error:
        return str(error)
    steps = len(statements.listed())
    print(f"Coq has rechecked {steps} steps and {len(names) - steps} rules of the kernel.")
    return None


if __name__ == "__main__":
    sys.exit(main())
