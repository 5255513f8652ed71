"""How other apps take part. Connect receivers in an app's `ready`."""

from collections import Counter

from django.dispatch import Signal

# `old`, `new`: sent in the transaction that saves a change; `old` is None for a new match. What a
# receiver writes is committed with the change, exactly once. If it raises, the change is rolled
# back, and a `Refusal` is the player's answer. The transaction may be tried again, so a receiver
# must touch nothing but the database. It must not save the same match.
match_saved = Signal()

# `state`: sent on the event loop after the commit, so a receiver must not block. It is sent again
# for a resent command, and not at all if the process dies first. A receiver's error is only logged.
match_changed = Signal()

# `state`: sent in place of `match_changed` when a match has lost a name. The process may be a
# host's command, which must start no work of a server's.
name_removed = Signal()

# `challenge`, `secret`: somebody looks at a match that hides its pegs. A receiver answers with a
# `viewers.CodeAccess`. With no answer, nobody may see the code.
code_access_asked = Signal()

# `state`, `digests`: sent in the transaction that invites the friend who has those.
friend_invited = Signal()

# `friends`: an open home page may be out of date. A receiver returns what its own part of that
# page says about these `listing.Friend`s, in any form whose `repr` changes when the part does.
friends_listed = Signal()

changed_outside = Signal()  # on the event loop: a host's command may have changed anything
limit_spent = Signal()  # `kind`, `client`: another process has counted one against a rate limit
socket_died = Signal()  # `state`, `seat`: a page that was in sight went without closing

# A receiver of these removes what it keeps about a player. It may return a `Counter` of what that
# was, for "Forget me" or `prune` to show.
browsers_left = Signal()  # `digests`: removed or forgotten; `remaining` keep what those held
player_forgotten = Signal()  # `digests`: those of all the player's browsers
seats_ended = Signal()  # `digests`: each has just lost a seat, and may hold others
seats_forgotten = Signal()  # `credentials`: a QuerySet of all that open those seats
pruned = Signal()  # `prune` has removed its matches. `ages` has its flags, by name.


def count_removed(signal: Signal, **given: object) -> Counter[str]:
    removed = Counter[str]()
    for _, answer in signal.send(None, **given):
        removed.update(answer)
    return +removed
