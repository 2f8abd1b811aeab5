"""A whole channel questions one practice secret, with shared turns and one lie."""

from datetime import timedelta

from bot.chat import buttons, notices, secret_board
from bot.chat.account.achievements import announced
from bot.chat.buttons import GamePress, Keypad, Verb, command_button
from bot.chat.character.asides import SILENCE, on_secret
from bot.chat.events import Command, Press
from bot.chat.play import play_soon
from bot.chat.replies import Reply, Rows, Text, Tone, bold, lines, paragraphs, quiet, rows, text
from bot.chat.turn import Turn
from bot.chat.visit import Visit
from bot.store.parties import Party
from bot.store.records import Player, Session
from engine.difficulty import Difficulty
from engine.game import Mode
from engine.knowledge import Knowledge
from engine.values import replace

# After this long without a move, anybody may end a party or start another.
ABANDONED = timedelta(hours=1)
# After this long, only its buttons still reach it.
FORGOTTEN = timedelta(days=1)
PARTY_OVER = Reply(text("That party is over. Start another with /party."))
HOST_ONLY = Reply(text("Only whoever started the party can end it, until it has been idle for an hour."))
# These mean the same however the board has moved on, and asking twice is free.
_TIMELESS = (Verb.ASK, Verb.QUESTION, Verb.GUESS, Verb.CALL, Verb.REDRAW)


def is_on(party: Party | None) -> bool:
    return party is not None and party.game.result is None


def has_turned_to(party: Party, own: Session | None) -> bool:
    """Whether the player has touched the party since their own latest game."""
    return party.joined is not None and (own is None or party.joined >= own.recency)


async def is_current(visit: Visit, own: Session | None) -> bool:
    """Whether typing goes to the party. A question meant for a daily must never be asked aloud by surprise."""
    party = await _here(visit)
    if party is None or not is_on(party) or visit.event.at - party.updated_at > FORGOTTEN:
        return False
    if own is None or own.game.result:
        return True
    if party.joined is not None:
        return has_turned_to(party, own)
    return own.game.puzzle is None and own.updated_at < party.started_at


async def start(visit: Visit, difficulty: Difficulty) -> list[Reply]:
    """Where a party is on, this joins it."""
    here, at = visit.here, visit.event.at
    assert here is not None
    async with visit.genie.lock(here):
        party = await _here(visit)
        if party and is_on(party) and at - party.updated_at < ABANDONED:
            return await _conclude(visit, party, Turn(party.game))
        game = await visit.genie.dealer.practice(replace(visit.player, realm=None), Mode.SECRET, difficulty, at)
        party = await visit.store.parties.begin(here, visit.player.id, game, at, party)
    return [await _show(visit, party, Turn(game, begun=True))]


async def press(visit: Visit, pressed: GamePress, words: str | None) -> list[Reply]:
    async with visit.genie.lock(visit.here):
        party = await _here(visit)
        if party is None or party.id != pressed.game or not is_on(party):
            return [PARTY_OVER]
        if pressed.verb is Verb.ASK and words is None:
            await _conclude(visit, party, Turn(party.game))
            return [Reply(text(f"{buttons.FORMS[Verb.ASK].label}: type it now."), wants_text=True)]
        if pressed.revision != party.revision and pressed.verb not in _TIMELESS:
            return await _conclude(visit, party, Turn(party.game, text(quiet("Somebody moved first."))))
        return await _apply(visit, party, Command("ask", words or "") if pressed.verb is Verb.ASK else pressed)


async def move(visit: Visit, command: Command) -> list[Reply]:
    async with visit.genie.lock(visit.here):
        party = await _here(visit)
        return await _apply(visit, party, command) if party and is_on(party) else [notices.NO_GAME]


async def redraw(visit: Visit) -> list[Reply]:
    party = await _here(visit)
    return [await _show(visit, party, Turn(party.game))] if party else [PARTY_OVER]


async def _here(visit: Visit) -> Party | None:
    return await visit.store.parties.here(visit.here, visit.player.id) if visit.here else None


async def _apply(visit: Visit, party: Party, action: GamePress | Command) -> list[Reply]:
    turn = await play_soon(visit.genie.reader, party.game, action)
    may_end = party.host == visit.player.id or visit.event.at - party.updated_at >= ABANDONED
    if turn.game.secret and turn.game.secret.gave_up and not may_end:
        return [HOST_ONLY]
    return await _conclude(visit, party, turn)


async def _conclude(visit: Visit, party: Party, turn: Turn) -> list[Reply]:
    assert visit.here is not None
    played = replace(party, game=turn.game, last=turn.last or party.last)
    party = await visit.store.parties.save(played, visit.here, visit.player.id, visit.event.at, turn.game != party.game)
    replies = [await _show(visit, party, turn)]
    return await announced(visit, replies) if turn.game.result else replies


async def _show(visit: Visit, party: Party, turn: Turn) -> Reply:
    """Each board is whole, so a platform that is short of messages need only send the latest."""
    keypad, action = Keypad(party.id, party.revision, party=True), visit.event.action
    words, keys = _draw(visit.knowledge, turn, keypad, visit.player)
    on_board = isinstance(action, Press) and isinstance(buttons.parse(action.button), GamePress)
    return Reply(words, keys, private=False, replaces=visit.redraws and on_board, supersedes=f"party {party.id}")


def _draw(knowledge: Knowledge, turn: Turn, keypad: Keypad, mover: Player) -> tuple[Text, Rows]:
    round_ = turn.game.secret
    assert round_ is not None
    if turn.picking:
        return turn.remark, turn.offered(keypad)
    aside = on_secret(turn, keypad) if mover.flavour else SILENCE
    if not round_.over:
        words, keys = secret_board.board(knowledge, turn, round_, keypad, whole=True, aside=aside)
        note = f"last move by {mover.name}" if turn.news else "anybody may ask, and you share the turns"
        return lines(text("🎉 ", bold("Party"), f" · {note}"), words), keys
    credit = text("🎉 ", bold(mover.name), " solved it!") if round_.solved else None
    ending = paragraphs(
        secret_board.log(knowledge, turn, round_, whole=True),
        turn.remark,
        lines(credit, secret_board.ending(knowledge, round_, aside)),
    )
    return ending, rows([command_button("Play again", "party", turn.game.difficulty, tone=Tone.MAIN)])
