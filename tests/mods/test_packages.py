"""Zips, pip packages and links: what is found, and what may not leave a mod."""

import shutil
import zipfile
from contextlib import suppress

import pytest

from ecs_game.api import InputError, Level, Prototype, Setup, Simulation, create_app
from ecs_game.mods import packages

MANIFEST = 'id = "zipped"\nversion = "1"\napi = 1\n'


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize("top", ["", "zipped-1.0/", "zipped\\"])
def test_a_zip_loads_like_a_folder_and_again_once_changed(tmp_path, top):
    for name in ("first", "other"):
        files = {
            f"{top}mod.toml": MANIFEST,
            f"{top}data/things.toml": f"[entity.{name}]",
            f"{top}plugin.py": "from .parts import plugin",
            f"{top}parts.py": "from ecs_game.api import Mode\n"
            f"def plugin(app): app.add_mode(Mode(id='zipped:{name}', title='', start=id))",
            "__MACOSX/._things.toml": b"\0\5",
        }
        app = create_app(games=(), mods=[zipped(tmp_path / "é.zip", files)])
        assert list(app.modes) == list(app.catalog.all(Prototype)) == [f"zipped:{name}"]


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member


@pytest.mark.parametrize(
    "name", ["../out.txt", "a\\..\\..\\out.txt", "C:/out.txt", link("out.txt")]
)
def test_a_path_cannot_leave_a_zip(tmp_path, name):
    path = zipped(tmp_path / "bad.zip", {"mod.toml": MANIFEST, name: "x"})
    with pytest.raises(InputError, match=r"bad\.zip.*leaves the mod"):
        create_app(games=(), mods=[path])
    assert list(tmp_path.rglob("*")) == [path]


def test_sizes_are_capped_before_anything_is_unpacked(tmp_path, make_mod, monkeypatch, home):
    monkeypatch.setattr(packages, "MAX_MOD_BYTES", 2**20)
    monkeypatch.setattr(packages, "MAX_FILES", 20)
    large = zipped(tmp_path / "large.zip", {"mod.toml": MANIFEST, "a": bytes(2**20)})
    many = zipped(
        tmp_path / "many.zip", {"mod.toml": MANIFEST} | dict.fromkeys(map(str, range(20)), "")
    )
    deep = zipped(tmp_path / "deep.zip", {"mod.toml": MANIFEST, "a/" * 20 + "b": ""})
    folder = make_mod("large")
    (folder / "a").write_bytes(bytes(2**20))
    for path, cause in ((large, "1 MiB"), (folder, "1 MiB"), (many, "20 files"), (deep, "16 deep")):
        with pytest.raises(InputError, match=f"more than {cause}"):
            create_app(games=(), mods=[path])
    assert not home.exists()


def test_a_damaged_zip_raises_nothing_but_input_error(tmp_path):
    path = zipped(tmp_path / "mod.zip", {"mod.toml": MANIFEST, "a.toml": "[entity.a]\n" + "#" * 99})
    sound, refused = path.read_bytes(), 0
    for place in range(len(sound)):
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 0x55]) + sound[place + 1 :])
        try:
            packages.read_zip_index(path)
            packages.unpacked(path)
        except InputError:
            refused += 1
    assert refused > len(sound) / 3


def test_a_link_cannot_leave_a_folder(make_mod, tmp_path):
    folder = make_mod("leaky")
    (tmp_path / "private.toml").write_text("")
    with suppress(OSError):
        (folder / "more.toml").symlink_to(tmp_path / "private.toml")
    if not (folder / "more.toml").is_symlink():  # Wine reports success, and makes none
        pytest.skip("this user may not make links")
    with pytest.raises(InputError, match=r"^leaky: .*more\.toml: is a link that leaves"):
        create_app(games=(), mods=[folder])


def test_a_mods_map_is_played_and_may_link_only_inside_the_mod(make_mod, command, tmp_path):
    folder = make_mod("cave", '[endless."theseus:main"]\nmap = "maps/cave.tmx"')
    cave = folder / "maps/cave.tmx"
    assert command("map", "new", cave)[0] == 0
    archive = shutil.make_archive(tmp_path / "cave", "zip", folder)
    world = Simulation(create_app(mods=[archive]), Setup("theseus:endless")).world
    assert world.resource(Level).title == "A New Map"
    shutil.copytree(folder / "maps/tiles", folder.parent / "tiles")
    cave.write_text(cave.read_text().replace('source="tiles/', 'source="../../tiles/'))
    with pytest.raises(InputError, match="leaves the mod"):
        Simulation(create_app(mods=[folder]), Setup("theseus:endless"))
    assert command("mod", "check", folder)[0] == 2


@pytest.mark.parametrize("source", ["folder", "zip", "pip"])
def test_an_installed_mod_runs_no_code_until_it_is_on(
    make_mod, command, tmp_path, home, monkeypatch, source
):
    ran = tmp_path / "ran"
    code = f"""
        open({str(ran)!r}, "w").close()
        def plugin(app):
            app.add_mode(Mode(id="quiet:mode", title="", start=id))
    """
    folder = make_mod("quiet", "", code, installed=source == "folder")
    if source == "zip":
        shutil.make_archive(home / "mods/quiet", "zip", folder)
    if source == "pip":
        package = folder.rename(folder.with_name("quiet_package"))
        (package / "__init__.py").write_text(f"open({str(ran)!r}, 'w').close()")
        (record := package.with_name("quiet-1.0.dist-info")).mkdir()
        (record / "METADATA").write_text("Name: quiet\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text("[ecs_game.mods]\nquiet = quiet_package\n")
        monkeypatch.syspath_prepend(package.parent)
    listed = command("mod", "list", "--json")[1]["mods"][-1]
    assert (listed["id"], listed["enabled"], listed["code"]) == ("quiet", False, True)
    assert "quiet:mode" not in command("modes", "--json")[1]["modes"]
    assert not ran.exists()
    assert command("mod", "enable", "quiet")[0] == 0
    assert "quiet:mode" in command("modes", "--json")[1]["modes"]
    assert ran.exists()
    assert command("mod", "disable", "quiet")[0] == 0
    assert "quiet:mode" not in command("modes", "--json")[1]["modes"]


@pytest.mark.parametrize(
    "names",
    [["aux.toml"], ["a/NUL"], ["what?.png"], ["a./b"], ["a.png", "A.png"], ["Art/a", "art/b"]],
)
def test_a_zip_that_only_linux_could_unpack_is_refused_everywhere(tmp_path, names):
    path = zipped(tmp_path / "odd.zip", {"mod.toml": MANIFEST} | dict.fromkeys(names, ""))
    with pytest.raises(InputError, match=r"odd\.zip: .*Windows"):
        create_app(games=(), mods=[path])


def test_unpacked_files_that_are_gone_or_cut_short_are_unpacked_again(tmp_path, home):
    files = {"mod.toml": MANIFEST, "a.toml": "[entity.a]", "more/b.toml": "[entity.b]"}
    path = zipped(tmp_path / "mod.zip", files)
    create_app(games=(), mods=[path])
    next(home.rglob("a.toml")).write_text("")
    shutil.rmtree(next(home.rglob("more")))
    assert list(create_app(games=(), mods=[path]).catalog.all(Prototype)) == [
        "zipped:a",
        "zipped:b",
    ]


@pytest.mark.parametrize("key", ["api", "API"])
def test_a_mod_for_a_later_game_is_refused_whatever_else_it_holds(tmp_path, key):
    for more in ("", "new_key = 1"):
        manifest = MANIFEST.replace("api = 1", f"{key} = 99") + more
        with pytest.raises(InputError, match=r"needs API 99.*update the game"):
            create_app(games=(), mods=[zipped(tmp_path / "later.zip", {"mod.toml": manifest})])
