"""Phones sleep, networks change and servers restart."""

from contextlib import closing, suppress

from playwright.sync_api import expect

from tests.browser.player import play_round, roles
from tests.client import CODE, MISS, Socket, guessing, seated
from tests.relay import Relay


class ProxyWithoutWebSockets(Relay):
    """Passes plain requests on, and hangs up on an upgrade."""

    def _pump(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and b"Upgrade: websocket" not in data:
                sink.sendall(data)
        for end in (source, sink):
            self._shut(end)


def test_a_restart_and_a_reload_keep_the_row_and_resend_it(visitor, own_server):
    server = own_server()
    maker, breaker = guessing(server)
    player = visitor(at=server.url).sit(breaker)
    player.place(MISS[:2])
    player.page.reload()
    player.holds("black", "red", None)
    player.connected()
    server.kill()
    expect(player("#notice")).to_contain_text("Reconnecting")
    player.submit("guess", MISS[2:])
    player.place([3])
    server.start()
    Socket(server, maker.id, maker.token).until(lambda view: view["rounds"][0]["rows"])
    expect(player("#notice")).to_be_empty()
    expect(player.rows()).to_have_count(1)
    player.holds("blue", None)


def test_an_outage_costs_few_failed_sockets(phone, server, relay):
    """Firefox would punish each of them with a longer delay."""
    player = phone.sit(guessing(server)[0])
    sockets = []
    player.page.on("websocket", lambda socket: sockets.append(socket))
    with player.page.expect_event("requestfailed", lambda request: "healthz" in request.url):
        relay.cut()
    assert len(sockets) == 2
    relay.recover()
    player.connected()
    assert len(sockets) == 3


def test_another_tab_sends_the_row_that_a_closed_one_could_not(phone, server, relay):
    maker, breaker = guessing(server)
    player = phone.sit(breaker)
    first, player.page = player.page, player.new_tab()
    player.open(first.url)
    relay.cut()
    expect(player("#notice")).to_contain_text("Reconnecting")
    player.submit("guess", MISS)
    player.page.close()
    relay.recover()
    view = maker.until(lambda view: view["rounds"][0]["rows"])
    assert [row["pegs"] for row in view["rounds"][0]["rows"]] == [MISS]


def test_a_guest_who_has_just_joined_resigns_offline_and_it_counts(phone, server, relay):
    host = seated(server, rules={"turns": "together"})
    phone.accept(f"{phone.origin}/m/{host.id}/")
    relay.cut()
    expect(phone("#notice")).to_contain_text("Reconnecting")
    phone.resign()
    expect(phone("#verdict-detail")).to_have_text("You resigned.")
    expect(phone("#rematch-status")).to_contain_text("Not sent yet")
    for command in ("call_off", "play_on"):
        host.do(command)
    relay.recover()
    assert host.until(lambda view: view["ending"])["ending"] == "resigned"


def test_a_silent_socket_is_noticed_and_the_page_catches_up(phone, server, relay):
    maker, breaker = guessing(server)
    player = phone.sit(maker)
    relay.go_silent()
    breaker.do("guess", round=1, row=1, pegs=MISS)
    expect(player("#notice")).to_contain_text("Reconnecting", timeout=40_000)
    relay.recover()
    player.says("’s row 1")


def test_a_double_tap_or_a_second_tab_costs_one_row(visitor, server):
    _, breaker = guessing(server, rules={"keys": "automatic"})
    player = visitor().sit(breaker)
    player.place(MISS)
    tab = player.new_tab()
    tab.goto(player.page.url)
    expect(tab.locator("#main-button")).to_be_enabled()
    player("#main-button").dblclick()
    expect(tab.locator(".row.keyed")).to_have_count(1)
    tab.locator("#main-button").click(force=True)
    expect(tab.locator("#status")).to_have_text("Fill 5 more holes.")
    assert len(breaker.current()["rounds"][0]["rows"]) == 1


def test_a_host_on_localhost_invites_through_a_tunnel(visitor, own_server, relay):
    public = f"http://tunnel.test:{relay.port}"
    server = own_server("--public-url", public)
    relay.forward_to(server.port)
    assert f"ready at {public}/" in server.log
    host, guest = visitor(at=f"http://localhost:{server.port}"), visitor()
    link = host.start()
    assert link.startswith(public)
    expect(host.page).to_have_url(link)
    expect(host("#lobby-title")).to_have_text("Invite your friend")
    expect(host.open(link)("#lobby-title")).to_have_text("Invite your friend")
    host.press("Copy link")
    expect(host("#toast")).to_have_text("Copied.")
    guest.accept(link)
    play_round(*roles(host, guest), [MISS, CODE])


def test_a_row_that_another_device_overtook_is_sent_once(visitor, server):
    _, breaker = guessing(server, rules={"keys": "automatic"})
    player = visitor().sit(breaker)
    player.place(MISS)
    breaker.do("guess", round=1, row=1, pegs=[7] * 5)
    player.says("row 2")
    player("#main-button").click()
    player.says("row 3")
    player.holds(None, None, None, None, None)


def test_a_seat_link_outlasts_a_failed_request(visitor, server):
    maker, _ = guessing(server)
    player = visitor()
    player.page.route("**/seat", lambda route: route.abort(), times=1)
    player.open_seat_link(maker).at("watch")


def test_a_proxy_that_drops_websockets_is_named(visitor, server):
    maker, _ = guessing(server)
    with closing(ProxyWithoutWebSockets().forward_to(server.port)) as proxy:
        player = visitor()
        player.page.goto(f"http://proxy.test:{proxy.port}/m/{maker.id}/")
        expect(player("#notice")).to_contain_text("a proxy or this network blocks its WebSocket")


def test_a_tunnels_error_page_is_not_taken_for_the_server(phone, server, relay):
    phone.context.add_init_script("delete AbortSignal.timeout")  # retrying can't need it: iOS 15
    player = phone.sit(guessing(server)[0])
    sockets, pages = [], [502, 200]
    player.page.on("websocket", lambda socket: sockets.append(socket))
    player.page.route(
        "**/healthz",
        lambda route: route.fulfill(status=pages.pop(0), body="<h1>Tunnel not found</h1>"),
        times=2,
    )
    with player.page.expect_response(lambda reply: "healthz" in reply.url and reply.ok):
        relay.cut()
    expect(player("#notice")).to_contain_text("Reconnecting")
    with player.page.expect_response("**/healthz"):
        relay.recover()
    player.connected()
    assert len(sockets) == 3  # two at once, and then none until the server itself answered
