"""What the server sends. After a change here, run `python -m tools.protocol`."""

from typing import Literal

import msgspec
from msgspec import Struct

from games.protocol.incoming import Ref
from scoring.match import Ending, Phase, Winner
from scoring.pegs import Pegs
from scoring.refusal import Cause
from scoring.round import RoundEnding, RoundPhase
from scoring.rules import Rules
from scoring.seats import Seat
from solver.hints import Fact, Question


class RowView(Struct):
    pegs: Pegs | None  # None for someone who may yet play the same code
    black: int | None
    white: int | None


class BoardSize(Struct):
    pegs: int
    colours: int


class SpareView(Struct):
    code: Pegs
    fits: bool
    contradicts: list[int]


class RoundView(Struct):
    number: int
    rules: Rules
    board: BoardSize
    maker: Seat | None
    breaker: Seat
    phase: RoundPhase
    code: Pegs | None
    rows: list[RowView]
    auto_keys: bool
    sealed: bool
    waited: int | None
    solved: bool
    ending: RoundEnding | None
    score: int | None
    time_left: float | None
    claim_in: float | None
    hints: int
    hinted: tuple[int, ...]
    wins_by: int | None
    missed_line: int | None
    loses_after: int | None
    spare: SpareView | None
    escaped: int | None
    paused: bool


class PlayerView(Struct):
    name: str
    agreed: bool
    score: int


class Players(Struct):
    blue: PlayerView | None
    red: PlayerView | None


class Returning(Struct):
    """A request for the other seat, which this player may answer."""

    id: str
    seat: Seat
    sign: Pegs


class KindView(Struct):
    """What this kind of match allows."""

    apart: bool  # two people wait for each other, each at a device of their own
    chat: bool
    in_solo_record: bool


class MatchView(Struct, tag="state"):
    """The whole match, as one seat or a spectator may see it."""

    id: str
    version: int
    phase: Phase
    you: Seat | None
    host: Seat
    reserved: bool
    tossed: bool
    kind: KindView
    opponent: str
    computers: dict[Seat, str]
    shared: bool
    moved: bool
    practice: str | None
    challenge: str | None
    coached: list[Seat]
    proposal: int
    rules: Rules
    preset: str | None
    replaced_rules: Rules | None
    players: Players
    rounds: list[RoundView]
    calling_off: Seat | None
    may_lapse: bool
    winner: Winner | None
    ending: Ending | None
    rematch_offers: dict[Seat, Rules]
    rematch: str | None
    returning: Returning | None


class RoundTime(Struct):
    number: int
    time_left: float | None
    claim_in: float | None


class Clocks(Struct, tag="clocks"):
    """The times of the open rounds in that version of the view, as they are now."""

    version: int
    rounds: list[RoundTime]


class OkReply(Struct, tag="ok"):
    ref: Ref
    version: int


class ErrorReply(Struct, tag="error"):
    ref: Ref
    code: Cause
    message: str


class Presence(Struct, tag="presence", omit_defaults=True):
    online: list[Seat]
    hidden: list[Seat] = []
    last_seen: dict[Seat, int] = {}


class ChatLine(Struct):
    number: int
    seat: Seat
    text: str
    id: Ref


class NewChatLine(ChatLine, tag="chat"):
    pass


class ChatLog(Struct, tag="chat_log"):
    messages: list[ChatLine]


class EarlierLine(ChatLine):
    match: str


class EarlierChat(Struct, tag="earlier_chat"):
    """The end of what was said in the matches that led to this rematch."""

    messages: list[EarlierLine]


class NewRelease(Struct, tag="new_release"):
    """For the site's own page, if it named another release than the server's."""

    id: str


class FriendsDraft(Struct, tag="draft"):
    round: int
    row: int
    pegs: Pegs


class DraftWanted(Struct, tag="draft_wanted"):
    pass


class Meter(Struct, tag="meter"):
    round: int
    left: list[int]


class Hint(Struct, tag="hint"):
    round: int
    row: int
    left: int
    fits: Pegs
    facts: list[Fact]
    against_notes: Fact | None
    worth_testing: Question | None


class OwnRequest(Struct, tag="own_request"):
    """For whoever has asked for a seat back, until they have it."""

    seat: Seat
    sign: Pegs
    status: Literal["waiting", "replaced", "lapsed", "turned_away"]


class Newcomers(Struct, tag="newcomers"):
    """For a seat's earlier holders: an id for each browser or token that was let in since."""

    ids: list[str]


ServerMessage = (
    MatchView
    | Clocks
    | OkReply
    | ErrorReply
    | Presence
    | NewChatLine
    | ChatLog
    | EarlierChat
    | NewRelease
    | FriendsDraft
    | DraftWanted
    | Meter
    | Hint
    | OwnRequest
    | Newcomers
)


class HomeEdition(Struct, tag="state"):
    """All that the home page's socket says: a value that changes when the page would."""

    edition: str


class Seated(Struct, omit_defaults=True):
    """The API's reply to creating or joining a match."""

    id: str
    url: str
    seat: Seat
    token: str
    other_token: str | None = None


class AskedBack(Struct):
    """The API's reply to asking for a seat back."""

    token: str
    sign: Pegs


class AskedIn(Struct):
    """The reply to the page's request for a seat back. A browser with a seat gets no sign."""

    match: str
    sign: Pegs


class Joined(Struct):
    """The reply to the page's request for a seat."""

    view: MatchView


class DeviceLink(Struct):
    """A link that opens this seat in another browser, and its QR code as an image address."""

    url: str
    qr: str


class SeatTaken(Struct):
    """The reply to opening such a link."""

    seat: Seat


class Started(Struct):
    """The reply to the page's request for a practice."""

    url: str


class ReviewPending(Struct):
    """The reply to a request for a review that isn't ready, if it asked not to wait."""

    state: Literal["waiting", "working", "restarting"]
    ahead: int


class HttpError(Struct):
    code: Cause
    message: str


HttpReply = (
    Seated
    | AskedBack
    | AskedIn
    | Joined
    | DeviceLink
    | SeatTaken
    | Started
    | ReviewPending
    | HttpError
)


def encode(message: object) -> str:
    return msgspec.json.encode(message).decode()
