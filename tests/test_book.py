"""The notebooks, their pictures, and the ways to take them away."""

import base64
import re
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest

import vcforget
from vcforget.book import figures, numbers
from vcforget.book.proof_map import PANELS, arrows, as_svg, description
from vcforget.book.refresh import CHECKOUT, COMMAND, rerun_all
from vcforget.commands.main import main
from vcforget.commands.notebooks import shipped
from vcforget.formulas import printed

NOTEBOOKS = shipped()


def texts(notebook):
    """Each cell's outputs, with only a mark for a picture, whose pixels depend on the fonts."""

    def text(output):
        data = output.get("data", {"stream": output.get("text")})
        return {kind: kind == "image/png" or value for kind, value in data.items()}

    return [[*map(text, cell.get("outputs", []))] for cell in notebook.cells]


@pytest.fixture(scope="module")
def rerun():
    return dict(zip(NOTEBOOKS, rerun_all(NOTEBOOKS.values()), strict=True))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_committed_outputs_are_those_of_a_fresh_kernel(name, rerun):
    committed = texts(nbformat.reads(NOTEBOOKS[name], as_version=4))
    assert committed == texts(rerun[name]), f"{name} is stale: run `{COMMAND}`"
    assert not re.search(r"unknown['\"]|Unknown|Warning|/home/|/tmp/|site-packages", str(committed))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_chapter_has_its_parts_and_its_links_lead_somewhere(name):
    text = NOTEBOOKS[name]
    assert "You will learn" in text
    assert "## Exercise" in text
    assert set(re.findall(r"\]\(([^)]+\.ipynb)\)", text)) <= set(NOTEBOOKS)


def test_the_map_is_read_off_the_proofs():
    paper, _, repaired = map(arrows, PANELS.values())
    assert set(paper["paper.eq17_follows"]) == {"paper.eq14", "paper.eq15", "paper.eq16"}
    assert "paper.eq18" in paper["paper.theorem2_follows"]
    assert "cited.haussler" in repaired["exponential.theorem_c"]
    assert "cited.haussler" not in repaired["exponential.theorem_a"]


def test_the_map_shows_every_false_equation():
    for number in (11, 13, 14, 15, 16, 17, 18):
        assert f"paper.eq{number} is refuted" in description()


def test_each_box_of_the_map_is_a_link():
    svg = as_svg(lambda name: f"steps/{name}.html?a&b")
    links = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}a")
    assert {tuple(link.attrib.values()) for link in links} == {
        (f"steps/{name}.html?a&b",) for names in PANELS.values() for name in names
    }


def test_a_picture_is_saved_as_its_suffix_says(tmp_path):
    picture = figures.weights()
    starts = {"w.pdf": b"%PDF", "w.SVG": b"<?xml", "w.jpg": b"\xff\xd8", "w.png": b"\x89PNG"}
    for name, start in {**starts, "w": b"\x89PNG"}.items():
        picture.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(ValueError, match=r"cannot be saved as \.docx"):
        picture.save(tmp_path / "w.docx")
    assert not (tmp_path / "w.docx").exists()


def test_the_map_in_the_readme_is_fresh():
    assert description().encode() in (CHECKOUT / "docs" / "proof-map.png").read_bytes()


@pytest.mark.parametrize("name", ["weights", "distribution", "growth", "tail", "widths", "drift"])
def test_sliders_redraw_at_both_ends(name):
    picture = getattr(figures, name)()
    *sliders, image = picture.widget().children
    drawn = set()
    for end in (0, -1):
        for slider in sliders:
            slider.value = slider.options[end][1]
        drawn.add(bytes(image.value))
    assert len(drawn) == 2
    assert base64.b64decode(picture._repr_mimebundle_()["image/png"]) == picture.png


def test_the_exact_distribution_has_the_derived_moments():
    values, chances = numbers.distribution(0.1, 0.3)
    assert values @ chances == pytest.approx(0.3, abs=1e-4)
    assert (values - 0.3) ** 2 @ chances == pytest.approx(0.21 * 0.1 / 1.9, rel=1e-3)


def test_the_lower_bound_is_between_the_printed_width_and_ours():
    for h, alpha in ((1, 1e-6), (100, 0.01)):
        as_printed = printed.theorem1_width(h=h, alpha=alpha, delta=0.05)
        assert as_printed < numbers.lower_bound(h, alpha) < vcforget.width(h=h, alpha=alpha)
    rates = np.geomspace(1e-8, 0.5, 20)
    assert all([numbers.lower_bound(7, rate) for rate in rates] <= vcforget.width(h=7, alpha=rates))


def test_copying_overwrites_nothing(tmp_path, capsys):
    folder, first = tmp_path / "my book", next(iter(NOTEBOOKS))
    folder.mkdir()
    (folder / first).write_text("my notes")
    assert main(["notebooks", str(folder)]) == 0
    copied = {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}
    assert copied == {**NOTEBOOKS, first: "my notes"}
    assert "kept" in capsys.readouterr().out


def test_copying_onto_a_file_is_an_error(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["notebooks", str(tmp_path / "file")]) == 2
    assert "cannot write" in capsys.readouterr().err
