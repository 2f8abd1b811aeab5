"""The share card. It shows how much each move narrowed the field: never a question, an answer or the lie's place."""

from engine.game import Game, Result, Verdict
from engine.secret_round import Act, Move, SecretRound

# In bits: a lot nearly halves the field, or better.
A_LOT, SOME = 0.9, 0.35
VERDICTS = {Verdict.WON: "⚡ Duel won", Verdict.LOST: "🧞 Duel lost", Verdict.DRAWN: "🤝 Duel drawn"}


def card(game: Game, streak: int) -> str:
    """`streak` is 0 for a daily that was finished too late to rank."""
    secret, result = game.secret, game.result
    assert secret is not None and result is not None and result.verdict is not None
    honours = [
        "🤥 Caught the lie" if secret.lie_caught else "",
        VERDICTS[result.verdict],
        f"{streak}-day streak" if streak else "unranked",
    ]
    parts = [f"Hunch #{game.puzzle} 🧞", scoreline(result, secret), marks(secret), " · ".join(filter(None, honours))]
    return "\n".join(filter(None, parts))


def scoreline(result: Result, secret: SecretRound) -> str:
    if result.against_par:
        genie = f"Par {result.par}" if result.par else "No par"
    else:
        genie = "I stumped it" if result.stumped else f"It read me in {result.genie_turns}"
    return f"{genie} · " + (f"I read it in {secret.turns}" if secret.solved else "It stumped me")


def marks(secret: SecretRound) -> str:
    # A caught lie's turn was refunded, so it leaves no mark.
    return "".join(mark(move) for move in secret.moves if not move.corrected)


def mark(move: Move) -> str:
    if move.act is Act.HINT:
        return "💡"
    if move.act is Act.GUESS:
        return "🎯" if move.heat is None else "🔥" if move.heat.is_near else "🧊"
    return "🟩" if move.narrowed >= A_LOT else "🔸" if move.narrowed >= SOME else "▫️"
