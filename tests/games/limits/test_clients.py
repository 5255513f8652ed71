from games.limits import clients


def test_a_household_on_ipv6_is_one_client():
    hosts = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:127.0.0.9")
    found = [clients.client_of({"client": (host, 1)}) for host in hosts]
    assert found == ["2001:db8::/64", "2001:db8::/64", "2001:db8:0:1::/64", "127.0.0.9"]
