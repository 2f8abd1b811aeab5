"""What a figure was measured on."""

import os
import platform
import re
from pathlib import Path


def described() -> str:
    load = f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
    return f"Python {platform.python_version()}, {platform.machine()}, {load}"


def resident_mb(process: int | str = "self") -> float:
    """Linux only."""
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024
