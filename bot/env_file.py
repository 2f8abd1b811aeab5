"""Read a `.env` file as editors save it. An error names the line and never shows it, since it may hold a token."""

from pathlib import Path

from dotenv.parser import Binding, parse_stream

_CURLY_QUOTES = tuple("“”„‘’«»")


class SettingsError(Exception):
    """The message is fit to show an operator, and holds no secret."""


def read_env_file(path: Path) -> dict[str, str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            bindings = list(parse_stream(file))
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}") from None
    for binding in bindings:
        if fault := _fault(binding):
            source = binding.original.string
            line = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
            raise SettingsError(f"{path}, line {line}: {fault}")
    # A template's blank line must not undo a value that was pasted above it.
    return {binding.key: binding.value for binding in bindings if binding.key and binding.value}


def _fault(binding: Binding) -> str | None:
    name, value = binding.key, binding.value
    if "\0" in binding.original.string:
        return "this is not UTF-8 text; save it as UTF-8"
    if binding.error or (name and (value is None or not name.isprintable())):
        return "expected NAME=value"
    if not (name and value and name.startswith("HUNCH_")):
        return None
    if value.startswith(_CURLY_QUOTES):
        return f"{name} is in curly quotes; use straight ones, or none"
    if not value.strip().isprintable():
        return f"{name} holds a line break or an invisible character; type it again, without double quotes"
    return None
