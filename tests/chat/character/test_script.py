"""The rules that every line keeps."""

import re

from bot.chat.character.script import Moment, script
from bot.chat.replies import Mood
from engine.heat import Heat
from engine.words import fold

LINES = [line for part in script().values() for line in part.lines]
HEATS = [Moment(heat) for heat in Heat]
BEFORE_THE_CALL = [Moment.HIDING, Moment.ANSWERING, Moment.CLOSING, Moment.HINTING, *HEATS]


def matching(pattern, moments=Moment):
    return [line for moment in moments for line in script()[moment].lines if re.search(pattern, line, re.IGNORECASE)]


def test_every_moment_and_mood_has_short_lines_of_its_own():
    assert set(script()) == set(Moment)
    assert {part.mood for part in script().values()} == set(Mood)
    assert min(len(part.lines) for part in script().values()) >= 6
    assert len(set(map(fold, LINES))) == len(LINES) >= 300
    assert [line for line in LINES if len(line) > 60 or not line.isprintable()] == []


def test_no_line_can_be_taken_for_a_question_a_guess_or_an_answer(reader):
    assert matching(r"\?|\bis it\b|\bguess|\b(yes|no|sometimes)\b|^probably") == []
    assert matching(rf"\b({'|'.join(Heat)})\b", HEATS) == []
    assert [line for line in LINES if reader.names.senses(line, typos=False)] == []


def test_no_line_seems_to_vouch_for_an_answer():
    assert matching(r"\b(l(ie|ying|iar)|tru(e|th|st)|honest|swear|fib|believe)", BEFORE_THE_CALL) == []
