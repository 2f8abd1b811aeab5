from io import BytesIO
from itertools import combinations

from PIL import Image, ImageChops, ImageStat

from bot.chat.character.face import face_png
from bot.chat.replies import Mood
from bot.cli import main


def test_the_moods_differ_at_emoji_size_even_without_colour():
    faces = [Image.open(BytesIO(face_png(mood, 22))) for mood in Mood]
    assert all(face.size == (22, 22) and face.getpixel((0, 0))[3] == 0 for face in faces)
    for one, other in combinations(faces, 2):
        assert ImageStat.Stat(ImageChops.difference(one.convert("L"), other.convert("L"))).mean[0] > 15


def test_the_avatar_is_a_full_square_and_overwrites_nothing(tmp_path, capsys):
    path = tmp_path / "hunch.png"
    assert main(["avatar", str(path)]) == 0
    written = path.read_bytes()
    picture = Image.open(BytesIO(written))
    assert (picture.size, picture.getpixel((0, 0))[3]) == ((1024, 1024), 255)
    assert main(["avatar", str(path), "--mood", "shaken"]) == 2
    assert "Cannot write" in capsys.readouterr().err
    assert path.read_bytes() == written
