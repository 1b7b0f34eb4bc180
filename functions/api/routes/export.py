from functions.api.incoming import IMPORTS, Incoming
from functions.api.replies import GZIP, Reply
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.views.tournaments import OwnedTournament
from functions.services.context import ADMIN, ORGANIZER, Call
from functions.services.dependencies import Desk

route = Router("Moving")


@route(f"GET {TOURNAMENT}/export", "Export the whole tournament as one file", ORGANIZER)
def export_tournament(desk: Desk, call: Call, plays: bool = True) -> Reply:
    """It holds no tokens or webhooks. `plays=false` leaves out the cards, if it is 409 `export_too_large`."""
    answer = desk.moving.export(call, plays)
    name = f"spadeboard-{answer.tournament.id}-{answer.now:%Y%m%dT%H%M%SZ}.json.gz"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Reply(answer.value, content_type=GZIP, headers=headers)


@route(f"POST {IMPORTS}", "Make a tournament from an export", ADMIN)
def import_tournament(desk: Desk, call: Call, request: Incoming) -> Made[OwnedTournament]:
    """The body is the file, gzipped or not, of up to 4 MB. The tournament gets a new id and new tokens."""
    answer = desk.moving.bring_in(call, request.body)
    return Made(OwnedTournament.after(answer), answer.is_new)
