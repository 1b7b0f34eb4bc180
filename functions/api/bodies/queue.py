from typing import Self

from pydantic import Field, StrictBool, model_validator

from functions.api.bodies.fields import Body, Table


class Placing(Body):
    at_table: Table | None = Field(description="Null sends the game back to the queue.")
    held: StrictBool = Field(False, description="With null: it is not called until it is placed again.")

    @model_validator(mode="after")
    def _held_only_in_the_queue(self) -> Self:
        if self.held and self.at_table:
            raise ValueError("A game that is held back has no table, so `at_table` must be null.")
        return self


class TableChange(Body):
    closed: StrictBool = Field(description="No game is called to a closed table.")
