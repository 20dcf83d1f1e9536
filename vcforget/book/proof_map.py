"""The map of what rests on what. Its arrows and verdicts are read off the proofs."""

from collections.abc import Callable, Mapping
from functools import cache
from graphlib import TopologicalSorter
from statistics import fmean
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from vcforget.book.picture import picture, rendered
from vcforget.derivations.chain import STEPS
from vcforget.proofs import findings
from vcforget.proofs.steps import Step

# The steps worth a box, with a short name for each.
PANELS = {
    "The paper's route: sound algebra from false premises": {
        "paper.eq11": "(11) a second experiment",
        "paper.eq13": "(13) the cutoff",
        "paper.eq14": "(14) the union over W",
        "paper.eq15": "(15) the count",
        "paper.eq16": "(16) the tail",
        "paper.eq17_follows": "(17) from (14) to (16)",
        "paper.kappa": "κ solved from (17)",
        "paper.factorial_step": "the factorial step",
        "paper.theorem1_follows": "Theorem 1 from (17)",
        "paper.eq18": "(18) the relative tail",
        "paper.inversion": "its inversion",
        "paper.theorem2_follows": "Theorem 2 for one w",
    },
    "Why no other route can reach (17) or the printed theorems": {
        "cited.berry_esseen": "Berry–Esseen",
        "cited.lehmann": "Lehmann",
        "repaired.variance": "the variance",
        "normal.family": "a lucky member",
        "paper.eq17": "(17)",
        "paper.theorem1": "Theorem 1",
        "paper.theorem2": "Theorem 2",
    },
    "The repaired route": {
        "cited.sauer_shelah": "Sauer–Shelah",
        "cited.growth_function": "the growth function",
        "repaired.ghost_samples": "ghost samples",
        "hoeffding.two_points": "Hoeffding's lemma",
        "cited.haussler": "Haussler's packing bound",
        "exponential.theorem_b": "Theorem B",
        "exponential.theorem_a": "Theorem A",
        "exponential.theorem_c": "Theorem C",
        "repaired.drift": "the drift bound",
    },
    "Chernoff's bound for a whole class": {
        "cited.sauer_shelah": "Sauer–Shelah",
        "cited.growth_function": "the growth function",
        "probability.one_entry": "redrawing one row",
        "hoeffding.two_points": "Hoeffding's lemma",
        "count.vc": "the mean count",
        "tilted.union": "the union over patterns",
        "tilted.product": "Chernoff's product",
        "repaired.lemma_i_hoeffding": "Lemma I",
        "repaired.theorem_d": "Theorem D",
        "repaired.width_d": "the width of Theorem D",
    },
}
_LOOKS = {  # a word, a fill and an outline, so that the map can be read without colour
    "proved": ("✓ proved", "#D5F0E3", "solid"),
    "refuted": ("✗ FALSE", "#F8CFC0", "solid"),
    "conditional": ("not established", "#FFF3C4", "dashed"),
    "cited": ("§ cited", "#DCE9F7", "dotted"),
}


@cache
def _beneath(step: Step) -> frozenset[Step]:
    direct = step.outcome.rests_on
    return frozenset(direct).union(*map(_beneath, direct))


def arrows(names: Mapping[str, str]) -> dict[str, list[str]]:
    """For each step, those among `names` that it rests on, but not through another of them."""
    below = {a: [b for b in names if STEPS[b] in _beneath(STEPS[a])] for a in names}
    return {a: [b for b in bs if not any(b in below[c] for c in bs)] for a, bs in below.items()}


def _places(premises: Mapping[str, list[str]]) -> dict[str, tuple[int, float]]:
    """Columns by depth, and each box level with its premises where there is room."""
    column: dict[str, int] = {}
    for name in TopologicalSorter(premises).static_order():
        column[name] = 1 + max((column[p] for p in premises[name]), default=-1)
    row = {name: float(place) for place, name in enumerate(premises)}
    for depth in range(max(column.values()) + 1):
        names = [name for name in premises if column[name] == depth]
        wanted = {
            name: fmean([row[p] for p in premises[name]]) if depth else names.index(name)
            for name in names
        }
        free = 0.0
        for name in sorted(names, key=wanted.__getitem__):
            row[name] = max(wanted[name], free)
            free = row[name] + 1
        lowered = fmean(row[name] - wanted[name] for name in names)
        row |= {name: row[name] - lowered for name in names}
    return {name: (column[name], row[name]) for name in premises}


def _draw(axes: Any, names: Mapping[str, str], link: Callable[[str], str] | None) -> None:
    premises = arrows(names)
    places = _places(premises)
    for name, (x, y) in places.items():
        standing = findings.standing(STEPS[name])
        word, fill, outline = _LOOKS.get(standing, (standing, "white", "dashed"))
        edge: dict[str, Any] = {
            "linestyle": outline,
            "linewidth": 2.5 if standing == "refuted" else 1,
        }
        box = FancyBboxPatch(
            (x - 0.33, y - 0.36), 0.66, 0.72, "round,pad=0.02", facecolor=fill, zorder=2, **edge
        )
        for part in (
            axes.add_patch(box),
            axes.text(x, y - 0.14, names[name], ha="center", va="center", fontsize=10),
            axes.text(x, y + 0.21, word, ha="center", va="center", fontsize=9, fontweight="bold"),
        ):
            part.set_url(link and link(name))
        for premise in premises[name]:
            tainted = findings.standing(STEPS[premise]) in ("refuted", "conditional")
            look = (
                {"color": "#D55E00", "linewidth": 2.2}
                if tainted
                else {"color": "#555555", "linewidth": 1}
            )
            start = (places[premise][0] + 0.35, places[premise][1])
            axes.annotate(
                "", (x - 0.35, y), start, arrowprops={"arrowstyle": "-|>", **look}, zorder=1
            )
    axes.set(xlim=(-0.4, 2.4), ylim=(max(y for _, y in places.values()) + 0.5, -0.5))
    axes.set_axis_off()


def description() -> str:
    lines = ["The proof map."]
    for names in PANELS.values():
        for name, premises in arrows(names).items():
            resting = f", resting on {', '.join(premises)}" if premises else ""
            lines.append(f"{name} is {findings.standing(STEPS[name])}{resting}.")
    return "\n".join(lines)


def _figure(link: Callable[[str], str] | None = None) -> Figure:
    heights = [1 + max(y for _, y in _places(arrows(names)).values()) for names in PANELS.values()]
    figure = Figure(figsize=(8.6, 0.62 * sum(heights) + 1), layout="constrained")
    for axes, (title, names) in zip(
        figure.subplots(len(PANELS), height_ratios=heights), PANELS.items(), strict=True
    ):
        _draw(axes, names, link)
        axes.set_title(title, loc="left", fontweight="bold", fontsize=11)
    return figure


@picture()
def proof_map() -> tuple[Figure, str]:
    return _figure(), description()


def as_svg(link: Callable[[str], str]) -> str:
    """The map as an `<svg>` element, in which the box of each step leads to `link(its id)`."""
    svg = rendered(lambda: (_figure(link), description()), "svg")[0].decode()
    return svg[svg.index("<svg") :].replace(' target="_blank"', "")
