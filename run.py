"""Sets up .venv, then runs the tests (`test`) or a vcforget command (such as `verify`)."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"test": "[test]", "notebooks": "[all]", "choose": "[streams]"}
ON_ALL_CORES = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadgroup"]  # a later -n0 undoes it


def create() -> None:
    try:
        venv.create(HOME, with_pip=True)
    except (subprocess.CalledProcessError, SystemExit):  # Debian ships Python without ensurepip
        venv.create(HOME, with_pip=False)


def install(extra: str) -> int:
    recipe = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{extra}".encode()
    stamp = HOME / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return 0
    print(f"Installing vcforget{extra} into {HOME}", file=sys.stderr)
    if not PYTHON.exists():
        create()
    own_pip = (
        subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0
    )
    pip = (
        [str(PYTHON), "-m", "pip"]
        if own_pip
        else [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    )
    quietly = ["--quiet", "--disable-pip-version-check"]
    code = subprocess.call(
        [*pip, "install", *quietly, "-e", f".{extra}"], cwd=ROOT, stdout=sys.stderr
    )
    if code == 0:
        stamp.touch()
    return code


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (nothing has checked it yet)
        sys.exit(f"vcforget needs Python 3.11 or later, and this is {sys.version.split()[0]}")
    command = arguments[0] if arguments else ""
    if code := install(EXTRAS.get(command, "")):
        return code
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *ON_ALL_CORES, *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "vcforget", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
