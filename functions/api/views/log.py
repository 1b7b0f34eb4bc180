"""A game's log, which only officials see."""

from collections.abc import Set
from datetime import datetime
from typing import Any

from core.game import log
from core.game.game import Game
from functions.api.views.hands import PostedHandView
from functions.api.views.rulings import ActorView, particulars
from functions.api.views.view import View
from functions.services.execution.result import Page


class EntryView(View):
    at: datetime
    action: str
    by: ActorView
    reason: str | None
    data: dict[str, Any]

    @staticmethod
    def of(entry: log.Entry, replaced: Set[int]) -> "EntryView":
        stamp, action = entry.stamp, entry.action
        return EntryView(
            at=stamp.at,
            action=action.action,
            by=ActorView.of(stamp.by),
            reason=stamp.reason,
            data=_data(action, replaced),
        )


class LogView(View):
    entries: list[EntryView]
    next: str | None

    @staticmethod
    def of(game: Game, after: str | None) -> "LogView":
        page, replaced = Page.of(game.log.entries, after), game.record.replaced
        return LogView(entries=[EntryView.of(entry, replaced) for entry in page.items], next=page.next)


def _data(action: log.Action, replaced: Set[int]) -> dict[str, Any]:
    match action:
        case log.HandRecorded(hand, after_buzzer):
            return {**dict(PostedHandView.of(hand)), "after_buzzer": after_buzzer}
        case log.BidsPlaced(hand) | log.HandCorrected(hand) | log.HandHeld(hand):
            return dict(PostedHandView.of(hand))
        case log.HandRemoved(number) | log.HandStruck(number) | log.HandAgreed(number):
            return {"number": number}
        case log.HeldCleared(accepted, place):
            return {"accepted": accepted, "place": place}
        case log.Finished(ended_by):
            return {"ended_by": ended_by}
        case log.Confirmed(side):
            return {"side": side}
        case log.FinishTakenBack() | log.DirectorCalled() | log.CallCleared() | log.RecordLost():
            return {}
        case log.Called(at_table, sitting):
            return {"at_table": at_table, "starts_at": sitting.starts_at}
        case log.SentBack() | log.TableFreed():
            return {}
        case log.ClockReached(announcement):
            return {"event": announcement.type}
        case log.Ruled(ruling, terms):
            return {
                "ruling": ruling,
                "kind": terms.kind,
                "replaced": ruling in replaced,
                **particulars(terms),
            }
        case log.RulingTakenBack(ruling):
            return {"ruling": ruling}
        case log.ExtraTimeExpired(ends_at):
            return {"ends_at": ends_at}
        case log.Reseated(match):
            seated = {"ns": match and match.ns, "ew": match and match.ew}
            if match and match.ns_partner:
                seated |= {"ns_partner": match.ns_partner, "ew_partner": match.ew_partner}
            return seated
