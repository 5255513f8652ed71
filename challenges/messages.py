"""The API's bodies and the socket's frame. After a change, run `python -m tools.protocol`."""

from msgspec import Struct, json

from games.protocol.incoming import RuleChanges, SentPegs, Strict
from scoring.pegs import Pegs
from scoring.rules import Rules


class NextCode(Strict, frozen=True, kw_only=True):
    preset: str | None = None
    rules: RuleChanges | None = None  # type: ignore[valid-type]
    code: SentPegs | None = None


class NewChallenge(NextCode, frozen=True):
    name: str


class NewAttempt(Strict, frozen=True):
    name: str | None = None  # a daily code needs none


class RemoveName(Strict, frozen=True):
    match: str
    everywhere: bool = False  # with that player's other attempts in the group


class Nothing(Strict, frozen=True):
    pass


class Authored(Struct):
    """The reply to creating a challenge, or its next code."""

    id: str
    url: str
    token: str


class AttemptLine(Struct):
    match: str
    name: str
    namesakes: int  # how many who joined the group earlier have the same name
    keys: list[tuple[int, int]]  # black and white, for each row


class ResultLine(AttemptLine):
    solved: bool
    rows: int
    seconds: float


class TotalLine(Struct):
    """One player's sums over the group's codes that they broke."""

    match: str  # their latest attempt
    name: str
    namesakes: int
    solved: int
    rows: int
    seconds: float


class ChallengeView(Struct, tag="state"):
    """The same for everyone."""

    id: str
    name: str
    rules: Rules
    closed: bool
    closes_at: str | None  # in ISO 8601, while it is open
    code: Pegs | None
    drawn: bool
    number: int
    next: str | None  # the group's latest code, if this isn't it
    results: list[ResultLine]
    unfinished: list[AttemptLine]
    totals: list[TotalLine]


class RowCount(Struct):
    solved: bool
    rows: int | None  # None for all who didn't solve it
    count: int


class DailyView(Struct):
    id: str
    name: str
    rules: Rules
    closed: bool
    code: Pegs | None
    results: list[RowCount]


REQUESTS = (NewChallenge, NextCode, NewAttempt, RemoveName)
REPLIES = (Authored, ChallengeView, DailyView)

NEW_CHALLENGE = json.Decoder(NewChallenge)
NEXT_CODE = json.Decoder(NextCode)
NEW_ATTEMPT = json.Decoder(NewAttempt)
REMOVE_NAME = json.Decoder(RemoveName)
NOTHING = json.Decoder(Nothing)
CODE: json.Decoder[Pegs] = json.Decoder(SentPegs)
