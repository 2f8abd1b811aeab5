"""One line for each move of the secret round."""

from bot.chat.replies import Span, Style, Text, bold, quiet, text
from engine.facts import Fact
from engine.heat import Heat
from engine.knowledge import Knowledge
from engine.secret_round import Act, Move

ANSWERS = {Fact.YES: Span("Yes", Style.YES), Fact.NO: Span("No", Style.NO), Fact.VARIES: bold("Sometimes")}
_HEAT = {
    Heat.BURNING: "🔥 Burning",
    Heat.HOT: "🔥 Hot",
    Heat.WARM: "🌤️ Warm",
    Heat.COOL: "🧊 Cool",
    Heat.COLD: "🧊 Cold",
}


def describe(knowledge: Knowledge, move: Move) -> Text:
    if move.thing is not None:
        asked = f"Is it {knowledge.thing(move.thing).phrase}? "
        return (
            text(asked, ANSWERS[Fact.NO], f" · {_HEAT[move.heat]}")
            if move.heat
            else text(asked, ANSWERS[Fact.YES], " 🎯")
        )
    if move.query is None or move.answer is None:
        return text("You called the lie, wrongly.")
    note = text(" ", quiet("(corrected)")) if move.corrected else ()
    return text("💡 " if move.act is Act.HINT else "", f"{move.query.reading} ", ANSWERS[move.answer], note)
