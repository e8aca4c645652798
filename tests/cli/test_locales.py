"""Names that the system's encoding cannot spell, as in a locale that is not UTF-8."""

import subprocess
import sys
import zipfile

import pytest

from ecs_game.api import InputError, Setup, Simulation
from ecs_game.core.processes import own_environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, names are Unicode")
ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "ECS_GAME_UTF8": "1"}
NAME = "Олег"


def test_each_learner_gets_a_report_of_their_own(cli, home):
    lines = "".join(f"profile {name}\nexport\n" for name in (NAME, "Иван"))
    ran = cli("play", "calcula:quest", "--text", input=lines, env=ASCII)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert len(list((home / "reports").glob("calcula-report-____-*.csv"))) == 2


def test_a_file_that_a_map_or_a_zip_names_is_refused_with_the_cause(cli, tmp_path):
    (tmp_path / "map.tmx").write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">'
        f'<tileset firstgid="1" source="{NAME}.tsx"/>'
        '<layer width="1" height="1"><data encoding="csv">1</data></layer></map>',
        "utf-8",
    )
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as mod:
        mod.writestr("mod.toml", 'id = "mine"\nversion = "1.0.0"\napi = 1\n')
        mod.writestr(f"{NAME}.tsx", "")
    for kind, file in (("map", "map.tmx"), ("mod", "mine.zip")):
        ran = cli(kind, "check", tmp_path / file, env=ASCII)
        assert ran.returncode == 2
        assert f"{NAME}.tsx: has letters" in ran.stderr and "use a UTF-8 locale" in ran.stderr


def test_a_child_process_starts_whatever_its_arguments():
    script = (
        "import subprocess; from ecs_game.core.processes import own_command\n"
        f"subprocess.run(own_command('serve', '--announce', {NAME!a}, '--help'), check=True)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], env=own_environment(**ASCII))
    assert b"--announce" in output


def test_a_map_whose_path_is_in_another_encoding_is_refused(games):
    with pytest.raises(InputError, match="not in this system's encoding"):
        Simulation(games, Setup("theseus:endless", map="\udcfe/map.tmx"))
