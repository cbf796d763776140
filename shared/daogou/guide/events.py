"""A shopper's event, checked before anything is read or written."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from daogou.inputs import Input

MAX_TEXT_CHARACTERS = 500

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARACTERS)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class Event(Input):
    # WeChat adds keys of its own, such as userInfo.
    model_config = ConfigDict(extra="ignore", strict=True)

    session_id: str = Field(alias="sessionId", pattern=r"^[A-Za-z0-9_-]{1,64}$")
    request_id: Id | None = Field(None, alias="requestId")
    sent_at_ms: int | None = Field(None, alias="sentAtMs", ge=0, le=2**53)
    """By the server's clock, which a client follows through `trace.atMs`."""
    text: Text = Field("", alias="userInput")
    tap: dict[str, Any] = Field(default_factory=dict, min_length=1, max_length=16)

    @model_validator(mode="after")
    def _one_thing_at_a_time(self) -> "Event":
        if self.text and self.tap:
            raise ValueError("userInput 和 tap 只能有一个")
        return self

    @property
    def kind(self) -> str:
        return "text" if self.text else "tap" if self.tap else "open"
