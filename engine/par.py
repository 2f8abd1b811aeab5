"""Par: the turns that the engine needs for a secret, under the same lie."""

from engine import keeper, queries
from engine.field import Field
from engine.knowledge import Knowledge
from engine.secret_round import SecretRound

# A guess costs only a turn here, so it pays sooner than in the think round.
BOLDNESS = 0.4


def play_out(knowledge: Knowledge, round_: SecretRound) -> SecretRound:
    """Play the round afresh, knowing only what a player is told."""
    round_ = SecretRound(round_.secret, round_.realm, round_.limit, round_.lie_at)
    while not round_.over:
        field = Field(knowledge, round_.realm, round_.moves)
        leader = int(field.weights.argmax())
        if not field.weights[leader]:
            return keeper.give_up(round_)
        asking = field.weights[leader] < BOLDNESS and round_.turns_left > 1
        if asking and (best := field.suggestions(1, round_.unsure)):
            round_ = keeper.ask(knowledge, round_, queries.about_trait(knowledge, best[0].trait)).round
        else:
            round_ = keeper.guess(knowledge, round_, knowledge.things[leader].id).round
    return round_


def par(knowledge: Knowledge, round_: SecretRound) -> int | None:
    """None if the engine fails too."""
    played = play_out(knowledge, round_)
    return played.turns if played.solved else None
