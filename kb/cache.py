"""Load the compiled base, compiling it when a fact or the compiler has changed."""

import hashlib
import logging
import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

import engine
from engine.knowledge import Knowledge
from engine.values import replace
from kb.cache_files import write_and_prune
from kb.compiler import compile_base
from kb.dictionary import english_words
from kb.entries import DATA, source_files

log = logging.getLogger(__name__)
KEPT = 4


class KnowledgeError(Exception):
    """The message is fit to show an operator."""


def data_folder() -> Path:
    return Path(os.environ.get("HUNCH_KNOWLEDGE_DIR") or DATA)


def load(folder: Path | None = None, cache: Path | None = None) -> Knowledge:
    folder = folder or data_folder()
    if not source_files(folder):
        raise KnowledgeError(f"HUNCH_KNOWLEDGE_DIR is {folder}, which is no folder of .txt files")
    path = (cache or platformdirs.user_cache_path("hunch")) / f"knowledge-{_fingerprint(folder)}.pickle"
    try:
        with path.open("rb") as file:
            knowledge = pickle.load(file)
        if isinstance(knowledge, Knowledge):
            return knowledge
    except Exception as error:  # A damaged pickle can raise anything.
        log.debug("The cached knowledge base is unusable: %s", error)
    log.info("Compiling the knowledge base. That takes up to a minute, and only once")
    compiled: tuple[Knowledge, int] = _compile_apart(folder)
    knowledge, errors = compiled
    if errors:
        log.warning("The knowledge base has %d errors; `hunch kb check` lists them.", errors)
    try:
        write_and_prune(path, pickle.dumps(knowledge, pickle.HIGHEST_PROTOCOL), KEPT)
    except OSError as error:
        log.warning("Cannot cache the knowledge base, so each start will compile it: %s", error)
    return knowledge


def _compile_apart(folder: Path) -> Any:
    """In a process of its own, since this one would never give the compiler's memory back."""
    program = f"import sys; sys.path[:] = {sys.path!r}; from kb.cache import _compile; _compile(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", program, folder], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode:
        raise KnowledgeError(f"Compiling the knowledge base in {folder} failed. It needs about 1 GB of free memory")
    return pickle.loads(done.stdout)


def _compile(folder: str) -> None:
    compiled = compile_base(Path(folder))
    knowledge = replace(compiled.knowledge.packed(), words=english_words())
    pickle.dump((knowledge, len(compiled.problems)), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(np.__version__.encode())
    code = [path for package in (Path(__file__), Path(engine.__file__)) for path in sorted(package.parent.glob("*.py"))]
    for path in source_files(folder) + code:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:20]
