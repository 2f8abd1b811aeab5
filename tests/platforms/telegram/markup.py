"""What the Bot API accepts as a message's text and keyboard."""

import html
import re

TAGS = {"b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "a", "code", "pre", "tg-spoiler", "blockquote"}
ACTIONS = {"url", "callback_data", "copy_text", "switch_inline_query"}


class Refusal(Exception):
    def __init__(self, description, status=400, **parameters):
        super().__init__(description)
        self.status, self.parameters = status, parameters


class Violation(Refusal):
    """A request that no correct bot makes."""

    def __init__(self, description):
        super().__init__(f"Bad Request: {description}")


def units(words):
    return len(words.encode("utf-16-le")) // 2


def visible_text(source, parse_mode):
    words = _parse_html(source) if parse_mode == "HTML" else source
    if not words.strip():
        raise Violation("message text is empty")
    if units(words) > 4096:
        raise Violation("message is too long")
    return words


def _parse_html(source):
    opened, words = [], ""
    for position, part in enumerate(re.split(r"(<[^<>]*>)", source)):
        if position % 2 == 0:
            if re.search(r"[<>]|&(?!(lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);)", part):
                raise Violation("can't parse entities: unescaped character")
            words += html.unescape(part)
            continue
        tag = re.fullmatch(r'<(/?)([a-z-]+)( [a-z]+="[^"]*")?>', part)
        if not tag or tag[2] not in TAGS:
            raise Violation("can't parse entities: unsupported start tag")
        if not tag[1]:
            opened.append(tag[2])
        elif not opened or opened.pop() != tag[2]:
            raise Violation("can't parse entities: unmatched end tag")
    if opened:
        raise Violation("can't parse entities: can't find end tag")
    return words


def check_markup(markup):
    rows = markup.get("inline_keyboard", [])
    if sum(map(len, rows)) > 100 or any(len(row) > 8 for row in rows):
        raise Violation("reply markup is too long")
    for button in (button for row in rows for button in row):
        if not button["text"] or len(button.keys() & ACTIONS) != 1:
            raise Violation("text buttons are unallowed in the inline keyboard")
        if "callback_data" in button and not 1 <= len(button["callback_data"].encode()) <= 64:
            raise Violation("BUTTON_DATA_INVALID")
        if "url" in button and not re.fullmatch(r"https://t\.me/\w+\?start=[A-Za-z0-9_-]{1,64}", button["url"]):
            raise Violation("BUTTON_URL_INVALID")
        if not 1 <= units(button.get("copy_text", {"text": "x"})["text"]) <= 256:
            raise Violation("BUTTON_COPY_TEXT_INVALID")
        if button.get("style") not in (None, "primary", "success", "danger"):
            raise Violation("invalid button style specified")
