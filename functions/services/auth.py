"""Tokens, and who may do what. A token is derived, never stored, so checking one costs no read."""

import hmac
import re
from base64 import b64encode, urlsafe_b64encode
from dataclasses import replace

from core.actor import Actor, Role
from core.refusals import Forbidden, InvalidToken
from functions.services.execution.context import RequestContext
from functions.services.ids import is_tournament_id
from functions.storage.root import StoredTournament
from functions.storage.season_token import SeasonToken
from infra.secrets import Keyring

ORGANIZER_HOLDER = "organizer"
SEASON_HOLDER = "season"
FORM_HOLDER = "form"


def table_holder(table: int) -> str:
    return f"table-{table}"


def staff_holder(id: int) -> str:
    return f"staff-{id}"


def entrant_holder(signup: int) -> str:
    return f"entrant-{signup}"


def with_new_token(root: StoredTournament, holder: str) -> StoredTournament:
    return replace(root, epochs=root.epochs | {holder: root.epochs.get(holder, 0) + 1})


def tournament_named_in(token: str) -> str:
    return token.partition(".")[0]


def holder_named_in(token: str | None) -> str:
    return (token or "").partition(".")[2].partition(".")[0]


def season_named_in(token: str | None) -> str | None:
    """None for any token but a season's."""
    id, _, rest = (token or "").partition(".")
    return id if rest.startswith(f"{SEASON_HOLDER}.") and is_tournament_id(id) else None


class Tokens:
    def __init__(self, secrets: Keyring) -> None:
        self._secrets = secrets

    def token(self, root: StoredTournament, holder: str) -> str:
        return self._signed(f"{root.tournament.id}.{holder}", root.epochs.get(holder, 0))

    def season_token(self, stored: SeasonToken) -> str:
        return self._signed(f"{stored.season}.{SEASON_HOLDER}", stored.epoch)

    def webhook_secret(self, root: StoredTournament, webhook: int) -> str:
        # No tournament's id holds a colon, so this is never the text that a token signs.
        signed = f"webhook:{root.tournament.id}:{webhook}".encode()
        key = hmac.digest(self._secrets.signing_key.encode(), signed, "sha256")
        return f"whsec_{b64encode(key).decode()}"

    def is_admin_key(self, token: str) -> bool:
        return _same(token, self._secrets.admin_key)

    def authorize(
        self, context: RequestContext, root: StoredTournament | None, season: SeasonToken | None = None
    ) -> Actor:
        """Who is calling, if they may. `season` is the one, if any, whose token is good here."""
        actor = self._identify(context.token, root, season)
        if actor.role is Role.PUBLIC and Role.PUBLIC not in context.allowed:
            raise InvalidToken("This needs a token: send `Authorization: Bearer TOKEN`.")
        if actor.role not in context.allowed:
            raise Forbidden(
                f"This is for: {', '.join(sorted(context.allowed))}. Your token's role is {actor.role}."
            )
        if context.proviso and root:
            context.proviso(actor, root.tournament.settings)
        is_elsewhere = actor.role is Role.TABLE and actor.table != context.table
        if is_elsewhere and Role.PUBLIC not in context.allowed and not _is_for_called_game(context, root):
            raise Forbidden(f"This token is for table {actor.table}, not table {context.table}.")
        is_own = holder_named_in(context.token) == entrant_holder(context.signup)
        if actor.role is Role.ENTRANT and Role.PUBLIC not in context.allowed and not is_own:
            raise Forbidden("This token is for another sign-up.")
        return actor

    def _signed(self, claim: str, epoch: int) -> str:
        signature = hmac.digest(self._secrets.signing_key.encode(), f"{claim}.{epoch}".encode(), "sha256")
        return f"{claim}.{urlsafe_b64encode(signature[:18]).decode()}"

    def _identify(
        self, token: str | None, root: StoredTournament | None, season: SeasonToken | None
    ) -> Actor:
        if token is None:
            return Actor(Role.PUBLIC)
        if self.is_admin_key(token):
            return Actor(Role.ADMIN)
        if season and _same(token, self.season_token(season)):
            return Actor(Role.ORGANIZER)
        holder = holder_named_in(token)
        if root and _same(token, self.token(root, holder)) and (actor := _actor(root, holder)):
            return actor
        raise InvalidToken(
            "This token is not valid here. It may have been replaced, or be another tournament's."
        )


def _is_for_called_game(context: RequestContext, root: StoredTournament | None) -> bool:
    """Only its log says which table such a game is at, so `GameService` checks that."""
    round = root.tournament.find_round(context.round) if root else None
    return round is not None and round.calling is not None


def _actor(root: StoredTournament, holder: str) -> Actor | None:
    """None for a volunteer who has been let go, and for any kind of holder that is not named here."""
    if holder == ORGANIZER_HOLDER:
        return Actor(Role.ORGANIZER)
    if holder == FORM_HOLDER:
        return Actor(Role.FORM)
    if re.fullmatch(r"entrant-[0-9]+", holder):
        return Actor(Role.ENTRANT)
    if table := re.fullmatch(r"table-([0-9]+)", holder):
        return Actor(Role.TABLE, f"Table {table[1]}", int(table[1]))
    volunteers = (each for each in root.staff.volunteers if holder == staff_holder(each.id))
    return next((Actor(each.role, each.name) for each in volunteers), None)


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))
