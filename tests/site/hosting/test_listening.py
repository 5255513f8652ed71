import socket
from unittest import mock

import pytest

from mastermind_site.hosting import listening


@pytest.mark.parametrize(
    ("system", "interfaces"),
    [
        ({"getsockopt.return_value": 0}, ["::"]),
        ({"getsockopt.return_value": 1}, ["::", "0.0.0.0"]),
        ({"bind.side_effect": OSError}, ["0.0.0.0"]),
    ],
    ids=["one socket for both", "one for each", "no IPv6"],
)
def test_by_default_it_listens_on_both_kinds_of_address(monkeypatch, system, interfaces):
    """With a stand-in, since no test listens beyond loopback."""
    opened = mock.MagicMock()
    opened.return_value.__enter__.return_value.configure_mock(**system)
    monkeypatch.setattr(socket, "socket", opened)
    assert listening.interfaces(listening.default_host()) == interfaces
