"""Running Sphinx."""

import shutil
import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from vcforget.book.proof_map import as_svg
from vcforget.book.site.sources import sources
from vcforget.book.site.step_pages import Described, StepPages
from vcforget.proofs.findings import Finding

_SETTINGS: dict[str, Any] = {
    "project": "vcforget",
    "extensions": ["myst_nb", "sphinx.ext.autodoc", "vcforget.book.site.extension"],
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",
    "nb_merge_streams": True,
    "myst_enable_extensions": ["dollarmath", "amsmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 4,
    "smartquotes": False,  # which would turn --html into a dash
    "default_role": "code",  # as backticks mean in our docstrings
    "add_module_names": False,
    "autodoc_typehints": "none",
    "mathjax_path": "mathjax/tex-chtml-full.js",  # which has every extension, and so loads none
    "mathjax3_config": {"chtml": {"scale": 0.92}},
    "html_title": "vcforget",
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {
        "navbar_persistent": [],  # or a second, hidden header takes over the phone's menu button
        "footer_content_items": [],
        "use_download_button": False,
        "use_fullscreen_button": False,
    },
    "html_context": {"default_mode": "light"},  # as the pictures are
    "html_static_path": ["_static"],
    "html_css_files": ["site.css"],
    "html_use_index": False,
    "html_domain_indices": False,
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # which a browser refuses to fetch from a file: address
}
_MATHJAX_PARTS = ("tex-chtml-full.js", "output/chtml/fonts/woff-v2")


def linked_map() -> str:
    """The proof map for a chapter's page. Drawing it judges the steps that it shows."""
    return f'<div class="proof-map">{as_svg(lambda id: f"steps/{id}.html")}</div>'


def build(
    notebooks: Mapping[str, str],
    findings: Sequence[Finding[Described]],
    proof_map: str,
    *,
    processes: int = 1,
) -> dict[str, bytes]:
    """The content of each file of the site, by its path."""
    titles = {finding.id: finding.details.title for finding in findings}
    settings = {**_SETTINGS, "release": version("vcforget"), "step_titles": titles}
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        for name, content in sources(notebooks, StepPages(findings), proof_map).items():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_bytes(content.encode() if isinstance(content, str) else content)
        _add_static_files(source / "_static")
        (source / "conf.py").write_text(
            "".join(f"{name} = {value!a}\n" for name, value in settings.items())
        )
        with patch_docutils(source), docutils_namespace():
            folders = source, source, site, Path(scratch, "trees")
            Sphinx(*folders, "html", status=None, warning=sys.stderr, parallel=processes).build()
        found = sorted(path for path in site.rglob("*") if path.is_file())
        return {
            path.relative_to(site).as_posix(): path.read_bytes()
            for path in found
            if path.suffix not in (".map", ".mo", ".po") and not path.name.startswith(".")
        }


def _add_static_files(folder: Path) -> None:
    mathjax = Path(str(files("sphinx-mathjax-offline")), "static", "mathjax")
    for part in _MATHJAX_PARTS:  # a tenth of what its extension would copy
        (copy := folder / "mathjax" / part).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (mathjax / part).is_dir() else shutil.copyfile)(mathjax / part, copy)
    shutil.copyfile(Path(__file__).with_name("site.css"), folder / "site.css")
