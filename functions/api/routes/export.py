from functions.api.incoming import IMPORTS, Incoming
from functions.api.replies import GZIP, Reply
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.uploads import file_in
from functions.api.views.tournaments import OwnedTournament
from functions.services.execution.context import ADMIN, ORGANIZER
from functions.services.export import ExportService

route = Router("Moving")

# A header has little room. The file lists them all.
DAMAGED_GAMES_NAMED = 50


@route(f"GET {TOURNAMENT}/export", "Export the whole tournament as one file", ORGANIZER)
def export_tournament(service: ExportService, plays: bool = True) -> Reply:
    """It holds no tokens or webhooks. `plays=false` leaves out the cards, if it is 409 `export_too_large`."""
    result = service.export(plays)
    name = f"spadeboard-{result.tournament.id}-{result.now:%Y%m%dT%H%M%SZ}.json.gz"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    if damaged := result.value.damaged_games[:DAMAGED_GAMES_NAMED]:
        headers["Damaged-Games"] = "; ".join(f"round {round}, table {table}" for round, table in damaged)
    if result.value.damaged_signups:
        headers["Damaged-Signups"] = "true"
    return Reply(result.value.file, content_type=GZIP, headers=headers)


@route(f"POST {IMPORTS}", "Make a tournament from an export", ADMIN)
def import_tournament(service: ExportService, request: Incoming) -> Made[OwnedTournament]:
    """The body is the file, gzipped or not, of up to 4 MB. The tournament gets a new id and new tokens."""
    result = service.import_file(file_in(request))
    return Made(OwnedTournament.after(result), result.is_new)
