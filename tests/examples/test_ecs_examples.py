import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted(ROOT.glob("examples/ecs/*.py"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_is_short_and_prints_what_it_says(path, capsys):
    source = path.read_text("utf-8")
    runpy.run_path(str(path), run_name="__main__")
    promised = [line[2:] for line in source.partition("# Prints:\n")[2].splitlines()]
    assert capsys.readouterr().out.splitlines() == promised != []
    assert len(source.splitlines()) < 80


def test_the_guide_links_them_all():
    guide = (ROOT / "docs/ecs.md").read_text("utf-8")
    assert len([path for path in EXAMPLES if f"examples/ecs/{path.name}" in guide]) == 10
