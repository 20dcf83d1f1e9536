"""The pictures of the book. Each takes its settings by keyword."""

import itertools
import math
from statistics import NormalDist
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import vcforget
from vcforget.book import numbers
from vcforget.book.picture import OTHER, OURS, PRINTED, TRUTH, panels, picture
from vcforget.book.proof_map import proof_map
from vcforget.formulas import printed, repaired

__all__ = [
    "choice",
    "distribution",
    "drift",
    "growth",
    "proof_map",
    "symmetrization",
    "tail",
    "weights",
    "widths",
]
_RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
_RISKS = (0.05, 0.1, 0.2, 0.3, 0.5)
_RATE_LABEL = "α (larger forgets faster)"


@picture(alpha=_RATES)
def weights(*, alpha: float = 0.1) -> tuple[Figure, str]:
    figure, (left, right) = panels(2)
    size = repaired.effective_sample_size(alpha=alpha)
    lags = np.arange(min(int(2.5 * size) + 2, 5000))
    left.bar(
        lags,
        alpha * (1 - alpha) ** lags,
        width=1 if size > 40 else 0.8,
        color="#BBBBBB",
        label="weights α(1 − α)ⁱ",
    )
    window = f"{size:.3g} equal weights: the same variance"
    left.plot([-0.5, size - 0.5, size - 0.5], [1 / size, 1 / size, 0], **OURS, label=window)
    left.set(
        xlabel="age i of the sample",
        ylabel="weight",
        title=f"The weights at α = {alpha:g}",
        ylim=(0, 1.3 * alpha),
    )
    left.legend(loc="upper right")
    rates = np.geomspace(1e-3, 0.9, 100)
    right.loglog(
        rates, repaired.effective_sample_size(alpha=rates), **OURS, label="effective size (2 − α)/α"
    )
    right.loglog(rates, 1 / rates, **OTHER, label="the normaliser A = 1/α")
    right.plot(alpha, size, "ko")
    right.set(xlabel=_RATE_LABEL, ylabel="samples", title="The effective sample size")
    right.legend()
    return figure, f"Exponential weights at α = {alpha:g} are worth {size:.3g} equal ones."


@picture(alpha=_RATES, risk=_RISKS)
def distribution(*, alpha: float = 0.05, risk: float = 0.3) -> tuple[Figure, str]:
    figure, axes = panels(1)
    values, chances = numbers.distribution(alpha, risk)
    axes.hist(
        values, bins=128, weights=chances, density=True, color="#BBBBBB", label="exact distribution"
    )
    grid, spread = np.linspace(0, 1, 400), math.sqrt(risk * (1 - risk))
    derived = spread * math.sqrt(repaired.variance_factor(alpha=alpha))
    for deviation, style, label in (
        (derived, OURS, "derived: variance R(1 − R)·V"),
        (spread, PRINTED, "as printed: variance R(1 − R)"),
    ):
        axes.plot(grid, [*map(NormalDist(risk, deviation).pdf, grid)], **style, label=label)
    axes.set(
        xlabel="weighted risk $R_{emp}$", ylabel="density", title=f"α = {alpha:g} and R = {risk:g}"
    )
    axes.legend(loc="upper right")
    return (
        figure,
        "The exact distribution of R_emp follows the derived normal, not the printed one.",
    )


@picture()
def symmetrization() -> tuple[Figure, str]:
    figure, (left, right) = panels(2)
    x = np.linspace(0, 1.6, 100)

    def beyond(deviations: Any) -> list[float]:
        return [2 * NormalDist().cdf(-each) for each in deviations]

    left.semilogy(x, beyond(2 * x), **OURS, label="one experiment beyond κ,\nand two beyond √2·κ")
    left.semilogy(x, beyond(x), **PRINTED, label="two beyond κ/√2, as printed")
    left.set(
        xlabel="κ in units of √V",
        ylabel="probability as α → 0",
        title="The two sides of (11) at R = 1/2",
    )
    left.legend(loc="lower left")
    chance = np.random.default_rng(3)
    for lag, ghosts in enumerate((9, 7, 5, 4, 3, 2, 1)):
        right.plot(
            range(ghosts + 1),
            [lag] * (ghosts + 1),
            "o",
            color="#555555",
            markerfacecolor="white",
            markersize=11,
            label=None if lag else "ghost sample",
        )
        right.plot(
            chance.integers(ghosts + 1),
            lag,
            "s",
            color=OURS["color"],
            markersize=12,
            label=None if lag else "real sample",
        )
    right.set(
        xticks=[],
        xlabel="entries of a row, all from one distribution",
        ylabel="age i",
        ylim=(6.7, -0.7),
        title="Hiding each sample in its row",
    )
    right.legend(loc="lower right")
    return (
        figure,
        "Left, the two sides of (11) differ. Right, each real sample hidden among its ghosts.",
    )


@picture(h=(1, 2, 3, 4, 5))
def growth(*, h: int = 2) -> tuple[Figure, str]:
    figure, (left, right) = panels(2)
    for row, pattern in enumerate(itertools.product((0, 1), repeat=3)):
        inside = np.flatnonzero(pattern)
        if len(inside) and len(inside) < np.ptp(inside) + 1:
            left.text(2.4, row, "no interval does this", va="center", color=PRINTED["color"])
        elif len(inside):
            left.plot(
                [inside[0] - 0.25, inside[-1] + 0.25],
                [row, row],
                color="#BBBBBB",
                linewidth=16,
                solid_capstyle="butt",
            )
        left.scatter(
            range(3),
            [row] * 3,
            s=70,
            c=["black" if x else "white" for x in pattern],
            edgecolors="black",
            zorder=3,
        )
    left.set(
        xlim=(-0.5, 4.6), ylim=(7.6, -0.6), title="Intervals give 7 of the 8 patterns on 3 points"
    )
    left.set_axis_off()
    points = np.arange(1, 21)
    right.semilogy(points, 2.0**points, **OTHER, label="every pattern, 2ⁿ")
    right.semilogy(points, 1.5 * points**h / math.factorial(h), **PRINTED, label="1.5·nʰ/h!")
    sums = [sum(math.comb(n, j) for j in range(h + 1)) for n in points]
    right.semilogy(points, sums, **OURS, marker="o", markersize=4, label="Sauer's sum S(n, h)")
    right.set(
        xlabel="points n",
        ylabel="patterns",
        xticks=[1, 5, 10, 15, 20],
        ylim=(0.8, 5 * sums[-1]),
        title=f"The growth function at h = {h}",
    )
    right.legend(loc="lower right")
    return (
        figure,
        "Intervals cannot shatter three points, and past h points the count is polynomial.",
    )


@picture(alpha=_RATES, risk=_RISKS)
def tail(*, alpha: float = 0.05, risk: float = 0.5) -> tuple[Figure, str]:
    figure, axes = panels(1)
    (values, chances), variance = (
        numbers.distribution(alpha, risk),
        repaired.variance_factor(alpha=alpha),
    )
    kappa = np.linspace(0, 2.2 * math.sqrt(variance), 200)
    exact = np.array([chances[abs(values - risk) > each].sum() for each in kappa])
    claimed = np.exp(-4 * kappa**2 / variance)
    axes.semilogy(
        kappa, 2 * np.exp(-2 * kappa**2 / variance), **OURS, label="proved: 2·exp(−2κ²/V)"
    )
    axes.semilogy(kappa, np.where(exact > 0, exact, np.nan), **TRUTH, label="exact probability")
    axes.semilogy(kappa, claimed, **PRINTED, label="(16) as printed: exp(−4κ²/V)")
    axes.fill_between(
        kappa,
        claimed,
        exact,
        where=exact > claimed,
        facecolor="none",
        edgecolor="#999999",
        hatch="///",
        linewidth=0,
        label="where (16) fails",
    )
    axes.set(
        xlabel="deviation κ",
        ylabel="Pr[|$R_{emp}$ − R| > κ]",
        ylim=(1e-7, 3),
        title=f"α = {alpha:g} and R = {risk:g}",
    )
    axes.legend(loc="lower left")
    return figure, "The exact tail against the printed bound (16) and the proved one."


@picture(h=(1, 3, 10, 30, 100), alpha=(1e-6, 1e-5, 1e-4, 1e-3, 1e-2))
def widths(*, h: int = 10, alpha: float = 1e-3) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=4.3)
    by_rate = [(h, rate) for rate in np.geomspace(1e-7, 0.03, 36)]
    by_dimension = [(int(each), alpha) for each in np.unique(np.geomspace(1, 3000, 30).round())]
    for axes, settings, place in ((left, by_rate, 1), (right, by_dimension, 0)):
        dimensions, rates = map(np.array, zip(*settings, strict=True))
        along, unit = (
            (dimensions, rates)[place],
            np.sqrt(dimensions * repaired.variance_factor(alpha=rates)),
        )
        ours = vcforget.width(h=dimensions, alpha=rates)
        slow = rates <= 1 / dimensions  # where Theorem N holds
        within = {"h": dimensions[slow], "alpha": rates[slow]}
        axes.fill_between(
            along[slow],
            repaired.least_width(**within) / unit[slow],
            repaired.log_free_width(**within, delta=0.05) / unit[slow],
            color="#E8E8E8",
            label="from Theorem N up to Theorem C",
        )
        axes.semilogx(
            along,
            np.where(ours < 1, ours, np.nan) / unit,
            **OURS,
            label="ours, where it is under 1",
        )
        axes.semilogx(
            along,
            printed.theorem1_width(h=dimensions, alpha=rates, delta=0.05) / unit,
            **PRINTED,
            label="(7) as printed",
        )
        axes.semilogx(
            along,
            [numbers.lower_bound(*each) for each in settings] / unit,
            **TRUTH,
            label="certified lower bound",
        )
        for index in [k for k, rate in enumerate(rates) if rate >= 7e-4][:: 4 if place else 6]:
            needed = np.quantile(numbers.suprema(dimensions[index], rates[index], runs=200), 0.95)
            axes.plot(
                along[index],
                needed / unit[index],
                "ko",
                markerfacecolor="white",
                label="needed by one class, in simulation",
            )
        axes.set(ylim=(0, 3.5), ylabel="width ÷ √(hV)")
    left.set(xlabel=_RATE_LABEL, title=f"At h = {h}")
    right.set(xlabel="VC dimension h", title=f"At α = {alpha:g}")
    handles, labels = left.get_legend_handles_labels()
    figure.legend(handles[:5], labels[:5], loc="outside lower center", ncols=2)
    return (
        figure,
        "At δ = 0.05: our width, the printed one, a certified lower bound and simulated quantiles, "
        "on the band between Theorems N and C.",
    )


@picture(h=(1, 3, 10, 30, 100), drift=(1e-8, 1e-7, 1e-6, 1e-5, 1e-4))
def drift(*, h: int = 3, drift: float = 1e-6) -> tuple[Figure, str]:
    figure, axes = panels(1)
    best = repaired.best_alpha(capacity=repaired.log_free_capacity(h=h, delta=0.05), drift=drift)
    rates = np.sort([*np.geomspace(1e-7, 0.1, 200), best])
    noise, lag = repaired.log_free_width(h=h, alpha=rates, delta=0.05), drift * (1 - rates) / rates
    axes.loglog(rates, noise + lag, **OURS, label="the sum of these two:")
    axes.loglog(rates, noise, **OTHER, label="too few samples: Theorem C")
    axes.loglog(rates, lag, **{**TRUTH, "linestyle": "-."}, label="stale samples: Δ(1 − α)/α")
    axes.plot(best, min(noise + lag), "ko", label=f"the best α, {best:.2g}")
    axes.set(
        xlabel=_RATE_LABEL,
        ylabel="width for the current risk",
        ylim=(1e-3, 2),
        title=f"h = {h}, Δ = {drift:g} and δ = 0.05",
    )
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure, f"Forgetting faster costs samples and saves lag. The best α is {best:.2g}."


@picture()
def choice(rows: Any, labels: Any) -> tuple[Figure, str]:
    """What `vcforget choose --plot` draws, for features and two labels with the oldest first."""
    from vcforget.streams import choosing, plotting  # here, since they need pandas and SciPy

    signs = np.where(np.asarray(labels) == np.asarray(labels)[0], 1.0, -1.0)
    found = choosing.run(np.asarray(rows, dtype=float), signs)
    default, as_printed = (found.selector.error(method) for method in ("leader", "printed"))
    caption = f"The default errs on {default:.1%} of rows, and equation 9 on {as_printed:.1%}."
    return plotting.figure(found), caption
