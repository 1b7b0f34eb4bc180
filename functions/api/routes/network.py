"""Connecting the tables to a laptop. Anywhere else there is nothing to choose or to remember."""

from typing import Annotated

from pydantic import Field

from core import text_patterns
from core.refusals import NotFound
from functions.api.bodies.fields import Body
from functions.api.router import TOURNAMENT, Router
from functions.api.site import HallNetwork, Site
from functions.api.views.view import Empty, View
from functions.services.execution.context import ADMIN, ORGANIZER
from functions.services.execution.service import Service

route = Router("Network")


class NetworkChoice(Body):
    address: Annotated[str, Field(max_length=64, description="That of one of the `adapters`.")]


class PrintedCards(Body):
    url: Annotated[str, Field(max_length=300, pattern=text_patterns.ORIGIN)]


class AdapterView(View):
    name: str
    address: str


class LanView(View):
    adapters: list[AdapterView] = Field(description="The networks to choose from, the one in use first.")
    is_reached: bool = Field(description="Another device has opened a page at `url` since the start.")
    cards_url: str | None = Field(description="The address on the table cards that were printed last.")


class NetworkView(View):
    url: str = Field(description="The address in links and on table cards.")
    lan: LanView | None = Field(description="Null unless a laptop is serving its local network.")


@route(f"GET {TOURNAMENT}/network", "See how the tables reach the server", ORGANIZER)
def get_network(service: Service, site: Site) -> NetworkView:
    service.authorize()
    return NetworkView(url=site.url, lan=site.network and _lan(site.network, service.context.tournament))


@route(f"PUT {TOURNAMENT}/network/cards", "Note the address on the printed table cards", ORGANIZER)
def note_printed_cards(service: Service, site: Site, cards: PrintedCards) -> Empty:
    service.authorize()
    if site.network:
        site.network.note_cards(service.context.tournament, cards.url)
    return Empty()


@route("PUT /v1/network", "Choose the laptop's network for every tournament's links", ADMIN)
def choose_network(site: Site, choice: NetworkChoice) -> Empty:
    if not site.network:
        raise NotFound("There is no network to choose: this server was not started with --lan.")
    site.network.choose(choice.address)
    return Empty()


def _lan(network: HallNetwork, tournament: str) -> LanView:
    return LanView(
        adapters=[AdapterView(name=each.name, address=each.address) for each in network.adapters()],
        is_reached=network.is_reached(),
        cards_url=network.cards_url(tournament),
    )
