"""The snippets and links of the README and the docs."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/cleaning.md"])
def test_the_python_snippets_run(checkout, page):
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    assert "louvor" in names


@pytest.mark.parametrize(
    ("page", "sign"),
    [("README.md", "examples/"), ("docs/classify.md", "examples/"), ("docs/training.md", "--sample")],
)
def test_the_offline_commands_run(checkout, cli, page, sign):
    text = "".join(block for block in blocks(page, "sh") if sign in block)
    commands = re.findall(r"(?:^|bin/)louvor ([^<\n]*)(?:< (.*))?", text, re.M)
    assert commands
    for command, source in commands:
        result = cli(
            *shlex.split(command, comments=True), stdin=Path(source).read_bytes() if source else None
        )
        assert result.code == 0, (command, result.err)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
