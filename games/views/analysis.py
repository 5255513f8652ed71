"""The analysis board. Its page keeps the position in the address, and the server stores nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.computer import pool
from games.limits import clients
from games.match import kinds, positions
from games.pages import links
from games.protocol import incoming
from games.views.api import endpoint, json_response
from games.views.decorators import for_browser
from solver.analysis import analyse


@require_safe
@for_browser
def board(request: HttpRequest) -> HttpResponse:
    url = links.share_origin(request) + request.path
    context = {"kind": kinds.SOLO, "board_only": True, "url": url}
    return render(request, "games/analysis.html", context)


@endpoint("POST")
async def api(request: HttpRequest) -> HttpResponse:
    rules, clues = positions.read(incoming.parse(incoming.POSITION, request.body))
    return json_response(await pool.ask_coach(clients.client_of(request), analyse, rules, clues))
