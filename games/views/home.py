from dataclasses import asdict

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games import identity, limits, links, moves, records, shelf, writer
from games.forms import StartForm
from games.views.browser import for_browser
from scoring.rules import LEVELS


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def home(request: HttpRequest) -> HttpResponse:
    secret = identity.browser_secret(request)
    posted = request.POST if request.method == "POST" else None
    form = StartForm(posted, initial={"name": shelf.last_name(secret)})
    if form.is_valid():
        data = form.cleaned_data
        opponent = data["opponent"] or "friend"
        table = moves.new_table(data["name"], data["seat"] or "blue", data["rules"], opponent)
        async_to_sync(limits.charge_for_new)(limits.client_of(request))
        async_to_sync(writer.create)(table, secret)
        return redirect("match", table.id)
    rules = form.typed_rules() if form.is_bound else asdict(shelf.last_rules(secret))
    page, entries = shelf.matches(secret, request.GET.get("page"))
    context = {
        "form": form,
        "rules": rules,
        "levels": LEVELS,
        "page": page,
        "entries": entries,
        "urgent": entries
        and (entries[0].your_move or not entries[0].match.winner)
        and not form.errors,
        "origin": links.share_origin(request),
    }
    return render(request, "games/home.html", context, status=400 if form.errors else 200)


@require_safe
@for_browser
def solo_record(request: HttpRequest) -> HttpResponse:
    """The whole page, or with `?preset=` just that record, for the end of a solo round."""
    found = records.solo_records(identity.browser_secret(request))
    if "preset" in request.GET:
        found = [record for record in found if record.preset == request.GET["preset"]]
        return render(request, "parts/solo_records.html", {"records": found})
    return render(request, "games/solo.html", {"records": found, "levels": LEVELS})


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def forget(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        async_to_sync(writer.forget)(shelf.seats(identity.browser_secret(request)))
    return render(request, "games/forget.html", {"done": request.method == "POST"})
