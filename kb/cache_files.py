"""Write a file of the cache."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile


def write_and_prune(path: Path, content: bytes | memoryview, kept: int) -> None:
    """It appears whole or not at all. Of the files whose names start like its own, the newest `kept` stay."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
    os.replace(file.name, path)
    alike = path.parent.glob(f"{path.name.partition('-')[0]}-*{path.suffix}")
    for old in sorted(alike, key=os.path.getmtime)[:-kept]:
        old.unlink(missing_ok=True)
