"""What all views share."""

from pydantic import BaseModel, ConfigDict

from core.events import TeamName
from core.tournament.tournament import Tournament
from functions.api.replies import Reply

MEMBERS = "The two partners, north or east first. null where teams enter."
HIDDEN = "Its result is hidden from this caller, so its scores and its winner are null."


class View(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def reply(self) -> Reply:
        return Reply(self.model_dump_json(), etag=self.etag())

    def etag(self) -> str | None:
        """None leaves a read to be tagged by its content."""
        return None


class Empty(View):
    pass


def named(tournament: Tournament, team: int) -> TeamName:
    return tournament.roster.named(team)
