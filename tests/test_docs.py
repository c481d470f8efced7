"""The self-contained examples in the manual run, and its links lead somewhere."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.maps import run_fixture  # noqa: F401

ROOT = Path(__file__).resolve().parents[1]
PAGES = ["README.md", "proofs/README.md", *(f"docs/{p.name}" for p in ROOT.glob("docs/*.md"))]


def text_of(page):
    return (ROOT / page).read_text("utf-8")


@pytest.mark.parametrize(
    "page",
    ["README.md"]
    + [
        f"docs/{name}.md"
        for name in ("python", "outlines", "canvas", "svg", "audit", "certificates", "limits")
    ],
)
def test_examples(page):
    examples = re.findall(r"```python\n(.*?)```", text_of(page), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("page", ["docs/maps.md", "docs/coverage.md"])
def test_interactive_examples(page):
    results = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


@pytest.mark.parametrize("command", ["faces", "contains"])
def test_commands_print_what_the_manual_shows(run, command):
    pattern = rf"\$ geom ({command} -d .*?)\n(.*?)```"
    words, shown = re.search(pattern, text_of("docs/command.md"), re.DOTALL).groups()
    assert run(*shlex.split(words))[1].split() == shown.split()


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_manuals_modules_need_no_import_of_their_own():
    names = "geom.verify.check, geom.picture.faces_picture, geom.audit.Engine"
    subprocess.run([sys.executable, "-c", f"import geom; {names}"], check=True, cwd=ROOT)
