from dataclasses import asdict

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games import identity, moves, writer
from games.forms import StartForm
from games.views.browser import for_browser


@require_http_methods(["GET", "HEAD", "POST"])
@for_browser
def home(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        data = form.cleaned_data
        table = moves.new_table(data["name"], data["seat"] or "blue", data["rules"])
        async_to_sync(writer.create)(table, identity.browser_secret(request))
        return redirect("match", table.id)
    rules = form.typed_rules() if form.is_bound else asdict(moves.DEFAULT_RULES)
    context = {"form": form, "rules": rules}
    return render(request, "games/home.html", context, status=400 if form.errors else 200)
