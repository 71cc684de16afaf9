"""The manual names only pages, headings and code that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text("utf-8")
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
    paths = re.findall(r"(?<![\w/])(?:annotation|benchmarks|deploy|eatery_site|ratings|tests)/[\w/.-]*\w", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_papers_are_mapped_to_code_that_exists():
    papers = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## The papers")[2]
    paths = re.findall(r"`(/?)(\w[\w/.]*)`", papers.partition("###")[2].partition("## Tests")[0])
    assert len(paths) > 40
    assert [path for top, path in paths if not (ROOT / ("" if top else "ratings") / path).exists()] == []
