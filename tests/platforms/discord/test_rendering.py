"""Escaping, paging and packing, as pure functions."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.replies import Button, Span, Style, bold, lines, plain, quiet, text
from bot.platforms.discord.components import FIELD_ID, packed, submitted_text
from bot.platforms.discord.markdown import CONTENT_LIMIT, pages
from bot.platforms.utf16 import trimmed, units


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("**a** _b_ ~~c~~ `d` ||e|| \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \`d\` \|\|e\|\| \\"),
        ("[a](https://b.example)", r"\[a\](https\://b.example)"),
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("@everyone @here <@1> <@&1>", "@\u200beveryone @\u200bhere \\<@\u200b1> \\<@\u200b&1>"),
        ("<#1> <t:1> </top:1> :smile:", r"\<#1> \<t\:1> \</top\:1> \:smile:"),
        ("# a\n-# b\n> c\n>>> d\n  - e\n* f", "\\# a\n\\-# b\n\\> c\n\\>>> d\n  \\- e\n\\* f"),
        # Discord shows this as "3. Is it alive?", and does not take it for a list.
        ("3. Is it alive?", r"3\. Is it alive?"),
    ],
)
def test_markup_is_escaped(words, sent):
    assert pages(text(words)) == [sent]


@pytest.mark.parametrize(
    "words",
    [
        "Hunch #128 🧞\nIt read me in 14 · I read it in 9\n🟩🟩▫️🟩🔸▫️🟩🔥🎯",
        "🤥 Caught the lie · ⚡ Duel won · 5-day streak",
        "5-day streak",
        "1.5 m (or so): is it man-made? Use /resume.",
    ],
)
def test_the_card_and_ordinary_lines_are_sent_as_they_are(words):
    assert pages(text(words)) == [words]


def test_markup_cannot_be_put_together_from_two_spans():
    assert pages(text("4", ".", " ", "https:", "//a")) == [r"4\. https\://a"]


def test_styles():
    board = lines(quiet("Question 1"), text(bold("a "), Span("b ", Style.YES), "c ", quiet("d")), bold(" "), bold("\\"))
    assert pages(board) == ["-# Question 1\n**a b** c d\n \n**\\\\**"]


def test_no_page_is_empty():
    assert pages(()) == pages(text("\n \n")) == ["\u200b"]


def test_the_end_of_a_long_board_stays_on_one_page():
    ending = "Hunch #8\n🎯\nDuel won"
    assert pages(lines(*["a" * 993] * 2, ending))[-1].endswith(ending)


_PIECES = st.tuples(st.text("ab1 .:/@#>-*_\\|<🐘", min_size=1, max_size=8), st.sampled_from([1, 1, 40, 400]))
_SPANS = st.builds(Span, _PIECES.map(lambda piece: piece[0] * piece[1]), st.sampled_from(Style)) | st.just(Span("\n"))


@settings(deadline=None, max_examples=60, database=None)
@given(st.lists(_SPANS, max_size=12))
def test_pages_fit_and_lose_nothing(spans):
    sent = pages(tuple(spans))
    assert all(0 < units(page) <= CONTENT_LIMIT for page in sent)
    displayed = re.sub(r"\\(\W|_)|^-# |\*\*|\|\||\u200b", r"\1", "\n".join(sent), flags=re.MULTILINE)
    assert "".join(displayed.split()) == "".join(plain(tuple(spans)).split())


def test_trimming_never_halves_an_emoji():
    assert trimmed("🐘" * 41, 80) == "🐘" * 39 + "…"
    assert trimmed("🐘" * 40, 80) == "🐘" * 40


@pytest.mark.parametrize(
    ("widths", "expected"),
    [
        ([2, 3, 2], [2, 3, 2]),
        ([1, 1, 1, 1, 1, 1, 3], [2, 2, 1, 1, 3]),
        ([7], [5, 2]),
        ([3, 3, 3, 3, 3, 3], [5, 5, 5, 3]),
        ([1] * 25, [5] * 5),
    ],
)
def test_rows_are_packed_in_order(widths, expected):
    rows = tuple(tuple(Button(f"{row}.{n}", "x") for n in range(width)) for row, width in enumerate(widths))
    result = packed(rows)
    assert [len(row) for row in result] == expected
    assert sum(result, ()) == sum(rows, ())


def test_a_submit_is_read_from_either_layout():
    field = {"type": 4, "custom_id": FIELD_ID, "value": "is it red?"}
    assert submitted_text({"components": [{"type": 18, "component": field}]}) == "is it red?"
    assert submitted_text({"components": [{"type": 1, "components": [field]}]}) == "is it red?"
    assert submitted_text({"components": []}) == ""
