"""Teach the genie the thing that stumped it."""

import asyncio

from bot.chat.buttons import command_button, number
from bot.chat.replies import Reply, Text, Tone, bold, lines, paragraphs, quiet, rows, text
from bot.chat.visit import Visit
from bot.store.lessons import MOST_TAUGHT, Answers
from bot.store.records import Home
from engine import guesser
from engine.guesser import ThinkRound
from engine.memory import Lesson
from engine.portrait import separator

QUESTIONS = 3
_ANSWERS = {"y": ("Yes", 1.0, Tone.YES), "d": ("Don't know", 0.0, Tone.PLAIN), "n": ("No", -1.0, Tone.NO)}
FULL = Reply(text(f"You have taught me {MOST_TAUGHT} things, which is all that I take. Remove one with /taught."))
NOT_YOURS = Reply(text("That is not a thing that you taught me."))


async def teach(visit: Visit, round_: ThinkRound, home: Home | None) -> Reply:
    """It is saved at once. The questions that follow are optional."""
    assert round_.named is not None
    like = await asyncio.to_thread(guesser.best_guess, visit.knowledge, round_)
    lesson = await visit.store.lessons.teach(visit.player.id, round_.named, like, round_.answers, home)
    if lesson is None:
        return FULL
    visit.genie.recall.forget_lessons()
    saved = lines(
        # Nobody has approved the name yet, so a group that sees everything does not see it from the genie.
        text("📝 I have learned ", "it" if visit.exposed else bold(lesson.name), ", and can guess it for you."),
        quiet("An admin can approve it for the whole group, with /taught.") if home else None,
    )
    return await _question(visit, lesson, QUESTIONS, saved, replaces=False)


async def refine(visit: Visit, words: str) -> list[Reply]:
    answers: Answers
    match words.split():
        case [wanted, left, answer, trait] if answer in _ANSWERS and trait in visit.knowledge.trait_index:
            answers = ((trait, _ANSWERS[answer][1]),)
        case [wanted]:
            left, answers = "0", ()
        case _:
            return [NOT_YOURS]
    lesson = await visit.store.lessons.refine(visit.player.id, number(wanted) or 0, answers)
    if lesson is None:
        return [NOT_YOURS]
    visit.genie.recall.forget_lessons()
    return [await _question(visit, lesson, min(number(left) or 0, QUESTIONS), (), replaces=visit.redraws)]


async def _question(visit: Visit, lesson: Lesson, left: int, above: Text, *, replaces: bool) -> Reply:
    knowledge, private = visit.knowledge, not visit.exposed
    asked = [trait for trait, _ in lesson.answers]
    trait = await asyncio.to_thread(separator, knowledge, lesson.like, asked) if left else None
    if trait is None:
        return Reply(above or text("📝 Noted. I shall not be caught out twice."), private=private, replaces=replaces)
    question = lines(quiet(f"Help me tell it from {knowledge.thing(lesson.like).phrase}."), bold(trait.question))
    answers = [
        command_button(label, "refine", lesson.number, left - 1, key, trait.id, tone=tone)
        for key, (label, _, tone) in _ANSWERS.items()
    ]
    buttons = rows(answers, [command_button("That's enough", "refine", lesson.number)])
    return Reply(paragraphs(above, question), buttons, private, replaces)
