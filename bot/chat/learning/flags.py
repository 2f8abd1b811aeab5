"""Players flag a wrong fact after a round, or a wrong reading during one. The operator reviews them."""

from bot.chat import notices
from bot.chat.buttons import command_button, number
from bot.chat.moves import ANSWERS
from bot.chat.names import one_line
from bot.chat.replies import Reply, bold, rows, shortened, text
from bot.chat.review import finished
from bot.chat.visit import Visit
from bot.store.reports import Flag
from engine import guesser
from engine.facts import Fact
from engine.guesser import LEANING

LABEL_LENGTH, OFFERED = 60, 24
THANKS = "🚩 Flagged, for my keeper to look into."
TOO_MANY = "You have many flags waiting already. Try again once they have been looked into."


async def misread(visit: Visit, words: str) -> list[Reply]:
    rewording = visit.genie.rewordings.get(visit.player.id)
    if rewording is None:
        return [Reply(text("I no longer have your words. Ask it again, which is free, and then flag it."))]
    typed, reading = rewording
    return [await _flag(visit, Flag(reading, one_line(typed)), replaces=False)]


async def flag_answer(visit: Visit, words: str) -> list[Reply]:
    """Its buttons narrow it down: the game, then the move, then what the answer should have been."""
    game_id, *chosen = words.split() or [""]
    session = await finished(visit, game_id)
    if session is None or (round_ := session.game.secret) is None:
        return [notices.GAME_GONE]
    # The lie is no fault, so each is offered with its true answer.
    told = {
        position: (move.query, move.answer.negated() if position == round_.lie and not move.corrected else move.answer)
        for position, move in enumerate(round_.moves)
        if move.query and move.answer is not None
    }
    position = number(chosen[0]) if chosen else None
    if position is None or position not in told:
        buttons = [
            command_button(f"{shortened(query.reading, LABEL_LENGTH)} {ANSWERS[fact].text}", "flag", session.id, place)
            for place, (query, fact) in told.items()
        ]
        return [Reply(text("🚩 Which of my facts is wrong?"), rows(*([button] for button in buttons[:OFFERED])))]
    query, fact = told[position]
    claims = {other.name.lower(): other for other in ANSWERS if other is not fact}
    if (claim := claims.get(chosen[-1])) is None:
        buttons = [command_button(ANSWERS[one].text, "flag", session.id, position, key) for key, one in claims.items()]
        return [Reply(text(bold(query.reading), " What should I have said?"), rows(buttons), replaces=visit.redraws)]
    if clause := query.lone_trait:
        flag = _about(visit, round_.secret, clause.subject, claim.negated() if clause.negated else claim)
    else:
        flag = Flag(query.reading, claim.name, round_.secret)
    return [await _flag(visit, flag, replaces=visit.redraws)]


async def dispute(visit: Visit, words: str) -> list[Reply]:
    """A think round's player stands by an answer that went against the facts."""
    game_id, _, trait = words.partition(" ")
    session = await visit.store.games.get(number(game_id) or 0)
    if session is None or session.player != visit.player.id:
        return [notices.NOT_YOURS if session else notices.GAME_GONE]
    think = session.game.think
    if think is None or think.thing is None:
        return [notices.GAME_GONE]
    differing = guesser.contradictions(visit.knowledge, think)
    claims = {step.prompt.subject: Fact.YES if LEANING[step.response] > 0 else Fact.NO for step in differing}
    if trait in claims:
        return [await _flag(visit, _about(visit, think.thing, trait, claims[trait]), replaces=False)]
    buttons = [
        command_button(f"{visit.knowledge.trait(id_).question} {ANSWERS[claim].text}", "dispute", session.id, id_)
        for id_, claim in claims.items()
    ]
    asked = text("🚩 Which answer do you stand by?")
    return [Reply(asked, rows(*([button] for button in buttons[:OFFERED])), private=not visit.exposed)]


def _about(visit: Visit, thing: str, trait_id: str, claim: Fact) -> Flag:
    trait = visit.knowledge.trait(trait_id)
    return Flag(trait.question, claim.name, visit.knowledge.thing(thing).id, trait.id)


async def _flag(visit: Visit, flag: Flag, *, replaces: bool) -> Reply:
    return Reply(text(THANKS if await visit.store.reports.flag(visit.player.id, flag) else TOO_MANY), replaces=replaces)
