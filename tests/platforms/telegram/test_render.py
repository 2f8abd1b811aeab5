"""Limits and links, at their edges."""

import pytest
from telegram import User

from bot.chat.events import Group
from bot.chat.replies import bold, text
from bot.platforms.telegram.links import Links
from bot.platforms.telegram.render import alert_text, message_html
from tests.platforms.telegram.markup import Violation, check_markup, units, visible_text


@pytest.mark.parametrize("heading", [None, User(1, "🧞" * 64, False)])
@pytest.mark.parametrize("filler", ["🟩", "<&>", "@a", "x"])
def test_a_long_message_keeps_its_end_within_the_limit(filler, heading):
    spans = text(filler * 3000, bold(filler * 1500), "the end")
    words = visible_text(message_html(spans, heading), "HTML")
    assert units(words) >= 4095 and words.endswith("the end")


def test_a_message_at_the_limit_is_whole():
    assert visible_text(message_html(text("&" * 4096)), "HTML") == "&" * 4096


def test_an_alert_is_cut_between_characters():
    assert alert_text(text("🟩" * 100)) == "🟩" * 100
    assert alert_text(text("🟩" * 101)) == "🟩" * 99 + "…"


@pytest.mark.parametrize("group", [Group("-5"), Group(str(-(2**52)), str(2**31 - 1))])
def test_a_link_holds_its_group_and_survives_no_change(group):
    links = Links("Bot", "key")
    payload = links.url(group).removeprefix("https://t.me/Bot?start=")
    assert len(payload) <= 64 and links.verify(payload) == group
    assert Links("Bot", "another key").verify(payload) is None
    for position, letter in enumerate(payload):
        assert links.verify(payload[:position] + ("B" if letter == "A" else "A") + payload[position + 1 :]) is None


@pytest.mark.parametrize("source", ["<b>x", "<b><i>x</b></i>", "<x>y</x>", "a < b", "a & b", "", "🟩" * 2049])
def test_the_fake_refuses_bad_text(source):
    with pytest.raises(Violation):
        visible_text(source, "HTML")


def test_the_fake_counts_callback_data_in_bytes():
    with pytest.raises(Violation):
        check_markup({"inline_keyboard": [[{"text": "x", "callback_data": "é" * 33}]]})
