"""Test-then-train error of each way of choosing the rate, on synthetic streams and on files."""

import argparse
from pathlib import Path

from synthetic import KINDS, stream

from vcforget.streams import ForgettingClassifier, choosing, tables


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", nargs=2, metavar=("PATH", "LABEL"), action="append", default=[])
    streams = {kind: stream(kind) for kind in KINDS}
    for path, label in parser.parse_args().file:
        table = tables.read(Path(path), label)
        streams[Path(path).name] = table.rows, table.labels
    print(
        "| Stream | Best fixed rate | Default | Mixture | Its margin | Its vote "
        "| Equation 9, printed | Equation 9, valid | α = 0 | Recent error | Its bound |"
    )
    for name, (rows, labels) in streams.items():
        found = choosing.run(rows, labels)
        selector, recent = found.selector, found.recent("leader")
        fixed = [row["prequential_error"] for row in selector.table()]
        votes = ForgettingClassifier(method="hedge").predict_then_fit(rows, labels)
        errors = [
            *(min(fixed), selector.error("leader"), selector.error("hedge")),
            *(selector.hedge.regret_bound, (votes != labels)[1:].mean()),
            *(selector.error("printed"), selector.error("valid"), fixed[-1]),
            *(recent.value, recent.upper_bound()),
        ]
        print(f"| {name} | {' | '.join(f'{100 * error:.1f}' for error in errors)} |")


if __name__ == "__main__":
    main()
