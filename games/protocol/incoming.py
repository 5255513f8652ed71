"""The messages that clients send, checked for their shape. `scoring` checks what is legal."""

import contextlib
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from scoring import rules
from scoring.pegs import Pegs
from scoring.refusal import N_, Refusal
from scoring.seats import Seat

T = TypeVar("T")
Computer = Literal["casual", "steady", "expert"]
Opponent = Literal["friend", "solo", Computer, "local"]
Ref = int | float | Annotated[str, Meta(max_length=64)] | None
MOST_DIGITS = 64  # in any whole number. msgspec's own bounds end at 64 bits, short of a UUID.
_TOO_BIG = 10**MOST_DIGITS
HIGHEST_LEVEL = 5  # of a puzzle
SentPegs = Annotated[Pegs, Meta(max_length=64)]


class Strict(Struct, forbid_unknown_fields=True, frozen=True):
    pass


class SentHandicap(Strict, frozen=True):
    """As `rules.Handicap`, which would let a misspelt field pass."""

    seat: Seat
    pegs: int | None = None
    colours: int | None = None
    head_start: int = 0


_SENT_RULES = rules.FIELDS | {"handicap": SentHandicap | None}
RuleChanges = msgspec.defstruct(
    "RuleChanges",
    [(name, kind | UnsetType, UNSET) for name, kind in _SENT_RULES.items()],
    bases=(Strict,),
)


def chosen_rules(preset: str | None, changes: object, default: rules.Rules) -> rules.Rules:
    base = default if preset is None else rules.preset(preset)
    return base.amended(msgspec.to_builtins(changes) or {})


class NewMatch(Strict, frozen=True):
    name: str
    preset: str | None = None
    rules: RuleChanges | None = None  # type: ignore[valid-type]
    seat: Seat = "blue"
    opponent: Opponent = "friend"
    other_name: str | None = None


class Invite(Strict, frozen=True):
    preset: str | None = None
    rules: RuleChanges | None = None  # type: ignore[valid-type]


class Join(Strict, frozen=True):
    name: str


class Return(Strict, frozen=True):
    seat: Seat


class Retry(Strict, frozen=True):
    row: int


class KeyedRow(Strict, frozen=True):
    pegs: SentPegs
    black: int
    white: int


class Position(Strict, frozen=True):
    rows: tuple[KeyedRow, ...]
    preset: str | None = None
    rules: RuleChanges | None = None  # type: ignore[valid-type]


class NewPuzzle(Strict, frozen=True):
    level: Annotated[int, Meta(ge=1, le=HIGHEST_LEVEL)]
    preset: str | None = None


class Command(Strict, frozen=True, kw_only=True, tag_field="type"):
    ref: Ref = None


class Propose(Command, frozen=True, tag="propose"):
    proposal: int
    preset: str | None = None
    rules: RuleChanges | None = None  # type: ignore[valid-type]


class Agree(Command, frozen=True, tag="agree"):
    proposal: int


class SetCode(Command, frozen=True, tag="set_code"):
    round: int
    code: SentPegs


class Spare(Command, frozen=True, tag="spare"):
    round: int
    code: SentPegs


class LetPlay(Command, frozen=True, tag="let_play"):
    round: int
    row: int


class Guess(Command, frozen=True, tag="guess"):
    round: int
    row: int
    pegs: SentPegs


class PlaceKeys(Command, frozen=True, tag="keys"):
    round: int
    row: int
    black: int
    white: int


class GiveUp(Command, frozen=True, tag="give_up"):
    round: int


class KnownFact(Strict, frozen=True):
    kind: Literal["absent", "present", "at", "not_at"]
    colour: int | None
    hole: int | None = None


class AskHint(Command, frozen=True, tag="hint"):
    round: int
    row: int
    known: Annotated[tuple[KnownFact, ...], Meta(max_length=128)] = ()  # the player's notes


class VersionedCommand(Command, frozen=True, kw_only=True):
    """A command that names no row. `version`, of the view that it answers, marks a late resend."""

    version: int | None = None


class AutoKeys(VersionedCommand, frozen=True, tag="auto_keys"):
    round: int


class HandKeys(VersionedCommand, frozen=True, tag="hand_keys"):
    round: int


class Resign(VersionedCommand, frozen=True, tag="resign"):
    seat: Seat | None = None  # for a shared device


class Claim(VersionedCommand, frozen=True, tag="claim"):
    pass


class Lapse(VersionedCommand, frozen=True, tag="lapse"):
    pass


class CallOff(VersionedCommand, frozen=True, tag="call_off"):
    pass


class PlayOn(VersionedCommand, frozen=True, tag="play_on"):
    pass


class Rematch(VersionedCommand, frozen=True, tag="rematch"):
    preset: str | None = None
    rules: RuleChanges | None = None  # type: ignore[valid-type]


class NoRematch(VersionedCommand, frozen=True, tag="no_rematch"):
    pass


class Cancel(Command, frozen=True, tag="cancel"):
    pass


class Leave(Command, frozen=True, tag="leave"):
    pass


class Forget(Command, frozen=True, tag="forget"):
    pass


class SetName(Command, frozen=True, tag="set_name"):
    name: str
    seat: Seat | None = None  # for a shared device


class Admit(Command, frozen=True, tag="admit"):
    request: Annotated[str, Meta(max_length=64)]


class TurnAway(Command, frozen=True, tag="turn_away"):
    request: Annotated[str, Meta(max_length=64)]


class Chat(Command, frozen=True, tag="chat"):
    text: str
    id: Ref = None


class Draft(Command, frozen=True, tag="draft"):
    round: int
    row: int
    pegs: SentPegs


class Ping(Command, frozen=True, tag="ping"):
    pass


class Visibility(Command, frozen=True, tag="visibility"):
    hidden: bool


Move = (
    Propose
    | Agree
    | SetCode
    | Guess
    | PlaceKeys
    | AutoKeys
    | HandKeys
    | GiveUp
    | LetPlay
    | AskHint
    | Resign
    | Claim
    | Lapse
    | CallOff
    | PlayOn
    | Rematch
    | NoRematch
    | Cancel
    | Leave
)
PlayersCommand = Move | Spare | Admit | TurnAway | Chat | Draft | Forget | SetName
AnyCommand = PlayersCommand | Ping | Visibility


class _Referenced(Struct):
    ref: Ref = None


COMMAND: msgspec.json.Decoder[AnyCommand] = msgspec.json.Decoder(AnyCommand)
NEW_MATCH = msgspec.json.Decoder(NewMatch)
INVITE = msgspec.json.Decoder(Invite)
JOIN = msgspec.json.Decoder(Join)
RETURN = msgspec.json.Decoder(Return)
RETRY = msgspec.json.Decoder(Retry)
POSITION = msgspec.json.Decoder(Position)
NEW_PUZZLE = msgspec.json.Decoder(NewPuzzle)
RULE_CHANGES: msgspec.json.Decoder[Any] = msgspec.json.Decoder(RuleChanges)
HANDICAP: msgspec.json.Decoder[SentHandicap | None] = msgspec.json.Decoder(SentHandicap | None)
_REFERENCED = msgspec.json.Decoder(_Referenced)


def parse(decoder: msgspec.json.Decoder[T], data: str | bytes) -> T:
    try:
        parsed = decoder.decode(data)
        _check_numbers(parsed)
    except (ValueError, RecursionError) as error:
        message = N_("The message is malformed: %(detail)s")
        raise Refusal("bad_message", message, detail=str(error)[:200]) from None
    return parsed


def _check_numbers(part: object) -> None:
    if isinstance(part, int):
        if abs(part) >= _TOO_BIG:
            raise ValueError(f"A number has more than {MOST_DIGITS} digits")
    elif isinstance(part, tuple):
        for each in part:
            _check_numbers(each)
    elif isinstance(part, Struct):
        _check_numbers(msgspec.structs.astuple(part))


def ref_of(data: str | bytes) -> Ref:
    """The `ref` of a malformed command, if it can be read, so that the error can echo it."""
    with contextlib.suppress(Refusal):
        return parse(_REFERENCED, data).ref
    return None
