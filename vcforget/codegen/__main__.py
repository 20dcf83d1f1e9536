"""Checks each formula's steps and rewrites the generated modules."""

from pathlib import Path

from vcforget.codegen.modules import sources
from vcforget.files import write_atomically

if __name__ == "__main__":
    for name, text in sources().items():
        write_atomically(Path(__file__).parents[1] / "formulas" / name, text)
        print(f"wrote vcforget/formulas/{name}")
