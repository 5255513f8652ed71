"""For apps that keep something of their own about a player.

A receiver removes its part, and may return a `Counter` of what that was, for "Forget me" to show.
"""

from collections import Counter

from django.dispatch import Signal

# `digests`: they were removed from their player, or forgotten. `heirs` keep what those held.
browsers_left = Signal()
player_forgotten = Signal()  # `digests`: those of all the player's browsers
seats_ended = Signal()  # `digests`: each has just lost a seat, and may hold others
socket_died = Signal()  # `table`, `seat`: a page that was in sight went without closing
seats_forgotten = Signal()  # `credentials`: a QuerySet of all that open those seats
pruned = Signal()  # `prune` has removed its matches. `ages` has its flags, by name.


def send(signal: Signal, **given: object) -> Counter[str]:
    removed = Counter[str]()
    for _, answer in signal.send(None, **given):
        removed.update(answer)
    return +removed
