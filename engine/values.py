"""One `replace` for every frozen value.

Most are dataclasses. Those that a turn makes, hashes or decodes by the dozen are msgspec's structs, for their speed.
"""

import dataclasses
from typing import TYPE_CHECKING

from msgspec import Struct, structs

if TYPE_CHECKING:
    # mypy takes structs for dataclasses, and checks the fields' names in calls of this function alone.
    from dataclasses import replace as replace
else:

    def replace(value, /, **changes):
        return (structs.replace if isinstance(value, Struct) else dataclasses.replace)(value, **changes)
