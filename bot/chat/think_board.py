"""Draw the think round."""

from bot.chat.buttons import Keypad, Verb, command_button
from bot.chat.character.asides import Aside
from bot.chat.moves import ANSWERS
from bot.chat.replies import Button, Rows, Text, Tone, bold, counted, lines, meter, paragraphs, quiet, rows, text
from engine import guesser, scoring
from engine.game import Game
from engine.guesser import Ending, Prompt, Response, ThinkRound
from engine.knowledge import Knowledge
from engine.memory import Memory, is_taught

LABELS = {
    Response.YES: "Yes",
    Response.PROBABLY: "Probably",
    Response.DONT_KNOW: "Don't know",
    Response.PROBABLY_NOT: "Probably not",
    Response.NO: "No",
}
_TONES = {Response.YES: Tone.YES, Response.NO: Tone.NO}
# A weaker hunch is noise, and a stronger one spoils the guess.
HUNCH_EVERY, WEAK_HUNCH, STRONG_HUNCH = 4, 0.18, 0.5
SHOWN_DIFFERENCES = 5


def board(
    knowledge: Knowledge, game: Game, round_: ThinkRound, keypad: Keypad, memory: Memory, aside: Aside
) -> tuple[Text, Rows]:
    def answer(response: Response) -> Button:
        return keypad(LABELS[response], Verb.ANSWER, response, _TONES.get(response, Tone.PLAIN))

    back = keypad("Back", Verb.BACK) if round_.can_go_back else None
    prompt = round_.prompt
    if prompt is None:
        return (
            lines(text("🏳️ ", bold("I give up."), " What was it? Tell me its name."), aside.spoken),
            rows(
                [keypad("Tell me", Verb.TELL, tone=Tone.MAIN), keypad("I won't say", Verb.WITHHOLD)],
                [keypad("Keep going", Verb.KEEP_GOING) if game.can_keep_going else None, back],
            ),
        )
    if prompt.is_guess:
        thing = memory.thing(knowledge, prompt.subject)
        heading = f"Guess {len(round_.guesses) + 1} of {len(round_.guesses) + round_.guesses_left}"
        guess = text("🔮 ", bold(f"Is it {thing.phrase}?"), f" {thing.emoji}")
        return (
            lines(quiet(heading), guess, _confidence(prompt, aside), aside.line),
            rows([answer(Response.YES), answer(Response.NO)], [back]),
        )
    question = lines(
        quiet(f"Question {round_.questions + 1} of {round_.question_limit}"),
        bold(knowledge.trait(prompt.subject).question),
        _confidence(prompt, aside) if round_.turns else None,
        _hunch(knowledge, round_, prompt) or (aside.line if round_.turns else None),
    )
    return (
        paragraphs(None if round_.turns else lines(_opening(knowledge, game, round_), aside.spoken), question),
        rows(
            [answer(Response.YES), answer(Response.NO)],
            [answer(Response.PROBABLY), answer(Response.DONT_KNOW), answer(Response.PROBABLY_NOT)],
            [back, keypad("Skip", Verb.SKIP) if game.can_skip else None],
        ),
    )


def ending(knowledge: Knowledge, game: Game, round_: ThinkRound, memory: Memory) -> Text:
    against_par = "You play against par: the turns that I would need for my own secret." if game.is_duel else None
    if round_.thing is None:
        left = round_.ending is Ending.LEFT
        return lines(
            "Keep your secret, then." if left else "You beat me, but a stump counts only for a thing that I know.",
            against_par,
        )
    thing = memory.thing(knowledge, round_.thing)
    if round_.ending is Ending.GUESSED:
        return text(
            f"{thing.emoji} ", bold(_capital(thing.phrase) + "!"), f" I read you in {counted(round_.turns, 'turn')}."
        )
    differences = [
        text(
            f"• {knowledge.trait(step.prompt.subject).question} You said {LABELS[step.response].lower()}; I say ",
            ANSWERS[knowledge.fact(thing.id, step.prompt.subject)],
        )
        for step in guesser.contradictions(knowledge, round_)
    ]
    if scoring.is_fair_stump(knowledge, round_):
        verdict = lines("You stumped me, fair and square.")
    elif thing.id in round_.guesses:
        verdict = lines("But I guessed that, and you said no!", against_par)
    else:
        verdict = lines("Your answers don't fit it well enough for the stump to count.", against_par)
    return lines(text("So it was ", bold(thing.phrase), f" {thing.emoji}"), *differences[:SHOWN_DIFFERENCES], verdict)


def afterthoughts(knowledge: Knowledge, round_: ThinkRound, keypad: Keypad) -> list[Button | None]:
    return [
        keypad("📝 Teach", Verb.TEACH, tone=Tone.MAIN) if round_.named else None,
        command_button("🚩 Flag a fact", "dispute", keypad.game) if guesser.contradictions(knowledge, round_) else None,
    ]


def _opening(knowledge: Knowledge, game: Game, round_: ThinkRound) -> Text:
    realm = knowledge.realms.get(round_.realm or "")
    what = (
        f"anything in {realm.name} {realm.emoji}"
        if realm
        else "an animal, a food, an object, a person, a character, a place"
    )
    return lines(
        text("🧞 ", bold("Think of something:"), f" {what}. Keep it to yourself, and I will guess it."),
        "Then you guess mine (Skip goes straight there). Fewer turns wins." if game.is_duel else None,
    )


def _confidence(prompt: Prompt, aside: Aside) -> Text:
    return text(aside.face, f"{meter(prompt.confidence)} {min(max(prompt.confidence, 0.01), 0.99):.0%} sure")


def _hunch(knowledge: Knowledge, round_: ThinkRound, prompt: Prompt) -> Text | None:
    if not round_.questions or round_.questions % HUNCH_EVERY or not WEAK_HUNCH <= prompt.confidence <= STRONG_HUNCH:
        return None
    if is_taught(prompt.hunch):
        return None
    return text(quiet(f"I have a hunch: {knowledge.thing(prompt.hunch).phrase}…"))


def _capital(phrase: str) -> str:
    """Only a leading lower-case word is raised; an iPhone's name stays as it is."""
    return phrase[0].upper() + phrase[1:] if phrase.split()[0].islower() else phrase
