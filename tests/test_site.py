"""The site, built once: its links, its steps, and how it reads in Chromium with no network."""

import io
import os
import shutil
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from html.parser import HTMLParser
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import sync_playwright

import vcforget
from vcforget.book.proof_map import PANELS
from vcforget.book.site import building, reference
from vcforget.commands import notebooks
from vcforget.commands.main import main

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # among Sphinx's parts

CHAPTERS = [f"{Path(name).stem}.html" for name in notebooks.shipped()]
MANUAL = [f"docs/{path.stem}.html" for path in (Path(__file__).parents[1] / "docs").glob("*.md")]
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
FAULTS = r"""async () => {
    await window.MathJax?.startup?.promise;
    const article = document.querySelector("article, #search-results"), faults = [];
    const all = (selector) => [...article.querySelectorAll(selector)];
    const note = (fault, e) => faults.push(`${fault}: ${e.textContent.slice(0, 80)}`);
    all(".math").filter((e) => !e.querySelector("mjx-container"))
        .forEach((e) => note("not typeset", e));
    all("mjx-merror, mjx-mtext[style*=red]")
        .forEach((e) => note("not typeset", e.closest("mjx-container")));
    all("img").filter((e) => !e.naturalWidth).forEach((e) => note("no picture", e));

    const screen = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > screen) faults.push("wider than the screen");
    const scrolls = (e) => e !== article && (
        /auto|scroll/.test(getComputedStyle(e).overflowX) || scrolls(e.parentElement));
    all(":not(mjx-container *, svg *)")
        .filter((e) => e.getBoundingClientRect().right > screen + 1 && !scrolls(e.parentElement))
        .forEach((e) => note("clipped", e));

    [...document.querySelectorAll(".prev-next-area a, .prev-next-area p")]
        .filter((e) => e.getBoundingClientRect().right > screen || e.getBoundingClientRect().x < 0
            || e.scrollWidth > e.clientWidth + 1)
        .forEach((e) => note("clipped", e));
    all(".cell_output img").filter((e) => e.getBoundingClientRect().width < 0.75 * e.naturalWidth)
        .forEach((e) => note("too small", e));

    const prose = article.cloneNode(true);
    prose.querySelectorAll(".math, mjx-container, pre, code, style").forEach((e) => e.remove());
    const tex = prose.textContent.match(/\$[^$\n]+\$|\\[a-zA-Z]{2,}|\\[([]/g) ?? [];
    return [...faults, ...tex.map((text) => `not typeset: ${text}`)];
}"""
TEX_ERRORS = """async (formulas) => {
    await MathJax.startup.promise;
    const failed = /<merror|mathcolor="red"/;  // an unknown macro is only set in red
    return formulas.filter((tex) => failed.test(MathJax.tex2mml(tex)));
}"""


@dataclass
class Page(HTMLParser):
    links: list = field(default_factory=list)
    loads: list = field(default_factory=list)
    article_links: list = field(default_factory=list)
    anchors: set = field(default_factory=set)
    formulas: list = field(default_factory=list)
    text: str = ""
    in_article: bool = False
    in_formula: bool = False

    def __post_init__(self):
        super().__init__()

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.anchors.add(attrs.get("id"))
        self.in_article |= tag == "article"
        self.in_formula = "math" in (attrs.get("class") or "").split()
        if address := attrs.get("href") or attrs.get("xlink:href") or attrs.get("src"):
            (self.links if tag == "a" else self.loads).append(address)
            self.article_links += [address] * (tag == "a" and self.in_article)

    def handle_endtag(self, tag):
        self.in_article &= tag != "article"
        self.in_formula = False

    def handle_data(self, data):
        if self.in_formula and data.strip():
            self.formulas.append(data.strip()[2:-2])
        elif self.in_article:
            self.text += data


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "my site"
    with redirect_stderr(io.StringIO()) as warnings:
        assert main(["notebooks", str(folder), "--html"]) == 0
    (folder.parent / "warnings").write_text(warnings.getvalue(), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def pages(site):
    found = {}
    for path in site.rglob("*.html"):
        found[path.relative_to(site).as_posix()] = page = Page()
        page.feed(path.read_text(encoding="utf-8"))
    return found


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        absent = "Chromium is not installed (Debian: apt-get install chromium)"
        if os.environ.get("VCFORGET_REQUIRE_CHROMIUM"):
            pytest.fail(f"{absent}, and VCFORGET_REQUIRE_CHROMIUM is set", pytrace=False)
        pytest.skip(f"{absent}, so the site was not opened. Using vcforget never needs it.")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def tab(browser):
    with browser.new_context(viewport=PHONE, offline=True) as context:
        yield context.new_page()


def faults(tab, path):
    found = []
    listeners = {
        "console": lambda message: message.type == "error" and found.append(message.text),
        "pageerror": lambda error: found.append(str(error)),
        "request": lambda sent: sent.url.startswith(("file:", "data:")) or found.append(sent.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.goto(path.as_uri())
    tab.evaluate("document.querySelectorAll('article details').forEach((e) => e.open = true)")
    seen = tab.evaluate(FAULTS)
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    return found + seen


def test_sphinx_warns_of_nothing(site):
    assert (site.parent / "warnings").read_text(encoding="utf-8") == ""


def test_the_front_page_leads_to_every_part(pages):
    parts = {*CHAPTERS, *MANUAL, "steps/index.html", "api/vcforget.html"}
    assert parts <= set(pages["index.html"].article_links)
    assert 'pip install ".[all]"' in pages["index.html"].text


@pytest.mark.parametrize("module", reference.MODULES)
def test_the_reference_has_every_public_name(module, pages):
    anchors = {name.removeprefix("module-") for name in pages[f"api/{module}.html"].anchors if name}
    assert {f"{module}.{name}" for name in import_module(module).__all__} <= anchors


def test_the_text_links_to_the_reference(pages):
    assert "api/vcforget.html#vcforget.width" in pages[CHAPTERS[0]].article_links
    assert "api/vcforget.streams.html#vcforget.streams.Rate" in pages[CHAPTERS[9]].article_links
    assert "../api/vcforget.html#vcforget.rederive" in pages["docs/book.html"].article_links


def test_every_reason_links_to_its_statement(pages):
    ids, cited = {step.id for step in vcforget.steps()}, set()
    for step in vcforget.steps():
        reasons = {r for line in step.outcome.lines for r in line.reasons if isinstance(r, str)}
        rules = {f"rules.html#{name.replace('_', '-')}" for name in reasons - ids}
        wanted = rules | {f"{id}.html" for id in reasons & ids}
        assert wanted <= set(pages[f"steps/{step.id}.html"].article_links), step.id
        cited |= rules
    assert len(cited) >= 15
    assert r"\binom{n + 1}{k + 1}" in " ".join(pages["steps/rules.html"].formulas)


def test_a_false_claim_leads_to_its_failure_at_small_rates(pages):
    for claim in ("eq16", "eq17", "eq18"):
        text = pages[f"steps/paper.{claim}.html"].text
        assert text.index(f"paper.{claim}_family") < text.index("Statement")


def test_theorem_a_explains_its_numbers_and_displays_its_width(pages):
    page = pages["steps/exponential.theorem_a.html"]
    assert "latest n samples" in page.text
    assert "about c ghosts" in page.text
    (width,) = (tex for tex in page.formulas if "U_{1} :=" in tex)
    assert r"\dfrac" in width
    assert r"\frac" not in width


def test_no_link_is_dead_and_nothing_is_loaded_from_elsewhere(site, pages):
    dead = []
    for name, page in pages.items():
        for address in {*page.links, *page.loads} if not name.startswith("_static") else ():
            url = urlsplit(address)
            if url.scheme == "data" or (url.netloc and address not in page.loads):
                continue
            target = os.path.normpath(Path(name).parent / unquote(url.path)) if url.path else name
            exists = not url.netloc and (target in pages or (site / target).is_file())
            if not exists or (url.fragment and unquote(url.fragment) not in pages[target].anchors):
                dead.append((name, address))
    assert dead == []


def test_every_step_has_its_verdict_and_links_both_ways(pages):
    words = {"proved": "✓ Proved", "refuted": "✗ False", "cited": "Cited", "assumed": "Assumed"}
    for step in vcforget.steps():
        page = pages[f"steps/{step.id}.html"]
        is_conditional = step.status == "proved" and step.conditional_on
        verdict = "→ Conditional" if is_conditional else words[step.status]
        assert page.text.split("#", 1)[1].lstrip().startswith(f"{verdict}."), step.id
        assert page.formulas, step.id
        assert ("Witness" in page.text) >= (step.status == "refuted"), step.id
        for lemma in step.rests_on:
            assert f"{lemma}.html" in page.article_links
            assert f"{step.id}.html" in pages[f"steps/{lemma}.html"].article_links


def test_the_chapters_link_the_steps_that_they_name(pages):
    ids = {step.id for step in vcforget.steps()}
    for chapter, text in zip(CHAPTERS, notebooks.shipped().values(), strict=True):
        named = {f"steps/{id}.html" for id in ids if f"`{id}`" in text}
        assert named <= set(pages[chapter].article_links)
    assert "steps/paper.eq16.html" in pages["05-tails.html"].article_links
    boxes = {f"steps/{id}.html" for panel in PANELS.values() for id in panel}
    assert boxes <= set(pages[CHAPTERS[0]].article_links)


def test_every_formula_of_every_page_is_valid_tex(site, pages, tab):
    tab.goto((site / "index.html").as_uri())
    formulas, wrong = {tex for page in pages.values() for tex in page.formulas}, [r"\nosuch", "x^"]
    assert len(formulas) > 1000
    assert tab.evaluate(TEX_ERRORS, [*formulas, *wrong]) == wrong


def test_pages_read_on_a_phone_with_no_network(site, pages, tab):
    """All but the steps, which share one layout: of those, the longest and the widest."""
    ids = [step.id for step in vcforget.steps()]
    steps = [f"steps/{id}.html" for id in ids]
    longest = max(steps, key=lambda name: len(pages[name].formulas))
    widest = max(steps, key=lambda name: max(map(len, pages[name].formulas)))
    others = [name for name in pages if not name.startswith(("steps/", "_static/"))]
    samples = [
        "steps/index.html",
        "steps/rules.html",
        f"steps/{max(ids, key=len)}.html",
        "steps/section-1.html",
        "steps/paper.theorem1.html",
    ]
    found = {name: faults(tab, site / name) for name in [*others, *samples, longest, widest]}
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<span class="math">x</span>', "not typeset"),
        (r"<p>$\alpha$</p>", "not typeset"),
        ("<script>missing()</script>", "not defined"),
        ('<script src="missing.js"></script>', "Failed to load"),
        ('<p class="prev-next-area"><a style="margin: -2em">x</a></p>', "clipped"),
        ('<p style="width: 50em">x</p>', "wider than the screen"),
        ('<div style="overflow: hidden"><p style="width: 50em">x</p></div>', "clipped"),
    ],
)
def test_a_faulty_page_is_noticed(html, fault, tab, tmp_path):
    (tmp_path / "page.html").write_text(f"<!doctype html><article>{html}</article>")
    assert fault in " ".join(faults(tab, tmp_path / "page.html"))


def test_a_reader_searches_and_clicks_down_to_a_cited_lemma(site, tab):
    tab.set_viewport_size(DESKTOP)
    tab.goto(f"{(site / 'search.html').as_uri()}?q=haussler")
    tab.locator("#search-results a[href*='cited.haussler']").first.wait_for()
    tab.goto((site / "index.html").as_uri())
    tab.locator("tr", has_text="Theorem A").get_by_role("link").click()
    tab.locator("article").get_by_role("link", name="cited.sauer_shelah").first.click()
    assert tab.locator(".verdict").inner_text().startswith("Cited.")
    tab.goto((site / CHAPTERS[0]).as_uri())
    tab.locator("a.right-next").click()
    tab.wait_for_url(f"**/{CHAPTERS[1]}")


def test_a_number_or_a_name_leads_to_its_page_first(site, tab):
    wanted = {
        **dict.fromkeys(["(16)", "16", "Equation 16", "eq. (16)"], "steps/paper.eq16"),
        **dict.fromkeys(["(7)", "Theorem 1"], "steps/paper.theorem1"),
        **{f"Theorem {letter}": f"steps/exponential.theorem_{letter.lower()}" for letter in "ADN"},
        **{"theorem m": "steps/online.theorem_m", "(4)": "steps/paper.normalisation"},
        **{"(12)": "docs/findings", "(1)": "docs/findings", "Lemma I": "steps/repaired.lemma_i1"},
    }
    tab.goto(f"{(site / 'search.html').as_uri()}?q=(16)")
    assert "paper.eq16" in tab.locator("#search-results li a").first.inner_text()
    first = "(query) => Search._performSearch(...Search._parseQuery(query)).pop()[0]"
    assert {query: tab.evaluate(first, query) for query in wanted} == wanted


@pytest.mark.parametrize("page", [CHAPTERS[1], "steps/paper.eq16.html", "steps/section-1.html"])
def test_no_button_for_contents_is_dead(page, site, tab):
    tab.goto((site / page).as_uri())
    for button in tab.locator(".sidebar-toggle:visible").all():
        button.click()
        tab.locator("dialog[open] a").first.wait_for(timeout=10_000)
        tab.keyboard.press("Escape")


def test_the_contents_open_on_a_phone(site, tab):
    tab.goto((site / CHAPTERS[1]).as_uri())
    tab.locator(".primary-toggle:visible").click()
    tab.locator(".bd-docs-nav").get_by_role("link", name="Every step").click(timeout=10_000)
    tab.wait_for_url("**/steps/index.html")


@pytest.fixture
def rebuilt(site, monkeypatch):
    """Makes another `--html` give the files of the first, without the wait."""
    paths = [path for path in site.rglob("*") if path.is_file()]
    built = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
    monkeypatch.setattr(notebooks, "judged", lambda *_: [])
    monkeypatch.setattr(building, "linked_map", str)
    monkeypatch.setattr(building, "build", lambda *_, **__: built)
    return built


def test_the_site_overwrites_nothing(rebuilt, tmp_path, capsys):
    mine = dict.fromkeys([CHAPTERS[0], "steps/paper.eq16.html", "conf.py"], b"my notes")
    (tmp_path / "steps").mkdir()
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / CHAPTERS[1]).symlink_to(tmp_path / "nowhere")
    assert main(["notebooks", str(tmp_path), "--html"]) == 0
    paths = [path for path in tmp_path.rglob("*") if path.is_file()]
    found = {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in paths}
    assert found == {name: each for name, each in (rebuilt | mine).items() if name != CHAPTERS[1]}
    assert "3 in all differ" in capsys.readouterr().out


@pytest.mark.parametrize(("file", "folder"), [("book", "book"), ("steps", ".")])
def test_a_file_in_the_way_is_an_error(file, folder, rebuilt, tmp_path, capsys):
    (tmp_path / file).write_text("my notes")
    assert main(["notebooks", str(tmp_path / folder), "--html"]) == 2
    assert f"cannot write into {tmp_path / file}" in capsys.readouterr().err
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == [file]


def test_a_missing_extra_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(notebooks, "find_spec", lambda _: None)
    assert main(["notebooks", str(tmp_path), "--html"]) == 2
    assert '"all" extra' in capsys.readouterr().err
