import errno

import pytest
from django.db import OperationalError

from mastermind_site.database.failures import explain


@pytest.mark.parametrize(
    ("error", "cure"),
    [
        (OperationalError("no such table: games_match"), "Run `mastermind prepare`"),
        (OSError(errno.ENOSPC, "No space left on device", "key"), "Free some space"),
        (OSError(errno.ENOTDIR, "Not a directory", "key"), "Not a directory. Put that right"),
    ],
)
def test_a_failure_is_told_with_its_cure(error, cure):
    assert cure in explain(error)


def test_only_the_first_line_of_an_unknown_error_is_told_since_the_rest_may_quote_a_code():
    told = explain(OperationalError("it broke\nDETAIL: [1, 2, 3, 4]"))
    assert "it broke." in told
    assert "DETAIL" not in told
