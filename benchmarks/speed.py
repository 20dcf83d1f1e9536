"""The speed of the formulas and bounds, beside a peer in the same run."""

import timeit
from functools import partial

import numpy as np
import sympy

import vcforget
from vcforget.derivations.paper.printed import WIDTH_7
from vcforget.derivations.symbols import alpha, delta, h
from vcforget.formulas import printed
from vcforget.syntax.sympy_bridge import Bridge


def compare(name, ours, peer, peer_name, calls):
    """The best of nine rounds, taken in turn so that both meet the same load."""
    rounds = [[timeit.timeit(f, number=calls) / calls for f in (ours, peer)] for _ in range(9)]
    own, other = np.min(rounds, axis=0)
    print(f"{name:34}{own * 1e6:10.1f} µs, {own / other:6.2f} times as long as {peer_name}")


def main():
    bridge, chance = Bridge(), np.random.default_rng(0)
    plain = sympy.lambdify(
        [*map(bridge.to_sympy, (h, alpha, delta))], bridge.to_sympy(WIDTH_7), "numpy"
    )

    def points(size):
        rates, deltas = 10 ** chance.uniform(-6, -1, size), 10 ** chance.uniform(-4, -1, size)
        return {"h": chance.integers(1, 1000, size), "alpha": rates, "delta": deltas}

    one = {"h": 10, "alpha": 0.001, "delta": 0.05}
    for name, function, given, calls in (
        ("(7), 1e6 points", printed.theorem1_width, points(10**6), 3),
        ("(7), one point", printed.theorem1_width, one, 10_000),
        ("width, one point", vcforget.width, one, 200),
        ("width, one point at α = 1e-30", vcforget.width, {**one, "alpha": 1e-30}, 200),
        ("risk_bound, one point", lambda **x: vcforget.risk_bound(r_emp=0.1, **x), one, 200),
        ("width, 1e4 points", vcforget.width, points(10**4), 5),
    ):
        ours, peer = partial(function, **given), partial(plain, *given.values())
        compare(name, ours, peer, "plain lambdify of (7)", calls)
    weights = chance.random(10**6)
    ours, peer = partial(vcforget.width, h=10, weights=weights), partial(np.sort, weights)
    compare("width, 1e6 weights", ours, peer, "sorting them", 1)


if __name__ == "__main__":
    main()
