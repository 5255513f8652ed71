"""How large a message may be."""

from scoring.refusal import N_, Refusal


def too_large() -> Refusal:
    return Refusal("too_large", N_("That is more than the server accepts in one message."))
