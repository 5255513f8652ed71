"""A browser without the browser: a cookie jar that sends the site's forms."""

import html
import json
import re

import httpx

from tests.client import TIMEOUT, TRANSPORT, Socket

COOKIE = "mastermind_browser"
CSRF = "a" * 32
PLAYER_LINK = 'id="player-link" readonly value="([^"]*)"'


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


class Visitor:
    def __init__(self, server, cookie=None, **headers):
        self.server = server
        self.cookies = {"csrftoken": CSRF} | ({COOKIE: cookie} if cookie else {})
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def request(self, method, path, data=None, *, send_cookies=True, answered=True, **headers):
        """If it isn't `answered`, the reply is lost on the way, with its cookies."""
        headers |= self.headers | {"X-CSRFToken": self.cookies["csrftoken"]}
        headers |= self._cookie_header() if send_cookies else {}
        request = httpx.Request(method, self.server.url + path, data=data, headers=headers)
        request.extensions["timeout"] = httpx.Timeout(TIMEOUT).as_dict()
        reply = TRANSPORT.handle_request(request)
        reply.request = request
        reply.read()
        for line in reply.headers.get_list("Set-Cookie") if answered else ():
            name, value = re.match(r'(\w+)="?([^;"]*)', line).groups()
            self.cookies = {k: v for k, v in (self.cookies | {name: value}).items() if v}
        return reply

    def _cookie_header(self):
        return {"Cookie": "; ".join(map("=".join, self.cookies.items()))}

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **form):
        return self.request("POST", path, form)

    def reads(self, path, **form):
        """A page's words."""
        page = self.post(path, **form) if form else self.get(path)
        return words(re.search("<main.*</main>", page.text, re.S)[0])

    def start(self, name="Ada", **form):
        return self.post("/", name=name, **form).headers["Location"].split("/")[2]

    def accept(self, match_id, name="Bo"):
        reply = self.post(f"/m/{match_id}/join", name=name, agree=1)
        assert reply.headers["Location"] == f"/m/{match_id}/"

    def view(self, match_id):
        page = self.get(f"/m/{match_id}/").text
        return json.loads(re.search('<script id="view"[^>]*>(.*?)</script>', page)[1])

    def seat(self, match_id):
        return self.view(match_id)["you"]

    def socket(self, match_id, server=None):
        server = server or self.server
        socket = Socket(server, match_id, headers=self._cookie_header() | {"Origin": server.url})
        socket.until(bool)
        return socket

    def matches(self):
        """Those that the home page links to, and those on each friend's page."""
        pages = [self.get("/").text]
        for path in set(re.findall(r'href="(/friends/\w{12}/)"', pages[0])):
            pages.append(self.get(path).text)
            while later := re.search(r'rel="next" href="(\?page=\d+)', pages[-1]):
                pages.append(self.get(path + later[1]).text)
        return set(re.findall(r'href="/m/(\w{12})/"', "".join(pages)))

    def name(self):
        return re.search('name="name" value="([^"]*)"', self.get("/new/").text)[1]

    def device_link(self, match_id):
        return self.post(f"/m/{match_id}/device").json()["url"].partition("#seat=")[2]

    def player_link(self):
        return re.search(PLAYER_LINK, self.post("/player/link").text)[1]

    def merge(self, link):
        reply = self.post("/player/open", link=link, agreed=1)
        assert reply.status_code == 302, reply.text
        return self

    def browsers(self):
        return re.findall(r'id="browser-(\d+)">([^<]*)', self.get("/player/").text)

    def guests(self):
        """The id and the words of each browser or token that holds a seat of this player's."""
        found = re.findall(r'id="guest-(\d+)">(.*?)</span>', self.get("/player/").text, re.S)
        return [(id, words(text)) for id, text in found]

    def open_seat(self, match_id, token):
        return self.post(f"/m/{match_id}/seat", token=token).status_code

    def let_in_by(self, friend, seat):
        """`friend` is the other player's socket."""
        assert self.post(f"/m/{friend.id}/return", seat=seat).status_code == 202
        friend.do("admit", request=friend.current()["returning"]["id"])
        return self

    def subscribe(self, device, route="on"):
        return self.post(f"/push/{route}", subscription=json.dumps(device.subscription))


class Home(Socket):
    """The socket of a visitor's home page."""

    kind = "home"

    def __init__(self, player, query=""):
        headers = player._cookie_header() | {"Origin": player.server.url}
        super().__init__(player.server, "", headers=headers, query=query)

    def current(self):
        return self.send("ping")
