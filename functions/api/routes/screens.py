"""What the screens need besides the tournament itself."""

from typing import Annotated

from pydantic import Field

from functions.api.bodies.fields import Body
from functions.api.router import TOURNAMENT, Router
from functions.api.views.rulings import ActorView
from functions.api.views.view import View
from functions.services.context import ANYONE, ORGANIZER
from functions.services.service import Service

route = Router("Screens", TOURNAMENT)


class Links(Body):
    links: Annotated[list[Annotated[str, Field(min_length=1, max_length=400)]], Field(max_length=64)]


class QrCodes(View):
    codes: list[str] = Field(description="An SVG for each link, as a `data:` address.")


@route("GET /me", "See whose token this is", ANYONE)
def get_caller(service: Service) -> ActorView:
    return ActorView.of(service.authorize())


@route("POST /qr", "Draw links as QR codes, storing nothing", ORGANIZER)
def draw_qr_codes(service: Service, request: Links) -> QrCodes:
    """A POST, so that no address holds a link's token."""
    # Imported here, so that no cold start pays for it.
    import segno

    service.authorize()
    codes = (segno.make_qr(link, error="m") for link in request.links)
    return QrCodes(codes=[code.svg_data_uri(light="#fff", omitsize=True) for code in codes])
