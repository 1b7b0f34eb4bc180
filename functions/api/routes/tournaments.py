from functions.api.bodies.tournaments import NewTournament, TournamentPatch
from functions.api.router import Made, Router
from functions.api.views.tournaments import ChangedTournament, OwnedTournament, TournamentList, TournamentView
from functions.api.views.view import Empty
from functions.services.execution.context import ADMIN, ANYONE, ORGANIZER
from functions.services.tournaments import TournamentService

route = Router("Tournaments", "/v1/tournaments")


@route("POST", "Create a tournament", ADMIN)
def create_tournament(service: TournamentService, new: NewTournament) -> Made[OwnedTournament]:
    result = service.create(new.name, new.settings())
    return Made(OwnedTournament.after(result), result.is_new)


@route("GET", "List the tournaments, oldest first", ADMIN)
def list_tournaments(service: TournamentService, after: str | None = None) -> TournamentList:
    page = service.page(after)
    tournaments = [TournamentView.of(each) for each in page.items]
    return TournamentList(tournaments=tournaments, next=page.next, damaged=page.damaged)


@route("GET /<tournament>", "Read a tournament", ANYONE)
def get_tournament(service: TournamentService) -> TournamentView:
    return TournamentView.of(service.get())


@route("PATCH /<tournament>", "Change the name or the settings", ORGANIZER)
def amend_tournament(service: TournamentService, patch: TournamentPatch) -> ChangedTournament:
    """Each key given replaces its own. New `rules` apply to rounds not started, and `standings` to all."""
    return ChangedTournament.after(service.amend(patch.name, patch.over))


@route("DELETE /<tournament>", "Delete a tournament and all of its data", ORGANIZER)
def delete_tournament(service: TournamentService) -> Empty:
    service.delete()
    return Empty()


@route("POST /<tournament>/token", "Replace the organizer's token", ORGANIZER)
def replace_organizer_token(service: TournamentService) -> OwnedTournament:
    """The old token stops working. The admin can recover a lost one so."""
    return OwnedTournament.after(service.replace_token())


@route("POST /<tournament>/finish", "Finish early, between rounds", ORGANIZER)
def finish_tournament(service: TournamentService) -> ChangedTournament:
    """The rounds not started are dropped."""
    return ChangedTournament.after(service.finish())


@route("POST /<tournament>/reveal", "Show everyone the hidden results", ORGANIZER)
def reveal_results(service: TournamentService) -> ChangedTournament:
    """Sets `hide_from_round` to null, and announces `tournament.revealed`. With none set, it does nothing."""
    return ChangedTournament.after(service.reveal())


@route("POST /<tournament>/repair", "Make good lost stream records and timers", ORGANIZER)
def repair_tournament(service: TournamentService) -> Empty:
    """Brings the public's results, the feed and the timers into line with the games. It is always safe."""
    service.repair()
    return Empty()
