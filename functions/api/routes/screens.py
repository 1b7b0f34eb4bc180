"""What the screens need besides the tournament itself."""

from typing import Annotated

from pydantic import Field

from functions.api.bodies.fields import Body
from functions.api.router import SEASONS, TOURNAMENT, Router
from functions.api.site import Site
from functions.api.views.rulings import ActorView
from functions.api.views.view import View
from functions.services.execution.context import ANYONE, SCORER
from functions.services.execution.service import Service
from functions.services.tournaments import TournamentService

route = Router("Screens")


class Links(Body):
    links: Annotated[list[Annotated[str, Field(min_length=1, max_length=400)]], Field(max_length=64)]


class QrCodes(View):
    codes: list[str] = Field(description="An SVG for each link, as a `data:` address.")


class ScoreboardLink(View):
    url: str
    code: str = Field(description="The link's QR code: an SVG, as a `data:` address.")


@route(f"GET {TOURNAMENT}/me", "See whose token this is", ANYONE, quick=True)
def get_caller(service: Service) -> ActorView:
    return ActorView.of(service.authorize())


@route(f"POST {TOURNAMENT}/qr", "Draw links as QR codes, storing nothing", SCORER)
def draw_qr_codes(service: Service, request: Links) -> QrCodes:
    """A POST, so that no address holds a link's token."""
    service.authorize()
    return QrCodes(codes=[_qr_code(link) for link in request.links])


@route(f"GET {TOURNAMENT}/scoreboard", "Read the scoreboard's link and its QR code", ANYONE)
def get_scoreboard_link(service: TournamentService, site: Site) -> ScoreboardLink:
    url = f"{site.url}/scoreboard#tournament={service.get().id}"
    return ScoreboardLink(url=url, code=_qr_code(url))


@route(f"GET {SEASONS}/<season>/me", "See whose token this is, in a season", ANYONE)
def get_season_caller(service: Service) -> ActorView:
    return ActorView.of(service.authorize())


@route(f"GET {SEASONS}/<season>/scoreboard", "Read the link to a season's table, and its QR code", ANYONE)
def get_season_link(service: Service, site: Site, season: str) -> ScoreboardLink:
    service.authorize()
    url = f"{site.url}/season#season={season}"
    return ScoreboardLink(url=url, code=_qr_code(url))


def _qr_code(link: str) -> str:
    # Imported here, so that no cold start pays for it.
    import segno

    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
