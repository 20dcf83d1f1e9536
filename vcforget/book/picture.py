"""A figure as a notebook shows it: a still picture, with sliders where a kernel is running."""

import base64
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib
from matplotlib.figure import Figure

from vcforget.errors import InputError
from vcforget.files import write_atomically

P = ParamSpec("P")
# Lines differ in their dashes too, so that nothing depends on colour.
OURS: dict[str, Any] = {"color": "#0072B2", "linestyle": "-", "linewidth": 2}
PRINTED: dict[str, Any] = {"color": "#D55E00", "linestyle": "--", "linewidth": 2}
TRUTH: dict[str, Any] = {"color": "black", "linestyle": "-", "linewidth": 1}
OTHER: dict[str, Any] = {"color": "#555555", "linestyle": ":", "linewidth": 2}
_STYLE: Any = {
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "vcforget",  # or its ids would be random
}
_KINDS = ("png", "pdf", "svg", "eps", "ps", "jpg", "jpeg", "tif", "tiff", "webp")
NEEDS_KERNEL = "vcforget_sliders"  # marks the outputs that are of no use in a stored notebook
# Hides the next output unless it has a slider. Jupyter would put "model not found" there.
_HIDE_IF_DEAD = (
    '<span class="vcforget-sliders"></span><style>.jp-OutputArea-child:has(.vcforget-sliders)'
    " + .jp-OutputArea-child:not(:has(.widget-slider)) {display: none}</style>"
)
_HIDE_STILL = (
    "<style>.jp-OutputArea-child:has(.vcforget-redrawn) + .jp-OutputArea-child"
    " {display: none}</style>"
)
Drawing = Callable[[], tuple[Figure, str]]


def rendered(draw: Drawing, kind: str) -> tuple[bytes, str]:
    """The figure as a file of this kind, and its caption."""
    with matplotlib.rc_context(_STYLE):
        figure, caption = draw()
        metadata: Any = {
            "png": {"Software": None, "Description": caption},
            "svg": {"Creator": None, "Date": None, "Format": None, "Type": None},
        }
        figure.savefig(file := io.BytesIO(), format=kind, dpi=90, metadata=metadata.get(kind))
    return file.getvalue(), caption


@dataclass(frozen=True, repr=False)
class Picture:
    png: bytes
    caption: str
    draw: Drawing
    redraw: Callable[..., "Picture"] | None = None
    sliders: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)

    def save(self, path: str | Path) -> None:
        """In the format that the suffix names, such as .pdf or .svg, and without one as a PNG."""
        kind = Path(path).suffix[1:].lower() or "png"
        if kind not in _KINDS:
            raise InputError(f"a picture cannot be saved as .{kind}: use .{', .'.join(_KINDS)}")
        write_atomically(Path(path), self.png if kind == "png" else rendered(self.draw, kind)[0])

    def widget(self) -> Any:
        """The picture under a slider for each of its settings."""
        import ipywidgets

        image = ipywidgets.Image(
            value=self.png, format="png", layout={"max_width": "100%", "object_fit": "contain"}
        )
        controls = {
            name: ipywidgets.SelectionSlider(
                options=[(f"{x:g}", x) for x in sorted({*values, self.settings[name]})],
                value=self.settings[name],
                description=name,
                continuous_update=False,
            )
            for name, values in self.sliders.items()
        }

        def update(_: object) -> None:
            assert self.redraw is not None
            chosen = {name: control.value for name, control in controls.items()}
            image.value = self.redraw(**{**self.settings, **chosen}).png
            image.layout.display = None
            image.add_class("vcforget-redrawn")

        for control in controls.values():
            control.observe(update, "value")
        return ipywidgets.VBox([*controls.values(), image], layout={"align_items": "flex-start"})

    def _ipython_display_(self) -> None:
        """The sliders die with their kernel, so a still picture follows them until they move.

        They redraw a widget, since a page that is reloaded loses the way to any other output.
        """
        import IPython
        import ipywidgets

        ipython: Any = IPython
        if not self.sliders or not hasattr(ipython.get_ipython(), "kernel"):
            raise NotImplementedError  # on which IPython shows the picture alone
        live = self.widget()
        live.children[-1].layout.display = "none"
        live.children += (ipywidgets.HTML(_HIDE_STILL, layout={"display": "none"}),)
        for bundle in (
            {"text/html": _HIDE_IF_DEAD, "text/plain": ""},
            {**live._repr_mimebundle_(), "text/plain": "Run this cell to get sliders."},
        ):
            ipython.display.display(bundle, raw=True, metadata={NEEDS_KERNEL: True})
        ipython.display.display(self._repr_mimebundle_(), raw=True)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {"text/plain": self.caption, "image/png": base64.b64encode(self.png).decode()}

    def __repr__(self) -> str:
        return self.caption


def picture(
    **sliders: Sequence[Any],
) -> Callable[[Callable[P, tuple[Figure, str]]], Callable[P, Picture]]:
    """Turns a function that draws a figure and describes it into one that gives a Picture."""

    def decorate(draw: Callable[P, tuple[Figure, str]]) -> Callable[P, Picture]:
        @wraps(draw)
        def drawn(*args: P.args, **kwargs: P.kwargs) -> Picture:
            drawing = partial(draw, *args, **kwargs)
            settings = {**(draw.__kwdefaults__ or {}), **kwargs}
            return Picture(*rendered(drawing, "png"), drawing, drawn, sliders, settings)

        return drawn

    return decorate


def panels(count: int, height: float = 3.7) -> tuple[Figure, Any]:
    figure = Figure(figsize=(9.6 if count > 1 else 7.5, height), layout="constrained")
    return figure, figure.subplots(1, count)
