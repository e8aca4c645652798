import doctest
import re
from pathlib import Path

import pytest

from ecs_game import api
from ecs_game.api.testing import sandbox, sandbox_app
from ecs_game.features.selection import needs_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", ["agents.md", "architecture.md", "ecs.md", "physics.md", "sweeps.md"]
)
def test_a_pages_examples_run_as_shown(page):
    result = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("name", ["World", "App", "spatial_index", "capture_entity"])
def test_the_docstrings_examples_run_as_shown(name):
    app, runner = sandbox_app(features=()), doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(getattr(api, name), globs={}):
        test.globs |= {**vars(api), "world": sandbox(app).world}
        runner.run(test)
    assert (runner.failures, runner.tries > 0) == (0, True)


def test_the_readmes_program_has_ten_lines_and_prints_what_it_says(capsys):
    (program,) = re.findall(r"```python\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)
    exec(program, {})
    assert len([line for line in program.splitlines() if line]) <= 10
    assert program.endswith(f"# {capsys.readouterr().out}")


def test_the_guide_says_what_each_feature_needs():
    table = (ROOT / "docs/ecs.md").read_text("utf-8").partition("| Feature |")[2].split("\n\n")[0]
    rows = [line.split("|") for line in table.splitlines()[2:]]
    listed = {row[1].strip(" `"): tuple(re.findall(r"\w+", row[3])) for row in rows}
    assert listed == {feature: needs_of(feature) for feature in api.FEATURES}


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_the_readme_links_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
