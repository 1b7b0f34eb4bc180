from functions.api.bodies.tournaments import NewTournament, TournamentPatch
from functions.api.router import Made, Router
from functions.api.views.tournaments import ChangedTournament, OwnedTournament, TournamentList, TournamentView
from functions.api.views.view import Empty
from functions.services.context import ADMIN, ANYONE, ORGANIZER, Call
from functions.services.dependencies import Desk

route = Router("Tournaments", "/v1/tournaments")


@route("POST", "Create a tournament", ADMIN)
def create_tournament(desk: Desk, call: Call, new: NewTournament) -> Made[OwnedTournament]:
    answer = desk.tournaments.create(call, new.name, new.settings())
    return Made(OwnedTournament.after(answer), answer.is_new)


@route("GET", "List the tournaments, oldest first", ADMIN)
def list_tournaments(desk: Desk, call: Call, after: str | None = None) -> TournamentList:
    page = desk.tournaments.page(call, after)
    return TournamentList(tournaments=[TournamentView.of(each) for each in page.items], next=page.next)


@route("GET /<tournament>", "Read a tournament", ANYONE)
def get_tournament(desk: Desk, call: Call) -> TournamentView:
    return TournamentView.of(desk.tournaments.get(call))


@route("PATCH /<tournament>", "Change the name or the settings", ORGANIZER)
def amend_tournament(desk: Desk, call: Call, patch: TournamentPatch) -> ChangedTournament:
    """Each key given replaces the one in force. New `rules` apply to rounds not yet started."""
    return ChangedTournament.after(desk.tournaments.amend(call, patch.name, patch.over))


@route("DELETE /<tournament>", "Delete a tournament and all of its data", ORGANIZER)
def delete_tournament(desk: Desk, call: Call) -> Empty:
    desk.tournaments.delete(call)
    return Empty()


@route("POST /<tournament>/token", "Replace the organizer's token", ORGANIZER)
def replace_organizer_token(desk: Desk, call: Call) -> OwnedTournament:
    """The old token stops working. The admin can recover a lost one so."""
    return OwnedTournament.after(desk.tournaments.replace_token(call))


@route("POST /<tournament>/finish", "Finish early, between rounds", ORGANIZER)
def finish_tournament(desk: Desk, call: Call) -> TournamentView:
    """The rounds not started are dropped."""
    return TournamentView.of(desk.tournaments.finish(call))


@route("POST /<tournament>/repair", "Make good lost stream records and timers", ORGANIZER)
def repair_tournament(desk: Desk, call: Call) -> Empty:
    """Brings the public's results, the feed and the timers into line with the games. It is always safe."""
    desk.tournaments.repair(call)
    return Empty()
