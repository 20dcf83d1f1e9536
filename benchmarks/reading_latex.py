"""The time to read a paper of 200 marked displays, beside the same links typed as our text."""

import json
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from vcforget.papers import read_paper
from vcforget.syntax.reading import read

CASES = Path(__file__).resolve().parents[1] / "tests" / "data" / "latex.jsonl"
DISPLAYS = 200
PROSE = "A paragraph of \\emph{words} with a formula $x_i \\le 1$ in it. " * 8


def section(case):
    lines = [r"\begin{proof}", case["preamble"], PROSE]
    lines += [f"% vcforget: integers ${name}$" for name in case["integers"]]
    lines += [f"% vcforget: given ${hypothesis}$" for hypothesis in case["given"]]
    return "\n".join([*lines, "% vcforget: check", case["display"], r"\end{proof}", ""])


def main():
    cases = [*islice(cycle(map(json.loads, CASES.read_text("utf-8").splitlines())), DISPLAYS)]
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "paper.tex").write_text("\n".join(map(section, cases)), "utf-8")
        size, start = file.stat().st_size, time.process_time()
        statements = [link.statement for link in read_paper(file).links]
    middle = time.process_time()
    for case in cases:
        for link in case["links"]:
            read(link["text"], case["given_text"], case["integers_text"])
    ours, peer = middle - start, time.process_time() - middle
    print(f"{DISPLAYS} displays, {len(statements)} links, {size / 1000:.0f} kB")
    print(
        f"{ours:.2f} s of processor time, which is {ours / peer:.1f} times the text's {peer:.2f} s"
    )


if __name__ == "__main__":
    main()
