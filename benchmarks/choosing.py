"""Test-then-train error of each way of choosing the rate, on synthetic streams and on files."""

import argparse
from pathlib import Path

from synthetic import KINDS, stream

from vcforget.streams import choosing, tables


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", nargs=2, metavar=("PATH", "LABEL"), action="append", default=[])
    streams = {kind: stream(kind) for kind in KINDS}
    for path, label in parser.parse_args().file:
        table = tables.read(Path(path), label)
        streams[Path(path).name] = table.rows, table.labels
    print(
        "| Stream | Best fixed rate | Default | Equation 9, printed | Equation 9, valid | α = 0 |"
    )
    for name, (rows, labels) in streams.items():
        selector = choosing.run(rows, labels).selector
        fixed = [row["prequential_error"] for row in selector.table()]
        errors = [min(fixed), *map(selector.error, selector.methods), fixed[-1]]
        print(f"| {name} | {' | '.join(f'{100 * error:.1f}' for error in errors)} |")


if __name__ == "__main__":
    main()
