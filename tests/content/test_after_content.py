from dataclasses import dataclass, replace

import pytest

from ecs_game.api import Mode, Option, UsageError, after_content, create_app


@dataclass(frozen=True)
class Course:
    par: int = 3


def test_an_edit_sees_later_plugins_content_and_changes_content_and_modes(tmp_path):
    (tmp_path / "more.toml").write_text("[course.links]\npar = 5")

    def offer_courses(editor):
        for id, course in dict(editor.catalog.all(Course)).items():
            editor.put(f"{id}_short", Course(course.par - 1))
        option = Option(label="Course", choices=tuple(editor.catalog.all(Course)))
        for mode in editor.modes("golf:round").values():
            editor.replace_mode(replace(mode, options={"course": option}))

    def golf(app):
        app.add_content_type("course", Course)
        for id in ("golf:round", "golf:range"):
            app.add_mode(Mode(id=id, title="Golf", start=lambda world: None))
        after_content(app, offer_courses)

    def more(app):
        app.add_assets(tmp_path)
        app.extend_mode("golf:round", id="more:night", title="Night")

    app = create_app({"golf": golf, "more": more}, features=())
    assert app.catalog.get(Course, "more:links_short").par == 4
    assert app.mode("more:night").options["course"].choices == ("more:links", "more:links_short")
    assert [id for id, mode in app.modes.items() if mode.options] == ["golf:round", "more:night"]


@pytest.mark.parametrize(
    ("id", "entry", "advice"), [("bare", Course(), "my_mod:name"), ("a:b", 5, "add_content_type")]
)
def test_misuse_is_named(id, entry, advice):
    def plugin(app):
        app.add_content_type("course", Course)
        after_content(app, lambda editor: editor.put(id, entry))

    with pytest.raises(UsageError, match=advice):
        create_app({"golf": plugin}, features=())
