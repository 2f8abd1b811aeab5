"""Put a reader together, keeping its index and its wordings' vectors on disk between starts."""

import hashlib
import io
import logging
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import platformdirs

import engine
from engine.knowledge import Knowledge
from engine.reading import Reader
from engine.reading.index import Index
from engine.reading.paraphrases import Paraphrases, as_text
from engine.reading.vectors import Levels, quantised
from kb.cache_files import write_and_prune
from kb.encoder import Encoder, load_encoder

log = logging.getLogger(__name__)
KEPT = 3
CHUNK, MOST_THREADS = 256, 4


def load_reader(knowledge: Knowledge, encoder: str | None = None, cache: Path | None = None) -> Reader:
    """`encoder` is the setting: `off`, a folder, or nothing to download the model."""
    cache = cache or platformdirs.user_cache_path("hunch")
    index, model = load_index(knowledge, cache), load_encoder(encoder or os.environ.get("HUNCH_ENCODER"), cache)
    paraphrases = None
    if model:
        wordings = index.phrases.written
        vectors = load_vectors(model, [as_text(wording.sentence) for wording in wordings], cache)
        paraphrases = Paraphrases(wordings, vectors, model, index.offers)
    return Reader(knowledge, index, paraphrases, datetime.now(UTC).year)


class _Writer(pickle.Pickler):
    """The index refers to the base, which has a cache of its own."""

    def persistent_id(self, obj: object) -> str | None:
        return "knowledge" if isinstance(obj, Knowledge) else None


class _Loader(pickle.Unpickler):
    knowledge: Knowledge

    def persistent_load(self, pid: object) -> Knowledge:
        return self.knowledge


def load_index(knowledge: Knowledge, cache: Path) -> Index:
    path = cache / f"reader-{_fingerprint(knowledge)}.pickle"
    # A damaged pickle can raise anything.
    with suppress(Exception), path.open("rb") as file:
        loader = _Loader(file)
        loader.knowledge = knowledge
        if isinstance(stored := loader.load(), Index):
            return stored
    index, written = Index(knowledge), io.BytesIO()
    _Writer(written).dump(index)
    _save(written, path)
    return index


def load_vectors(encoder: Encoder, sentences: list[str], cache: Path) -> Levels:
    """Only new sentences are encoded, so that an edit to the base does not cost them all again."""
    path = cache / f"vectors-{encoder.fingerprint}-int8.npz"
    known = {}
    with suppress(Exception), np.load(path) as stored:
        encoded = stored["sentences"].tobytes().decode().split("\n")
        if encoded == sentences:
            return np.asarray(stored["vectors"])
        known = dict(zip(encoded, stored["vectors"], strict=True))
    # Sorted, so that a chunk's sentences are of like length and make full batches.
    new = sorted({sentence for sentence in sentences if sentence not in known}, key=lambda one: (len(one), one))
    chunks = [new[start : start + CHUNK] for start in range(0, len(new), CHUNK)]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as threads:
        for chunk, levels in zip(chunks, threads.map(lambda few: quantised(encoder(few)), chunks), strict=True):
            known.update(zip(chunk, levels, strict=True))
    vectors = np.array([known[sentence] for sentence in sentences])
    written = io.BytesIO()
    np.savez(written, sentences=np.frombuffer("\n".join(sentences).encode(), np.uint8), vectors=vectors)
    _save(written, path)
    return vectors


def _fingerprint(knowledge: Knowledge) -> str:
    texts = [text for thing in knowledge.things for text in (thing.phrase, thing.about, *thing.aliases, "")]
    texts += [text for t in knowledge.traits for text in (t.id, t.question, *t.wordings, "", *t.opposites, str(t.rule))]
    digest = hashlib.sha256("\n".join([*texts, str(len(knowledge.words))]).encode())
    for path in sorted(Path(engine.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:20]


def _save(content: io.BytesIO, path: Path) -> None:
    try:
        write_and_prune(path, content.getbuffer(), KEPT)
    except OSError as error:
        log.warning("Cannot cache %s, so each start will build it: %s", path.name, error)
