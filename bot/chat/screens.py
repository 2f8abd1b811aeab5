"""Compose the replies that show a game."""

from msgspec import Struct

from bot.chat import secret_board, think_board
from bot.chat.buttons import SEND_ID, Keypad, Verb, command_button
from bot.chat.card import VERDICTS, card
from bot.chat.character.asides import SILENCE, on_secret, on_think
from bot.chat.replies import Button, Reply, Rows, Span, Text, Tone, bold, lines, paragraphs, quiet, rows, text
from bot.chat.turn import Turn
from engine.game import Game, Result
from engine.guesser import ThinkRound
from engine.knowledge import Knowledge
from engine.memory import BLANK, Memory
from engine.values import replace


class Scene(Struct, frozen=True):
    """Where and how a game is being shown."""

    keypad: Keypad
    private: bool
    replaces: bool
    # Show every move, not just the news.
    whole: bool
    # This turn ended the think round of a duel.
    changed_round: bool = False
    streak: int = 0
    # None once the next puzzle is out.
    next_puzzle: Span | None = None
    inline: bool = False
    memory: Memory = BLANK
    # Show the genie's face, and let it speak in passing.
    flavour: bool = True


def draw(knowledge: Knowledge, turn: Turn, scene: Scene) -> list[Reply]:
    game, round_ = turn.game, turn.game.round
    whole = scene.whole or turn.begun or scene.changed_round
    title = quiet(f"Hunch #{game.puzzle}") if game.puzzle and whole and not round_.turns else None
    messages: list[tuple[Text, Rows]] = []
    if turn.picking:
        messages.append((turn.remark, turn.offered(scene.keypad)))
    elif isinstance(round_, ThinkRound):
        aside = on_think(knowledge, turn, scene.keypad) if scene.flavour else SILENCE
        if game.result:
            ending = lines(turn.remark, think_board.ending(knowledge, game, round_, scene.memory), aside.spoken)
            buttons = rows(think_board.afterthoughts(knowledge, round_, scene.keypad), _again(game))
            messages.append((paragraphs(ending, _scores(game.result)), buttons))
        else:
            board, buttons = think_board.board(knowledge, game, round_, scene.keypad, scene.memory, aside)
            messages.append((paragraphs(turn.remark, lines(title, board)), buttons))
    elif game.result:
        aside = on_secret(turn, scene.keypad) if scene.flavour else SILENCE
        told = paragraphs(secret_board.log(knowledge, turn, round_, whole), turn.remark)
        summary, buttons = _summary(game, game.result, scene)
        messages.append((paragraphs(told, secret_board.ending(knowledge, round_, aside), summary), buttons))
    else:
        aside = on_secret(turn, scene.keypad) if scene.flavour else SILENCE
        if scene.changed_round and game.think:
            parting = on_think(knowledge, turn, scene.keypad) if scene.flavour else SILENCE
            ending = lines(turn.remark, think_board.ending(knowledge, game, game.think, scene.memory), parting.spoken)
            messages.append((ending, rows(think_board.afterthoughts(knowledge, game.think, scene.keypad))))
            turn = Turn(game)
        messages.append(secret_board.board(knowledge, turn, round_, scene.keypad, whole, aside))
    return [
        Reply(words, buttons, scene.private, replaces=scene.replaces and not position)
        for position, (words, buttons) in enumerate(messages)
    ]


def _summary(game: Game, result: Result, scene: Scene) -> tuple[Text, Rows]:
    review = command_button("🔍 Review", "review", scene.keypad.game)
    if game.puzzle is None:
        rival = "I failed" if result.stumped else f"I took {result.genie_turns}"
        par = f"Par is {result.par}" if result.par else "I could not solve it either"
        verdict = text(bold(VERDICTS[result.verdict]), " · ") if result.verdict else ()
        summary = lines(text(verdict, par if result.against_par else rival), _scores(result))
        return summary, rows([*_again(game), review])
    next_puzzle = scene.next_puzzle and text(quiet("Next puzzle "), scene.next_puzzle, quiet("."))
    summary = paragraphs(
        card(game, scene.streak),
        lines(
            _scores(result),
            None if scene.streak else quiet("This puzzle had closed, so it is not ranked."),
            next_puzzle or quiet("A new puzzle is out: /daily"),
        ),
    )
    return summary, rows(
        [
            scene.keypad("Share", Verb.SHARE, tone=Tone.MAIN),
            replace(scene.keypad("Copy", Verb.COPY), copies=card(game, scene.streak)),
            Button(SEND_ID, "Send to…") if scene.inline else None,
        ],
        [review, command_button("🏆 Top", "top"), command_button("⚡ Practice", "duel")],
    )


def _scores(result: Result) -> Text:
    scores = {"Think": result.think_score, "Secret": result.secret_score}
    parts = [f"{name} score {score}" for name, score in scores.items() if score is not None]
    return text(quiet(" · ".join(parts) or "Unscored."))


def _again(game: Game) -> list[Button]:
    return [
        command_button("Play again", game.mode, game.difficulty, tone=Tone.MAIN),
        command_button("🧞 Daily", "daily"),
    ]
