"""Requests to be let back into a seat, from players who have lost their browser."""

from dataclasses import dataclass, replace
from typing import Literal

from scoring.pegs import Pegs
from scoring.refusal import N_, Refusal
from scoring.seats import Seat, other

HOUR, DAY = 3600, 24 * 3600
SIGN_LENGTH = 4
KEPT = 10  # for each seat, which is also how many it takes in an hour
MOST_REFUSALS = 3

Answer = Literal["admitted", "turned_away"]
Status = Literal["waiting", "replaced", "lapsed", Answer]


@dataclass(frozen=True, slots=True)
class SeatRequest:
    id: str
    seat: Seat
    sign: Pegs  # both screens show it, so that the friend can tell who asks
    asked_at: float
    digest: str  # of the cookie or token that asks
    browser: str | None  # its label; None for a token
    answer: Answer | None = None


@dataclass(frozen=True, slots=True)
class SeatRequests:
    kept: tuple[SeatRequest, ...] = ()  # the oldest first
    refusals: int = 0
    refused_at: float = 0

    def for_seat(self, seat: Seat) -> list[SeatRequest]:
        return [request for request in self.kept if request.seat == seat]

    def latest(self, seat: Seat) -> SeatRequest | None:
        return next(reversed(self.for_seat(seat)), None)

    def unanswered(self, seat: Seat) -> SeatRequest | None:
        """It may have lapsed."""
        latest = self.latest(seat)
        return latest if latest and not latest.answer else None

    def waiting(self, seat: Seat, now: float) -> SeatRequest | None:
        request = self.unanswered(seat)
        return request if request and now < request.asked_at + DAY else None

    def by(self, digest: str) -> SeatRequest | None:
        """The last request of a cookie or token, unless that one has given it a seat."""
        last = next((each for each in reversed(self.kept) if each.digest == digest), None)
        return None if last and last.answer == "admitted" else last

    def status_of(self, request: SeatRequest, now: float) -> Status:
        if request.answer:
            return request.answer
        if request != self.latest(request.seat):
            return "replaced"
        return "waiting" if self.waiting(request.seat, now) else "lapsed"

    def check_rate(self, seat: Seat, now: float) -> None:
        if sum(now < each.asked_at + HOUR for each in self.for_seat(seat)) >= KEPT:
            message = N_("This seat has been asked for too often. Try again in an hour.")
            raise Refusal("rate_limited", message)

    def with_request(self, request: SeatRequest) -> "SeatRequests":
        if self.refusals >= MOST_REFUSALS and request.asked_at < self.refused_at + DAY:
            message = N_("Three requests were turned away in this match. Try again tomorrow.")
            raise Refusal("rate_limited", message)
        surplus = self.for_seat(request.seat)[: 1 - KEPT]
        return replace(self, kept=(*(each for each in self.kept if each not in surplus), request))

    def answered(self, by: Seat, request_id: str, answer: Answer, now: float) -> "SeatRequests":
        """The very same value for a resend."""
        if any(each.id == request_id for each in self.for_seat(by)):
            raise Refusal("not_allowed", N_("Only the other player can answer that request."))
        if any((each.id, each.answer) == (request_id, answer) for each in self.kept):
            return self
        request = self.waiting(other(by), now)
        if request is None or request.id != request_id:
            raise Refusal("stale", N_("That request is no longer open."))
        answered = replace(request, answer=answer)
        kept = tuple(answered if each is request else each for each in self.kept)
        if answer == "admitted":
            return replace(self, kept=kept)
        return SeatRequests(kept, self.refusals + 1, now)
