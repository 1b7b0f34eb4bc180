"""The codes with which each operation can answer 409. The API's tests fail on one that is not listed."""

from core.refusals import (
    AlreadySignedUp,
    CheckInClosed,
    DuplicateTeam,
    ExportTooLarge,
    GameDamaged,
    GameOver,
    GameStarted,
    GamesUnfinished,
    HandConflict,
    HandOutOfOrder,
    RoundClosed,
    RoundNotStarted,
    SignupClosed,
    TableBusy,
    TableClosed,
    TeamBusy,
    TieAtTop,
    TimeNotUp,
    TimeUp,
    WrongGame,
    WrongState,
)
from functions.api.router import GAME, TOURNAMENT, Route

_NOT_IN_PLAY = (RoundNotStarted, RoundClosed, GameOver)
_MISPLACED = (WrongGame, HandConflict, HandOutOfOrder)

# Besides those that `conflict_codes` gives to whole groups of routes.
_OF_OPERATION: dict[str, tuple[type[WrongState], ...]] = {
    "record_hand": (*_MISPLACED, *_NOT_IN_PLAY, TimeUp),
    "place_bids": (*_MISPLACED, *_NOT_IN_PLAY),
    "correct_hand": (WrongGame,),
    "finish_game": (RoundNotStarted, TimeNotUp, WrongGame),
    "take_back_finish": (RoundNotStarted, RoundClosed),
    "accept_held": (HandConflict, HandOutOfOrder, GameOver),
    "rule_on_game": (*_NOT_IN_PLAY, WrongGame),
    "call_director": (RoundNotStarted, WrongGame),
    "confirm_score": (WrongGame,),
    "get_table": (GameDamaged,),
    "amend_table": (GameDamaged,),
    "place_game": (TableBusy, TableClosed, TeamBusy, GameStarted, GameOver),
    "register_teams": (DuplicateTeam,),
    "amend_team": (DuplicateTeam,),
    "sign_up": (SignupClosed, AlreadySignedUp, DuplicateTeam),
    "amend_signup": (CheckInClosed, AlreadySignedUp, DuplicateTeam, GameDamaged),
    "cancel_signup": (GameDamaged,),
    "undo_check_in": (CheckInClosed,),
    "pair_singles": (DuplicateTeam,),
    "rule_on_team": (GameDamaged,),
    "take_back_team_ruling": (GameDamaged,),
    "pair_round": (GameStarted, GameDamaged),
    "start_round": (GamesUnfinished, GameDamaged),
    "close_round": (GamesUnfinished, GameDamaged),
    "export_tournament": (ExportTooLarge,),
    "amend_season": (WrongState,),
    "add_members": (DuplicateTeam,),
    "amend_member": (DuplicateTeam,),
    "delete_member": (WrongState,),
    "start_night": (TieAtTop, WrongState),
    "export_season": (ExportTooLarge,),
}


def conflict_codes(route: Route) -> list[str]:
    conflicts = list(_OF_OPERATION.get(route.function.__name__, ()))
    if route.path.startswith(GAME):
        conflicts.append(GameDamaged)
    if route.path.startswith(TOURNAMENT) and route.method != "GET":
        conflicts.append(WrongState)
    return [conflict.code for conflict in conflicts]
