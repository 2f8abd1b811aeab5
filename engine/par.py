"""Par: the turns that the engine needs for a secret, under the same lie."""

from engine import keeper, queries
from engine.caching import from_facts
from engine.facts import Fact
from engine.field import Field
from engine.heat import Heat
from engine.knowledge import Knowledge
from engine.secret_round import Act, Move, SecretRound
from engine.values import replace

# A guess costs only a turn here, so it pays sooner than in the think round.
BOLDNESS = 0.4


def play_out(knowledge: Knowledge, round_: SecretRound) -> SecretRound:
    """Play the round afresh, knowing only what a player is told. It uses no heat, so every miss is put down as cold."""
    round_, secret = _afresh(round_), knowledge.thing(round_.secret).id
    field = Field(knowledge, round_.realm)
    while not round_.over:
        leader, share = field.leader()
        if not share:
            return keeper.give_up(round_)
        move = Move(Act.GUESS, thing=leader, heat=None if leader == secret else Heat.COLD)
        if share < BOLDNESS and round_.turns_left > 1 and (best := field.suggestions(1, round_.unsure)):
            query = queries.about_trait(knowledge, best[0].trait)
            move = Move(Act.QUESTION, query, keeper.answer_to(knowledge, round_, query))
            if move.answer is Fact.UNKNOWN:
                round_ = replace(round_, unsure=(*round_.unsure, best[0].trait))
                continue
        round_ = replace(round_, moves=(*round_.moves, move))
        field = field.hearing(move)
    return round_


def par(knowledge: Knowledge, round_: SecretRound) -> int | None:
    """None if the engine fails too."""
    return _par(knowledge, _afresh(round_))


@from_facts(256)
def _par(knowledge: Knowledge, round_: SecretRound) -> int | None:
    """Everybody's daily has the same."""
    played = play_out(knowledge, round_)
    return played.turns if played.solved else None


def _afresh(round_: SecretRound) -> SecretRound:
    return SecretRound(round_.secret, round_.realm, round_.limit, round_.lie_at)
