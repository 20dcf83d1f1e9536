"""The site."""

import re

from vcforget.commands.main import main
from vcforget.commands.notebooks import shipped

NOTEBOOKS = shipped()


def test_html_pages_link_to_each_other(tmp_path):
    assert main(["notebooks", str(tmp_path), "--html"]) == 0
    page = (tmp_path / "01-the-question.html").read_text(encoding="utf-8")
    links = re.findall(r'href="(\d[^"]+)"', page)
    assert len(links) == len(NOTEBOOKS) - 1
    assert all((tmp_path / link).exists() for link in links)
    assert 'alt="The proof map.' in page
