from functions.api.bodies.cut import LotsRequest
from functions.api.router import TOURNAMENT, Router
from functions.api.views.cut import CutView, LotsView
from functions.services.cut import CutService
from functions.services.execution.context import ANYONE, ORGANIZER

route = Router("Rulings", f"{TOURNAMENT}/cut")


@route("GET", "List the teams that are level at the coming cut", ANYONE)
def get_cut(service: CutService) -> CutView:
    """There are none but between two stages. Settle each tie by lots, or with a `tiebreak` ruling."""
    return CutView.of(service.ties())


@route("POST /lots", "Settle a tie at the cut by lot", ORGANIZER)
def draw_lots(service: CutService, lots: LotsRequest) -> LotsView:
    """Each team that goes through gets a `tiebreak` ruling, which can be taken back."""
    return LotsView.after(service.draw_lots(lots.teams))
