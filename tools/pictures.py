"""Redraw the icons, the link preview and the README's screenshot, from the site itself.

python -m tools.pictures
"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser import chromium
from tests.browser.player import Player, roles
from tests.server import ROOT, Server

IMAGES = ROOT / "mastermind_site/static/img"
CODE = [6, 3, 5, 0, 4]
GUESSES = [[2, 3, 4, 5, 1], [0, 3, 7, 4, 2], [5, 3, 6, 0, 4]]


def picture(browser: Browser, html: str, width: int, height: int, path: Path) -> None:
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_content(html)
    page.screenshot(path=path, omit_background=path.stem == "badge")


def draw_icons(browser: Browser) -> None:
    icon = (IMAGES / "icon.svg").read_text()
    for size in (180, 192, 512):  # padded, since phones cut their own shape out of it
        html = f'<body style="margin:13%;background:#4a3524;overflow:hidden">{icon}'
        picture(browser, html, size, size, IMAGES / f"icon-{size}.png")
    # For Android's status bar, which uses only an image's outline.
    pegs = "".join(f'<circle cx="{x}" cy="{y}" r="19"/>' for x in (26, 70) for y in (26, 70))
    html = f'<body style="margin:0;overflow:hidden"><svg width="96" height="96" fill="#fff">{pegs}'
    picture(browser, html, 96, 96, IMAGES / "badge.png")


def draw_preview(browser: Browser) -> None:
    styles = (ROOT / "mastermind_site/static/bundle/site.css").read_text()
    colours = ("red", "blue", "covered", "yellow", "covered")
    pegs = "".join(
        f'<i class="peg" data-colour="{colour}" {"data-digit" * (colour != "covered")}></i>'
        for colour in colours
    )
    html = f"""<style>{styles}</style>
        <body style="display:grid;gap:44px;place-content:center;height:100vh;text-align:center">
        <h1 style="font-size:104px">Mastermind</h1>
        <p class="pegs" style="--peg:130px;--gap:24px;padding:30px;border-radius:99px;
            background:var(--wood)">{pegs}</p>"""
    picture(browser, html, 1200, 630, IMAGES / "preview.png")


def draw_screenshot(browser: Browser, origin: str) -> None:
    host, guest = (
        Player(
            browser.new_context(
                viewport={"width": 375, "height": 700},
                device_scale_factor=2,
                has_touch=True,
                reduced_motion="reduce",
                color_scheme=scheme,
            ),
            origin,
        )
        for scheme in ("light", "dark")
    )
    guest.accept(host.start())
    maker, breaker = roles(host, guest)
    maker.submit("code", CODE)
    for guess in GUESSES:
        breaker.submit("guess", guess)
        maker.answer(CODE, guess)
    breaker.says("row 4")
    breaker.place(CODE[:3])
    maker(".pondered [data-digit]").nth(2).wait_for()
    maker.has_meter(3)
    shots = (base64.b64encode(player.page.screenshot()).decode() for player in (breaker, maker))
    style = "border-radius:36px;margin:24px;box-shadow:0 0 0 10px #26262b"
    images = "".join(f'<img style="{style}" src="data:image/png;base64,{shot}">' for shot in shots)
    html = f'<body style="margin:0;display:flex">{images}'
    picture(browser, html, 1596, 1448, ROOT / "docs/screenshot.png")


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as data:
        browser = chromium.launch(playwright)
        draw_icons(browser)
        draw_preview(browser)
        with Server(data) as server:
            draw_screenshot(browser, server.url)


if __name__ == "__main__":
    main()
