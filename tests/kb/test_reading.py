import logging

import numpy as np
import pytest

from engine.reading import Question, Reader, Unclear
from engine.reading.chatter import tidy
from engine.reading.index import Index
from engine.reading.paraphrases import Paraphrases, as_text
from engine.reading.sentence import parse
from engine.reading.vectors import Vectors, quantised
from kb import encoder
from kb.cache import load
from kb.check import check
from kb.reading import load_reader, load_vectors


@pytest.fixture
def tiny(data, tmp_path):
    return load(data(), tmp_path / "base")


def test_the_index_is_stored_and_survives_damage(tiny, tmp_path, monkeypatch):
    first = load_reader(tiny, "off", tmp_path).read("does it have wings")
    (stored,) = tmp_path.glob("reader-*")
    with monkeypatch.context() as patch:
        patch.setattr(Index, "__init__", None)
        warm = load_reader(tiny, "off", tmp_path)
    assert warm.read("does it have wings") == first
    assert warm.names.find("birds") is tiny.thing("bird")
    stored.write_bytes(b"damaged")
    assert load_reader(tiny, "off", tmp_path).read("does it have wings") == first


def test_a_new_wording_renews_the_index(tiny, data, tmp_path):
    assert isinstance(load_reader(tiny, "off", tmp_path).read("does it hum"), Unclear)
    grown = load(data("group noise: Noise\n  for: beast\ntrait hums: Does it hum?\n"), tmp_path / "base")
    assert isinstance(load_reader(grown, "off", tmp_path).read("does it hum"), Question)


@pytest.mark.parametrize("setting", ["off", "no such folder", None])
def test_without_the_encoder_it_plays_and_says_so_once(tiny, tmp_path, caplog, monkeypatch, setting):
    def offline(folder):
        raise OSError("no network\nat all")

    monkeypatch.delenv("HUNCH_ENCODER")
    monkeypatch.setattr(encoder, "_downloaded", offline)
    caplog.clear()
    with caplog.at_level(logging.INFO):
        assert isinstance(load_reader(tiny, setting, tmp_path).read("can it fly"), Question)
    (line,) = caplog.messages
    assert line.startswith("Playing without the sentence encoder") and "\n" not in line


def test_the_nearest_vectors_are_found_with_their_cosines():
    random = np.random.default_rng(0)
    sought = random.normal(size=384)
    points = (random.normal(size=(3000, 384)) + np.linspace(0, 1, 3000)[:, None] ** 50 * sought).astype(np.float32)
    sought = (sought / np.linalg.norm(sought)).astype(np.float32)
    exact = points @ sought / np.linalg.norm(points, axis=1)
    rows, cosines = Vectors(quantised(points)).nearest(sought, 10)
    assert cosines == pytest.approx(np.sort(exact)[::-1][:10], abs=0.003)
    assert cosines == pytest.approx(exact[rows], abs=0.003)


def test_only_new_sentences_are_encoded(tmp_path):
    class Counting(list):
        fingerprint = "test"

        def __call__(self, sentences):
            self.extend(sentences)
            return np.array([[len(sentence), 1] for sentence in sentences], np.float32)

    model = Counting()
    load_vectors(model, ["a", "bb"], tmp_path)
    assert load_vectors(model, ["ccc", "a"], tmp_path).tolist() == [[127, 42], [127, 127]]
    assert model == ["a", "bb", "ccc"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [("say: has it got wings", "already means wings"), ("opposite: is it mute (if voice)", "no such trait")],
)
def test_a_bad_wording_is_an_error(data, fields, message):
    errors = check(data(f"group noise: Noise\n  for: beast\ntrait hums: Does it hum?\n  {fields}\n")).errors
    assert any(message in error.message for error in errors)


@pytest.fixture(scope="module")
def index(knowledge):
    return Index(knowledge)


@pytest.mark.parametrize(
    ("text", "wording", "taken"),
    [
        ("does it have a plumy tail", "Does it have a bushy tail?", ("bushy_tail", False)),
        ("does it not have a plumy tail", "Does it have a bushy tail?", ("bushy_tail", True)),
        ("does it have a blue tail", "Does it have a tail?", None),
        ("does it have a short neck", "Does it have a long neck?", None),
        ("can it eat you", "Can you eat it?", None),
        ("is it unfriendly", "Is it friendly?", None),
        ("would you find it in a bathroom", "Would you find it in a bedroom?", None),
        ("does it have a weapon", "Is it a weapon?", None),
        ("was it around after 1900", "Was it around before 1900?", None),
    ],
)
def test_the_guards_hold_even_if_the_encoder_is_certain(index, text, wording, taken):
    (target,) = [each for each in index.phrases.written if each.text == wording]
    one = np.ones((1, 1), np.float32)
    paraphrases, sentence = Paraphrases([target], one, lambda _: one, index.offers), parse(tidy(text))
    clause = paraphrases.taken(sentence, paraphrases.propose(sentence))
    assert (clause and (clause.subject, clause.negated)) == taken


def test_the_real_encoder_offers_what_shares_no_word(knowledge, index, tmp_path):
    model = encoder.load_encoder(None, tmp_path)
    if model is None:
        pytest.skip("the model cannot be downloaded")
    wordings = [each for each in index.phrases.written if knowledge.trait(each.clause.subject).group == "opinion"]
    vectors = load_vectors(model, [as_text(each.sentence) for each in wordings], tmp_path)
    reader = Reader(knowledge, index, Paraphrases(wordings, vectors, model, index.offers))
    assert "scary" in reader.read("is it horrifying").offers
    assert "scary" not in Reader(knowledge, index).read("is it horrifying").offers
    assert isinstance(reader.read("is it ugly"), Unclear)
    from_folder = encoder.load_encoder(str(tmp_path / "encoder"), tmp_path / "elsewhere")
    assert np.allclose(from_folder(["is it big?"]), model(["is it big?"]))
