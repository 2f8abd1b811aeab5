"""`codex`: look up, browse or draw what the genie knows."""

import asyncio

from rapidfuzz import fuzz

from bot.chat.buttons import command_button, number
from bot.chat.replies import Button, Reply, Text, Tone, bold, in_pairs, lines, paragraphs, quiet, rows, text
from bot.chat.visit import Visit
from engine.knowledge import Knowledge, Thing
from engine.memory import Lesson
from engine.portrait import telling_traits
from engine.reading import MAX_LENGTH
from engine.words import fold

PAGE, FACTS = 8, 6
# A random draw is of at least this fame, so that the player can answer for it.
DRAWN_FAME = 5
# How alike, out of 100, a search must be to a taught name.
ALIKE = 85
_RANDOM = command_button("🎲 Random", "entry")
_REALMS = command_button("Realms", "browse")


async def search(visit: Visit, words: str) -> list[Reply]:
    if not words:
        return await browse(visit, "")
    if words.lower() == "random":
        return await entry(visit, "")
    names, words, lessons = visit.genie.reader.names, words[:MAX_LENGTH], await _lessons(visit)
    taught = [one for one in lessons if fuzz.partial_ratio(fold(words), fold(one.name)) >= ALIKE]
    if same := [one for one in taught if fold(one.name) == fold(words)]:
        return [Reply(_lesson(visit.knowledge, same[0]), rows([_RANDOM, _REALMS]))]
    thing, senses, others = await asyncio.to_thread(
        lambda: (names.find(words), names.senses(words), [*names.complete(words, PAGE), *names.near(words)])
    )
    if thing:
        return [await _entry(visit, thing, [one for one in senses if one is not thing])]
    found = [command_button(f"📝 {one.name}", "entry", one.id) for one in taught] + _buttons(others)
    said = "📖 One of these?" if found else "📖 I know nothing by that name. Stump me with it in /think, and teach me."
    return [Reply(text(said), rows(*in_pairs(found[:PAGE]), [_RANDOM, _REALMS]))]


async def entry(visit: Visit, thing_id: str) -> list[Reply]:
    knowledge = visit.knowledge
    if not thing_id:
        familiar = [thing for thing in knowledge.things if thing.fame >= DRAWN_FAME and thing.pool]
        return [await _entry(visit, visit.genie.random.choice(familiar), [])]
    if thing_id in knowledge.thing_index:
        return [await _entry(visit, knowledge.thing(thing_id), [])]
    for lesson in await _lessons(visit):
        if lesson.id == thing_id:
            return [Reply(_lesson(knowledge, lesson), rows([_RANDOM, _REALMS]), replaces=visit.redraws)]
    return await browse(visit, "")


async def browse(visit: Visit, words: str) -> list[Reply]:
    knowledge, (realm_id, _, page_word) = visit.knowledge, words.partition(" ")
    realm, page = knowledge.realms.get(realm_id), number(page_word) or 0
    if realm is None:
        lessons = await _lessons(visit)
        said = lines(
            text("📖 ", bold(f"I know {len(knowledge.things):,} things."), " Browse, or search: /codex toaster"),
            f"📝 And I was taught: {', '.join(one.name for one in lessons[::-1][:PAGE])}" if lessons else None,
        )
        realms = [command_button(f"{one.emoji} {one.name}", "browse", one.id) for one in knowledge.realms.values()]
        return [Reply(said, rows(*in_pairs(realms), [_RANDOM]), replaces=visit.redraws)]
    things = [thing for thing in knowledge.things if thing.realm == realm.id]
    buttons = rows(
        *in_pairs(_buttons(things[page * PAGE :][:PAGE])),
        [
            command_button("◀ Previous", "browse", realm.id, page - 1) if page else None,
            _REALMS,
            command_button("Next ▶", "browse", realm.id, page + 1) if len(things) > (page + 1) * PAGE else None,
        ],
    )
    said = text(f"{realm.emoji} ", bold(realm.name.capitalize()), f": {len(things):,} things, the most familiar first")
    return [Reply(said, buttons, replaces=visit.redraws)]


async def _lessons(visit: Visit) -> tuple[Lesson, ...]:
    recalled = await visit.genie.recall.of(visit.player.id, visit.here)
    return (recalled.shared() if visit.exposed else recalled).memory.lessons


async def _entry(visit: Visit, thing: Thing, namesakes: list[Thing]) -> Reply:
    knowledge = visit.knowledge
    traits = await asyncio.to_thread(telling_traits, knowledge, thing.id, FACTS)
    aliases = f"Also called {', '.join(thing.aliases[:4])}" if thing.aliases else None
    words = paragraphs(
        lines(text(f"{thing.emoji} ", bold(thing.name)), thing.about, aliases and quiet(aliases)),
        lines(*(f"✅ {trait.question}" for trait in traits)),
        quiet(knowledge.realms[thing.realm].name.capitalize()),
    )
    think = command_button("💭 Think", "think", tone=Tone.MAIN)
    return Reply(words, rows(*in_pairs(_buttons(namesakes[:4])), [think, _RANDOM, _REALMS]), replaces=visit.redraws)


def _lesson(knowledge: Knowledge, lesson: Lesson) -> Text:
    yeses = [trait for trait, leaning in lesson.answers if leaning > 0 and trait in knowledge.trait_index]
    return paragraphs(
        lines(text("📝 ", bold(lesson.name)), "A thing that I was taught."),
        lines(*(f"✅ {knowledge.trait(trait).question}" for trait in yeses[-FACTS:])),
    )


def _buttons(things: list[Thing]) -> list[Button]:
    return list(
        {thing.id: command_button(f"{thing.emoji} {thing.name}", "entry", thing.id) for thing in things}.values()
    )
