import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.processes import environment, hunch

pytestmark = pytest.mark.usefixtures("knowledge")


def test_find_prints_a_line_for_each_line(tmp_path):
    _, out, _ = hunch(tmp_path, "kb", "find", stdin=b"\xef\xbb\xbfDogs\r\n\nstart\n\xff\n")
    assert [json.loads(line)["thing"] for line in out.splitlines()] == ["dog", None, None, None]


def test_ask_prints_a_line_for_each_line(tmp_path):
    _, out, _ = hunch(tmp_path, "kb", "ask", stdin="owls\tdoes it fly\nzzyzx\tdoes it fly\nowl\n")
    assert list(map(json.loads, out.splitlines())) == [
        {"secret": "owl", "reading": "Can it fly?", "answer": "yes"},
        {"secret": None, "reading": None, "answer": "unknown"},
        {"secret": "owl", "reading": None, "answer": "unclear"},
    ]


def test_selfplay_reports_both_players_by_realm(tmp_path):
    code, out, _ = hunch(tmp_path, "kb", "selfplay", "--games", "30")
    assert (code, out.count("  all "), out.count("  nature ")) == (0, 2, 2)


def test_check_fails_on_an_error(tmp_path):
    (tmp_path / "bad.txt").write_text("thing dog\n")
    code, out, _ = hunch(tmp_path, "kb", "check", ".")
    assert code == 1
    assert "bad.txt:1: expected" in out


def test_without_a_token_run_says_how_to_get_one_and_can_open_the_game(tmp_path):
    code, _, err = hunch(tmp_path, "run")
    assert (code, "@BotFather" in err) == (2, True)
    code, out, err = hunch(tmp_path, "run", "--or-play")
    assert (code, "@BotFather" in err, "I am Hunch" in out) == (0, True, True)
    assert (tmp_path / "hunch.db").exists()


def test_a_bad_setting_is_one_line(tmp_path):
    code, _, err = hunch(tmp_path, "play", database_url="nonsense")
    assert (code, len(err.splitlines())) == (2, 1)


def test_the_wheel_plays_with_its_own_knowledge_and_migrations(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parent.parent, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    program = (
        "import bot.cli, engine, kb, migrations; bot.cli.main(['play', '--json']);"
        "print(bot.__file__, engine.__file__, kb.__file__, migrations.__file__)"
    )
    # An empty cache, so that the wheel's own facts are compiled.
    settings = environment() | {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    event = b'{"user": "ann", "command": "daily"}'
    done = subprocess.run([sys.executable, "-c", program], input=event, cwd=tmp_path, env=settings, capture_output=True)
    reply, origins = done.stdout.decode().splitlines()
    assert "Question 1 of 20" in reply
    assert origins.count(str(site)) == 4
