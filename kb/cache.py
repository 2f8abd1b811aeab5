"""Load the compiled base, compiling it when a fact or the compiler has changed."""

import hashlib
import logging
import os
import pickle
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
import platformdirs

import engine
from engine.knowledge import Knowledge
from kb.compiler import compile_base
from kb.dictionary import english_words
from kb.entries import DATA, source_files

log = logging.getLogger(__name__)
KEPT = 3


def load(folder: Path | None = None, cache: Path | None = None) -> Knowledge:
    folder = folder or Path(os.environ.get("HUNCH_KNOWLEDGE_DIR") or DATA)
    path = (cache or platformdirs.user_cache_path("hunch")) / f"knowledge-{_fingerprint(folder)}.pickle"
    try:
        knowledge = pickle.loads(path.read_bytes())
        if isinstance(knowledge, Knowledge):
            return knowledge
    except Exception as error:  # A damaged pickle can raise anything.
        log.debug("Compiling the knowledge base: %s", error)
    compiled = compile_base(folder)
    if compiled.problems:
        log.warning("The knowledge base has %d errors; `hunch kb check` lists them.", len(compiled.problems))
    knowledge = replace(compiled.knowledge, words=english_words())
    try:
        _save(knowledge, path)
    except OSError as error:
        log.warning("Cannot cache the knowledge base, so each start will compile it: %s", error)
    return knowledge


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(np.__version__.encode())
    code = [path for package in (Path(__file__), Path(engine.__file__)) for path in sorted(package.parent.glob("*.py"))]
    for path in source_files(folder) + code:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:20]


def _save(knowledge: Knowledge, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        pickle.dump(knowledge, file)
    os.replace(file.name, path)
    for old in sorted(path.parent.glob("knowledge-*.pickle"), key=os.path.getmtime)[:-KEPT]:
        old.unlink(missing_ok=True)
