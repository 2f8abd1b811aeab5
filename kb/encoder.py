"""Fetch and load the sentence encoder. The game plays without it."""

import hashlib
import logging
import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from engine.knowledge import Floats

log = logging.getLogger(__name__)
MODEL = "Xenova/all-MiniLM-L6-v2"
TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"
OFF = "off"
PATIENCE_SECONDS = 5
MOST_TOKENS, BATCH = 48, 32


class Encoder:
    """MiniLM as quantised ONNX. `folder` holds the two files, laid out as in the model's repository."""

    def __init__(self, folder: Path) -> None:
        # Its official builds otherwise report to their maker, under a lasting id of this machine.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        # Imported here, so that a game without the encoder pays nothing for them.
        import onnxruntime
        from tokenizers import Tokenizer

        weights = folder / WEIGHTS
        with weights.open("rb") as file:
            self.fingerprint = hashlib.file_digest(file, "sha256").hexdigest()[:20]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        options = onnxruntime.SessionOptions()
        # One short sentence gains nothing from more threads, and the arena would keep a batch's memory for good.
        options.intra_op_num_threads, options.enable_cpu_mem_arena, options.log_severity_level = 1, False, 3
        self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])

    def __call__(self, sentences: Sequence[str]) -> Floats:
        tokens = [self._tokens(sentence) for sentence in sentences]
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        vectors: dict[int, Floats] = {}
        for rows in map(iter, by_length.values()):
            while batch := list(islice(rows, BATCH)):
                vectors.update(zip(batch, self._pooled([tokens[row] for row in batch]), strict=True))
        return np.array([vectors[row] for row in range(len(tokens))], np.float32)

    def _tokens(self, sentence: str) -> list[int]:
        encoding = self._tokenizer.encode(sentence)
        return [token for token, real in zip(encoding.ids, encoding.attention_mask, strict=True) if real][:MOST_TOKENS]

    def _pooled(self, batch: list[list[int]]) -> Floats:
        ids = np.array(batch, np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        means = self._session.run(None, inputs)[0].mean(axis=1)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)


def load_encoder(setting: str | None, cache: Path) -> Encoder | None:
    """`setting` is `off`, or a folder. Without one, the model is downloaded once, into the cache."""
    if setting and setting.lower() == OFF:
        log.info("Playing without the sentence encoder: it is switched off.")
        return None
    try:
        return Encoder(Path(setting).expanduser() if setting else _downloaded(cache / "encoder"))
    except Exception as error:  # The hub, the tokenizer and the runtime each raise their own kinds.
        reason = (str(error).splitlines() or [type(error).__name__])[0]
        log.warning("Playing without the sentence encoder, so fewer wordings are understood: %s", reason)
        return None


def _downloaded(folder: Path) -> Path:
    missing = [name for name in (TOKENIZER, WEIGHTS) if not (folder / name).is_file()]
    if missing:
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
        from huggingface_hub.utils.tqdm import disable_progress_bars

        disable_progress_bars()
        for chatty in ("huggingface_hub", "httpx", "httpx2"):
            logging.getLogger(chatty).setLevel(logging.ERROR)
        # A download retries for half a minute, which with no network would hold up every start.
        get_hf_file_metadata(hf_hub_url(MODEL, TOKENIZER), token=False, timeout=PATIENCE_SECONDS)
        for name in missing:
            hf_hub_download(MODEL, name, local_dir=folder, token=False)
    return folder
