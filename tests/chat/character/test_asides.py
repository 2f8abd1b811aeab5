from collections import Counter
from random import Random

import pytest

from bot.chat.buttons import GamePress, Keypad, Verb, parse
from bot.chat.character.asides import EMOJI
from bot.chat.character.script import Moment, script
from bot.chat.commands import COMMANDS
from bot.chat.events import Command
from bot.chat.play import play
from bot.chat.replies import Mood
from bot.chat.screens import Scene, draw
from bot.chat.turn import Turn
from engine import game as games
from engine.difficulty import Difficulty
from engine.game import Hidden, Mode

MOMENTS = {line: moment for moment, part in script().items() for line in part.lines}


def heard(replies):
    return [span.text for reply in replies for span in reply.text if span.text in MOMENTS]


def moments(player):
    return [MOMENTS[line] for line in heard(player.replies)]


def moods(player):
    return [span.mood for reply in player.replies for span in reply.text if span.mood]


def wander(reader, mode, number):
    """Every line of one game, played by somebody who never admits a guess and keeps changing their mind."""
    random, revision, said, backs = Random(number), 0, [], 0
    hidden = None if mode is Mode.THINK else Hidden("giraffe", 2)
    turn = Turn(games.start(reader.knowledge, mode, Difficulty.EASY, hidden), begun=True)
    for _ in range(150):
        changed_round = turn.before is not None and type(turn.before.round) is not type(turn.game.round)
        scene = Scene(Keypad(number, revision), True, False, False, changed_round)
        replies = draw(reader.knowledge, turn, scene)
        said += heard(replies)
        if turn.game.result:
            break
        presses = [parse(button.id) for reply in replies for row in reply.buttons for button in row]
        actions = [one for one in presses if isinstance(one, GamePress) and one.verb is not Verb.SKIP]
        if (think := turn.game.think) and think.prompt and think.prompt.is_guess:
            actions = actions[1:]
        if turn.game.can_keep_going:
            actions = [one for one in actions if one.verb in (Verb.KEEP_GOING, Verb.BACK)]
        action = random.choice([*actions * 3, Command("ask", random.choice(["toaster", "zebra", "girafe", "eh"]))])
        if random.random() < 0.02:
            backs = random.randint(2, 4)
        if backs:
            action, backs = GamePress(number, revision, Verb.BACK), backs - 1
        turn = play(reader, turn.game, action)
        revision += turn.game != turn.before
    return said


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        (Mode.THINK, {Moment.UNDONE, Moment.SECOND_WIND, Moment.CONCEDING, Moment.MISSED}),
        (Mode.DUEL, {Moment.UNDONE, Moment.HIDING, Moment.ANSWERING, Moment.HINTING}),
    ],
)
def test_no_line_repeats_within_a_game(reader, mode, expected):
    played = [wander(reader, mode, number) for number in range(12)]
    assert [line for said in played for line, times in Counter(said).items() if times > 1] == []
    assert {MOMENTS[line] for said in played for line in said} >= expected
    assert len({said[0] for said in played}) > 3


async def test_the_stored_game_keeps_lines_apart_through_back_and_redraws(ann):
    await ann.command("think")
    said = heard(ann.replies)
    for words in ["/resume", "hmm", *["no", "back"] * 5, "/resume"]:
        await ann.type(words)
        said += heard(ann.replies)
    assert len(set(said)) == len(said) == 11


async def test_lines_and_moods_follow_a_duel(ann, hide):
    hide("giraffe", 2)
    await ann.command("duel")
    assert (moments(ann), moods(ann)) == ([Moment.OPENING], [Mood.CURIOUS])
    await ann.think_of("cat", "cat", start=False)
    assert (moments(ann), moods(ann)) == ([Moment.GLOATING, Moment.HIDING], [Mood.TRIUMPHANT, Mood.SURE])
    assert "the duel is yours" in ann.text
    await ann.type("toaster")
    assert (moments(ann), moods(ann)) == ([Moment.COLD], [Mood.TRIUMPHANT])
    await ann.type("is it alive")
    await ann.type("can it fly")
    await ann.press("Call the lie")
    await ann.press("Can it fly? Yes")
    assert (moments(ann), moods(ann)) == ([Moment.CAUGHT], [Mood.SHAKEN])
    await ann.type("giraffe")
    assert moments(ann) == [Moment.SOLVED]


@pytest.mark.parametrize(
    ("lie_at", "expected"), [(2, {Moment.GOT_AWAY, Moment.SURRENDERED}), (7, {Moment.SURRENDERED})]
)
async def test_it_brags_only_of_a_lie_that_it_told(ann, hide, lie_at, expected):
    hide("giraffe", lie_at)
    endings = set()
    for _ in range(4):
        for words in ("/secret", "is it alive", "can it fly", "/quit"):
            await ann.type(words)
        endings.update(moments(ann))
    assert endings == expected


@pytest.mark.parametrize("command", ["duel", "party"])
async def test_the_setting_turns_off_lines_and_face(ann, command):
    await ann.command("settings", "flavour off")
    for words in (f"/{command}", "no", "/quit", "toaster", "/quit"):
        await ann.type(words)
        assert not moments(ann) and not any(emoji in ann.text for emoji in EMOJI.values())
    await ann.command("settings", "flavour on")
    await ann.command(command)
    assert moments(ann) and moods(ann)


async def test_the_meter_of_turns_runs_down(ann, hide):
    hide("giraffe")
    assert "▰▰▰▰▰▰▰▰ 14 turns left" in await ann.command("secret", "hard")
    for _ in range(6):
        await ann.type("hint")
    assert "▰▱▱▱▱▱▱▱ 2 turns left" in ann.text


async def test_another_language_is_asked_for_english_at_no_cost(ann):
    await ann.command("secret")
    assert "English only" in await ann.type("¿es un animal?")
    assert ((await ann.view()).turns, (await ann.view()).last) == (0, "unclear")


async def test_start_teaches_the_game_and_help_lists_every_command_on_one_screen(ann):
    welcome = await ann.command("start")
    assert "lie" in welcome and "Fewer turns" in welcome and "/" not in welcome and ann.button("Daily")
    listing = await ann.command("help")
    assert {word[1:] for word in listing.split() if word[0] == "/"} == {spec.name for spec in COMMANDS} - {"help"}
    assert len(listing) < 550
