from typing import Literal

from core.presets import preset
from core.season.scoring import Scoring
from functions.api.arguments import body_as
from functions.api.bodies.seasons import MemberPatch, NewMembers, NewNight, NewSeason, NightPatch, SeasonPatch
from functions.api.incoming import Incoming
from functions.api.replies import GZIP, Reply
from functions.api.roster_query import RosterQuery
from functions.api.router import SEASONS, Made, Router
from functions.api.uploads import file_in, is_file
from functions.api.views.seasons import (
    AddedMembers,
    ListedSeason,
    MemberView,
    OwnedSeason,
    SeasonList,
    SeasonStandings,
    SeasonView,
)
from functions.api.views.tournaments import OwnedTournament
from functions.api.views.view import Empty
from functions.services.execution.context import ADMIN, ANYONE, ORGANIZER
from functions.services.seasons.export import SeasonExportService
from functions.services.seasons.members import MemberService
from functions.services.seasons.nights import NightService
from functions.services.seasons.seasons import SeasonService

route = Router("Seasons", SEASONS)


@route("POST", "Create a season", ADMIN)
def create_season(service: SeasonService, new: NewSeason) -> Made[OwnedSeason]:
    made = service.create(new.name, new.over(preset("base")), Scoring().changed(new.scoring))
    return Made(OwnedSeason.after(made), made.is_new)


@route("GET", "List the seasons, oldest first", ADMIN)
def list_seasons(service: SeasonService, after: str | None = None) -> SeasonList:
    page = service.page(after)
    return SeasonList(
        seasons=list(map(ListedSeason.listing, page.items)), next=page.next, damaged=page.damaged
    )


@route("GET /<season>", "Read a season, with its members, nights and standings", ANYONE)
def get_season(service: SeasonService) -> SeasonView:
    return SeasonView.of(service.get())


@route("GET /<season>/standings", "Read a season's standings", ANYONE, shows=SeasonStandings)
def get_season_standings(service: SeasonService, format: Literal["json", "csv"] = "json") -> Reply:
    """`?format=csv` gives the same rows in the same order, for a spreadsheet."""
    view = SeasonStandings.of(service.get())
    return view.csv() if format == "csv" else view.reply()


@route("PATCH /<season>", "Change a season's name, settings or scoring", ORGANIZER)
def amend_season(service: SeasonService, patch: SeasonPatch) -> SeasonView:
    """Each key given replaces its own. New `settings` apply to later nights, and `scoring` to all."""
    return SeasonView.of(service.amend(patch.name, patch.over, patch.scoring))


@route("DELETE /<season>", "Delete a season", ORGANIZER)
def delete_season(service: SeasonService) -> Empty:
    """Its nights stay, as ordinary tournaments."""
    service.delete()
    return Empty()


@route("POST /<season>/token", "Replace a season's token", ORGANIZER)
def replace_season_token(service: SeasonService) -> OwnedSeason:
    """The old token stops working, at every night too. The nights' own tokens go on working."""
    return OwnedSeason.after(service.replace_token())


@route("POST /<season>/members", "Add members, all or none", ORGANIZER, file_or=NewMembers)
def add_members(service: MemberService, request: Incoming, query: RosterQuery) -> Made[AddedMembers]:
    """The body is JSON or a file, and the parameters are those of registering teams."""
    if is_file(request):
        admitted = service.add_file(query.file(request), query.dry_run)
    else:
        service.authorize()
        new = body_as(NewMembers, request)
        query.check_suits_json(request)
        admitted = service.add([member.signup() for member in new.members], query.dry_run)
    return Made(AddedMembers.of(admitted), admitted.done.is_new)


@route("PATCH /<season>/members/<member>", "Change a member", ORGANIZER)
def amend_member(service: MemberService, member: int, patch: MemberPatch) -> MemberView:
    """Nights that have been started keep the details that they copied."""
    return MemberView.of(service.amend(member, patch.over))


@route("DELETE /<season>/members/<member>", "Delete a member who is in no night", ORGANIZER)
def delete_member(service: MemberService, member: int) -> SeasonView:
    return SeasonView.of(service.delete(member))


@route("POST /<season>/nights", "Start a night", ORGANIZER)
def start_night(service: NightService, new: NewNight) -> Made[OwnedTournament]:
    """It is an ordinary tournament. Any settings given are laid over the season's."""
    result = service.start(new.plan())
    return Made(OwnedTournament.after(result), result.is_new)


@route("PATCH /<season>/nights/<night>", "Say whether a night counts", ORGANIZER)
def amend_night(service: NightService, night: str, patch: NightPatch) -> SeasonView:
    return SeasonView.of(service.amend(night, patch.counts))


@route("GET /<season>/export", "Export a season and all of its nights as one file", ORGANIZER)
def export_season(service: SeasonExportService, season: str, plays: bool = True) -> Reply:
    """It holds no tokens or webhooks. `plays=false` leaves out the cards, if it is 409 `export_too_large`."""
    file = service.export(plays)
    name = f"spadeboard-season-{season}-{service.runner.now():%Y%m%dT%H%M%SZ}.json.gz"
    return Reply(file, content_type=GZIP, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@route("POST /import", "Make a season from an export", ADMIN)
def import_season(service: SeasonExportService, request: Incoming) -> Made[OwnedSeason]:
    """The body is the file, of up to 4 MB. The season and its nights get new ids and new tokens."""
    made = service.import_file(file_in(request))
    return Made(OwnedSeason.after(made), made.is_new)
