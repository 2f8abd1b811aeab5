"""A turn of a player's own game: load it, apply one action, commit, then draw."""

from bot.chat import buttons, notices, sharing
from bot.chat.account.achievements import announced
from bot.chat.buttons import GamePress, Keypad, Verb
from bot.chat.events import Command, Press
from bot.chat.learning import teaching
from bot.chat.learning.recall import Recalled
from bot.chat.play import play_soon
from bot.chat.replies import Reply, Style, countdown, quiet, text
from bot.chat.screens import Scene, draw
from bot.chat.turn import NOT_NOW, Turn
from bot.chat.visit import Visit
from bot.store.records import Session
from engine import guesser
from engine.difficulty import Difficulty
from engine.game import Game, Mode, advance
from engine.guesser import Ending
from engine.values import replace


async def daily(visit: Visit, words: str = "") -> list[Reply]:
    if visit.exposed:
        return [notices.DAILY_IS_PRIVATE]
    if session := await visit.store.games.daily(visit.player.id, visit.today):
        return await _show(visit, await _commit(visit, session))
    if await visit.store.privacy.has_spent(visit.player.id, visit.today):
        return [notices.DAILY_SPENT]
    return await _begin(visit, await visit.genie.dealer.daily(visit.today, (await _recall(visit)).memory))


async def practice(visit: Visit, mode: Mode, difficulty: Difficulty) -> list[Reply]:
    memory = (await _recall(visit)).memory
    return await _begin(
        visit, await visit.genie.dealer.practice(visit.player, mode, difficulty, visit.event.at, memory)
    )


async def resume(visit: Visit, words: str = "") -> list[Reply]:
    games, player = visit.store.games, visit.player.id
    session = await games.latest(player, running=True, daily=False) if visit.exposed else None
    session = session or await games.latest(player, running=True) or await games.latest(player)
    if session is None:
        return [notices.NO_GAME]
    if visit.exposed and session.game.puzzle:
        return [notices.DAILY_IS_PRIVATE]
    return await _show(visit, await _commit(visit, session))


async def press(visit: Visit, pressed: GamePress, words: str | None) -> list[Reply]:
    session = await visit.store.games.get(pressed.game)
    if session is None:
        return [notices.GAME_GONE]
    if session.player != visit.player.id:
        return [notices.NOT_YOURS]
    game, verb, form = session.game, pressed.verb, buttons.FORMS.get(pressed.verb)
    if visit.exposed and game.puzzle:
        return [notices.DAILY_IS_PRIVATE]
    if form and game.result is None and words is None:
        await _commit(visit, session)
        return [Reply(text(f"{form.label}: type it now." if verb is Verb.ASK else form.label), wants_text=True)]
    if verb is Verb.TEACH:
        return await _teach(visit, session)
    if verb is Verb.COPY and game.puzzle and game.result:
        return [await sharing.copy(visit, session)]
    # A typed question is still meant if the board has moved on, and asking it twice is free.
    if pressed.revision != session.revision and not (verb is Verb.ASK and game.result is None):
        if verb is Verb.SHARE:
            return [notices.ALREADY_SHARED]
        return await _show(visit, session, Turn(game, text(quiet("That button was out of date."))))
    if verb is Verb.SHARE and game.puzzle and game.result:
        return await _share(visit, session)
    return await move(visit, session, Command("ask", words) if form and words is not None else pressed)


async def redraw(visit: Visit, session: Session) -> list[Reply]:
    """Show a game as it stands. A pressed message may be another game's or player's, so it is left alone."""
    return [replace(reply, replaces=False) for reply in await _show(visit, session)]


async def move(visit: Visit, session: Session, action: GamePress | Command) -> list[Reply]:
    recalled = await _recall(visit, session)
    turn = await play_soon(visit.genie.reader, session.game, action, recalled.memory)
    if turn.reworded and isinstance(action, Command):
        visit.genie.rewordings[visit.player.id] = action.text, turn.reworded
    return await _conclude(visit, session, turn, recalled)


async def _conclude(visit: Visit, session: Session, turn: Turn, recalled: Recalled | None = None) -> list[Reply]:
    before = session.game
    session = replace(session, game=turn.game, last=turn.last or session.last)
    session = await _commit(visit, session, changed=turn.game != before)
    replies = await _show(visit, session, turn, recalled, type(before.round) is not type(turn.game.round))
    if before.result or not turn.game.result:
        return replies
    return [*await announced(visit, replies), *await sharing.automatic(visit, session)]


async def _teach(visit: Visit, session: Session) -> list[Reply]:
    """The button stays good while a duel goes on below it."""
    game, think = session.game, session.game.think
    if think is None or think.named is None:
        return [Reply(NOT_NOW)]
    board = []
    if think.ending is Ending.CONCEDED:
        told = advance(visit.knowledge, game, guesser.tell(replace(think, named=None), None))
        board = await _conclude(visit, session, Turn(told))
    learned = await teaching.teach(visit, think, visit.home or session.home)
    return [*board, *await announced(visit, [learned], above=True)]


async def _share(visit: Visit, session: Session) -> list[Reply]:
    """Sharing spends the revision, so that a doubled press posts one card."""
    post = await sharing.post(visit, session)
    if post.private:
        return [post]
    session = await _commit(visit, session, changed=True)
    board = await _show(visit, session) if visit.event.surface.edits else []
    return [post, *board, *([notices.SHARED] if post.to else [])]


async def _begin(visit: Visit, game: Game) -> list[Reply]:
    session = await visit.store.games.begin(visit.player.id, game, visit.home, visit.event.at)
    return await _show(visit, session, Turn(game, begun=True))


async def _commit(visit: Visit, session: Session, *, changed: bool = False) -> Session:
    at, puzzle = visit.event.at, session.game.puzzle
    ranked = puzzle is not None and visit.genie.calendar.is_open(puzzle, at)
    return await visit.store.games.save(session, visit.home, at, changed=changed, today=visit.today, ranked=ranked)


async def _recall(visit: Visit, session: Session | None = None) -> Recalled:
    home, game = (visit.home or session.home, session.game) if session else (visit.home, None)
    recalled = await visit.genie.recall.of(visit.player.id, home, game)
    return recalled.shared() if visit.exposed else recalled


async def _show(
    visit: Visit,
    session: Session,
    turn: Turn | None = None,
    recalled: Recalled | None = None,
    changed_round: bool = False,
) -> list[Reply]:
    event, game, recalled = visit.event, session.game, recalled or await _recall(visit, session)
    pressed = isinstance(event.action, Press) and isinstance(buttons.parse(event.action.button), GamePress)
    replaces, next_puzzle = pressed and event.surface.edits, visit.genie.calendar.ends(game.puzzle or 0)
    scene = Scene(
        Keypad(session.id, session.revision),
        private=game.puzzle is not None or event.group is None or recalled.names_unshared(game),
        replaces=replaces,
        whole=replaces or turn is None,
        changed_round=changed_round,
        streak=await sharing.streak(visit, session),
        next_puzzle=countdown(next_puzzle, event.at, Style.QUIET) if next_puzzle > event.at else None,
        inline=event.surface.inline,
        memory=recalled.memory,
        flavour=visit.player.flavour,
    )
    return draw(visit.knowledge, turn or Turn(game), scene)
