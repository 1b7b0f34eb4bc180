"""What differs when people enter alone."""

from core.phrases import points
from core.settings import Rules, StandingsRules

ENTERING_ALONE = (
    "You are ranked on your own. You and your partner both get your side's score and any bonus.",
    "When the players do not fill the tables, those left over sit out, in turn.",
    "If your partner has to leave, a stand-in may finish the game, and it counts for you in full. "
    "With no stand-in the side forfeits, and your round counts as a sit-out.",
)


def sit_out(standings: StandingsRules) -> str:
    worth = (
        "your own average game, or the whole field's until you have played one"
        if standings.bye == "average"
        else points(standings.bye)
    )
    return f"A sit-out is neither a win nor a loss, and is worth {worth}."


def one_partner(rules: Rules) -> list[str]:
    return [
        "A penalty may name one partner. They alone pay it, in the standings, and the game's score stands.",
        "Any other penalty, and every one in books, is on both partners and counts as an offence by each.",
    ]


PENALTIES = (one_partner,)
