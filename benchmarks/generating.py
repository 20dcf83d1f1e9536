"""The error of `generate` and of plain `lambdify` on files of expressions, and its time."""

import argparse
import json
import statistics
import time
from pathlib import Path

import vcforget

TARGET = 8  # ulps


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--only", nargs="+", help="names of cases, whose code is then shown")
    arguments = parser.parse_args()
    vcforget.generate("x")  # loads the prover
    for file in arguments.files:
        errors, plain, times = [], [], []
        for case in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            if arguments.only and case["name"] not in arguments.only:
                continue
            start = time.process_time()
            f = vcforget.generate(case["expr"], case["given"], case["integers"])
            times.append(time.process_time() - start)
            found = f.accuracy(**case["box"], points=2000)
            errors.append(found.worst_ulp)
            plain.append(found.plain_worst_ulp)
            print(
                f"{case['name']:26}{found.worst_ulp:9.3g} ulp, plain lambdify "
                f"{found.plain_worst_ulp:9.3g}, {found.slow_share:6.1%} slow, {times[-1]:4.1f} s",
                flush=True,
            )
            if arguments.only:
                print(f.code, found, sep="\n")
        if errors:
            print(
                f"{file.name}: {sum(error <= TARGET for error in errors)} of {len(errors)} within "
                f"{TARGET} ulp, at worst {max(errors):.2g}; plain at best {min(plain):.2g}; "
                f"median {statistics.median(times):.1f} s, longest {max(times):.1f} s"
            )


if __name__ == "__main__":
    main()
