"""The two seats, named after the scoring pegs."""

from typing import Literal

Seat = Literal["blue", "red"]
SEATS: tuple[Seat, Seat] = ("blue", "red")


def other(seat: Seat) -> Seat:
    return "red" if seat == "blue" else "blue"
