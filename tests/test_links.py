"""Every link between the pages, and every mention of one in the code, leads somewhere."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "corpora" / "README.md"]


def html(page):
    return MarkdownIt().enable("table").render(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", html(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_relative_links_resolve(page):
    links = re.findall(r'(?:href|src)="(?!https?:)(.*?)"', html(page))
    assert [link for link in links if not resolves(link, page)] == []


def test_the_pages_that_the_code_names_exist():
    folders = "swiftish", "benchmarks", "fitting", "corpora", "scripts"
    code = "\n".join(file.read_text("utf-8") for folder in folders for file in (ROOT / folder).rglob("*.py"))
    links = set(re.findall(r"\bdocs/\w+\.md(?:#[\w-]+)?", code))
    assert links
    assert [link for link in links if not resolves(link, ROOT / "README.md")] == []


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"^\| \[.*?\]\((docs/.*?)\)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE))
    assert listed == {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}
