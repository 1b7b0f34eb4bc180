"""Every way in which a request can be turned down, each with the stable code that clients see."""

from typing import ClassVar


class Refusal(Exception):
    """`detail` says what to do about it; `facts` are for programs."""

    code: ClassVar[str]

    def __init__(self, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.detail = detail
        self.facts = facts


class Invalid(Refusal):
    """The request could not be right in any state of the tournament."""

    code = "invalid_request"


class InvalidField(Invalid):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}", errors=[{"field": field, "message": message}])


class InvalidHand(Invalid):
    code = "invalid_hand"


class IllegalPlay(Invalid):
    code = "illegal_play"


class TooFewTeams(Invalid):
    code = "too_few_teams"


class KeyReused(Invalid):
    code = "key_reused"


class InvalidCursor(Invalid):
    code = "invalid_cursor"

    def __init__(
        self, detail: str = "`after` must be the `next` of an earlier page.", **facts: object
    ) -> None:
        super().__init__(detail, **facts)


class WrongState(Refusal):
    """The request does not fit how things stand."""

    code = "wrong_state"


class DuplicateTeam(WrongState):
    code = "duplicate_team"


class AlreadySignedUp(WrongState):
    code = "already_signed_up"


class SignupClosed(WrongState):
    code = "signup_closed"


class CheckInClosed(WrongState):
    code = "check_in_closed"


class GamesUnfinished(WrongState):
    code = "games_unfinished"


class WrongGame(WrongState):
    code = "wrong_game"


class HandConflict(WrongState):
    code = "hand_conflict"


class HandOutOfOrder(WrongState):
    code = "hand_out_of_order"


class RoundNotStarted(WrongState):
    code = "round_not_started"


class RoundClosed(WrongState):
    code = "round_closed"


class GameOver(WrongState):
    code = "game_over"


class GameStarted(WrongState):
    code = "game_started"


class GameDamaged(WrongState):
    code = "game_damaged"


class TimeUp(WrongState):
    code = "time_up"


class TimeNotUp(WrongState):
    code = "time_not_up"


class TableBusy(WrongState):
    code = "table_busy"


class TableClosed(WrongState):
    code = "table_closed"


class TeamBusy(WrongState):
    code = "team_busy"


class TieAtTop(WrongState):
    code = "tie_at_top"


class ExportTooLarge(WrongState):
    code = "export_too_large"


class Unreadable(Refusal):
    code = "unreadable"


class InvalidToken(Refusal):
    code = "invalid_token"


class Forbidden(Refusal):
    code = "forbidden"


class OrganizerOnly(Forbidden):
    code = "organizer_only"


class Stale(Refusal):
    code = "stale"


class NotFound(Refusal):
    code = "not_found"


class TooLarge(Refusal):
    code = "too_large"


class TooManyRequests(Refusal):
    code = "too_many_requests"


class DataDamaged(Refusal):
    """Something stored can no longer be read."""

    code = "data_damaged"

    def __init__(self, what: str) -> None:
        super().__init__(f"Stored data is damaged: {what} cannot be read. Restore a backup.")


class Busy(Refusal):
    code = "busy"
