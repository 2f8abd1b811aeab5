import pytest

BASE = """\
realm nature: nature 🌿

group body: The body
  for: beast
trait wings: Does it have wings?
trait flies: Can it fly?
  implies: wings
trait hard: Is it hard?
  excludes: soft
trait soft: Is it soft?
trait heavy: Is it heavy?
  rule: weight > 10kg

group habits: Habits
  for: beast
trait sings: Does it sing?

family from: Is it from {}?
  for: beast
value from.africa: Africa
value from.egypt: Egypt
  in: africa
value from.peru: Peru

class anything: anything ❓
  realm: nature
class beast: a beast 🐾
  is: anything | checked: body

thing bird: a bird 🐦
  is: beast | fame: 8 | weight: 10g-100kg
  about: It has feathers.
  yes: flies soft

thing stone: a stone 🪨
  is: anything | fame: 7
  about: It lies about.
"""


@pytest.fixture
def data(tmp_path):
    """Returns a folder that holds a tiny base and one more file."""

    def write(text=""):
        folder = tmp_path / "data"
        folder.mkdir(exist_ok=True)
        (folder / "base.txt").write_text(BASE, encoding="utf-8")
        (folder / "more.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return folder

    return write


def ibis(fields=""):
    return f"thing ibis: an ibis 🐦\n  is: bird | fame: 3\n  about: A wader.\n  {fields}\n"


def like_ibis(name, fields=""):
    return ibis(fields).replace("ibis", name).replace("A wader", f"A {name}")
