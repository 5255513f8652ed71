import re

from tests.browser.player import play_round, roles
from tests.browser.waiting import expect
from tests.client import CODE
from tests.conftest import need
from tests.server import ROOT, free_port
from tests.services import Nginx


def test_a_match_through_nginx_with_tls(visitor, own_server):
    need("nginx", "openssl")
    [location] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
    port = free_port()
    location = location.replace("{", "{ add_header Referrer-Policy no-referrer;")  # as many do
    with Nginx("play.test", location.replace(":8000", f":{port}")) as nginx:
        public = f"https://play.test:{nginx.port}"
        own_server("--public-url", public, "--trusted-proxy", "127.0.0.1", port=port)
        host, guest = (visitor(at=public, ignore_https_errors=True) for _ in range(2))
        link = host.start(game="classic")
        assert link.startswith(public)
        guest.accept(link)
        for number in (1, 2):
            play_round(*roles(host, guest), [[0, 0, 1, 1], CODE[:4]], CODE[:4])
            for player in (host, guest):
                player.next_round(last=number == 2)
        expect(host("#verdict")).to_have_text("It’s a draw")
        assert all(cookie["secure"] for cookie in host.context.cookies())
