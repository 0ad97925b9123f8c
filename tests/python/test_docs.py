"""The examples of the manual, and the package's own documentation."""

import doctest
import re

import pytest
from samples import ROOT

import quadrille


@pytest.mark.parametrize(
    "page", [page.name for page in ROOT.glob("docs/*.md") if "```pycon" in page.read_text()]
)
def test_examples_print_what_the_page_shows(page: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("name", quadrille.__all__)
def test_every_public_name_is_documented(name: str) -> None:
    assert getattr(quadrille, name).__doc__
    assert f"`{name}" in (ROOT / "docs/python.md").read_text()
