"""The time of generated functions beside plain `lambdify`, and the cost of a slow point."""

import time
import timeit
from functools import partial

import numpy as np
import sympy

import vcforget
from vcforget.formulas import printed

SIZE = 10**6
CASES = [  # an expression, its `given`, and the range of each variable
    ("1 - (1 - a)**n", ["0 < a < 1", "n >= 1"], {"a": (1e-6, 0.1), "n": (1, 1000)}),
    ("log(1 + exp(x)) - x*y", ["0 <= y <= 1"], {"x": (-5, 5), "y": (0, 0.9)}),
    ("exp(x)/(exp(x) + exp(y) + exp(z))", [], dict.fromkeys("xyz", (-10, 10))),
    ("sinh(a*x)/sinh(x)", ["x > 0", "0 < a < 1"], {"a": (0.1, 0.9), "x": (0.1, 50)}),
    ("sqrt(x + 1) - sqrt(x)", ["x >= 0"], {"x": (0, 1e6)}),
    ("exp(x) - 1 - x", [], {"x": (-5, 5)}),
    ("exp(-x**2/2)/sqrt(2*pi)", [], {"x": (-5, 5)}),
    ("x*log(x/y) + (1 - x)*log((1 - x)/(1 - y))", ["0 < x < 1", "0 < y < 1"],
     {"x": (0.1, 0.3), "y": (0.6, 0.9)}),
    ("floor(log10(x))", ["x > 0"], {"x": (1e-3, 1e6)}),
    ("x*y - z/x", ["x > 0"], {"x": (2, 3), "y": (2, 3), "z": (-1, 1)}),
    ("x - y", [], dict.fromkeys("xy", (-1, 1))),
]  # fmt: skip


def report(name, function, box):
    """The best of seven rounds, taken in turn so that both meet the same load."""
    chance = np.random.default_rng(0)
    points = {
        v: (chance.integers if v in "hn" else chance.uniform)(*ends, SIZE)
        for v, ends in box.items()
    }
    plain = sympy.lambdify(sympy.symbols([*box]), vcforget.expression(function), "numpy")
    calls = partial(function, **points), partial(plain, *points.values())
    rounds = [
        [timeit.timeit(f, number=1, timer=time.process_time) for f in calls] for _ in range(7)
    ]
    own, other = np.min(rounds, axis=0)
    print(f"{name:45}{own * 1e3:7.1f} ms, {own / other:5.2f} times as long as lambdify", flush=True)


def main():
    box = {"h": (1, 1000), "alpha": (1e-6, 0.1), "delta": (1e-4, 0.1)}
    report("printed.theorem1_width", printed.theorem1_width, box)
    for text, given, box in CASES:
        report(text, vcforget.generate(text, given, [v for v in box if v == "n"]), box)
    f, near = vcforget.generate("log(x) - 1", ["x > 0"]), np.e + np.linspace(-1e-6, 1e-6, 2000)
    seconds = timeit.timeit(partial(f, x=near), number=1, timer=time.process_time)
    print(f"a point of log(x) - 1 on the slow path: {seconds / len(near) * 1e6:.0f} µs")


if __name__ == "__main__":
    main()
