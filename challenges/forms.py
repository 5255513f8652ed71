from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from challenges import lookup, messages
from games.forms import StartForm
from games.match import kinds
from games.match.labels import explain
from games.protocol import incoming
from scoring.refusal import Refusal


class CodeForm(StartForm):
    """The rules as for a solo game, and the code unless the server is to draw it."""

    maker = forms.CharField(required=False)
    code = forms.CharField(required=False)  # as JSON, from the page's script

    @property
    def kind(self) -> kinds.Kind:
        return kinds.CHALLENGE

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("maker") == "server":
            return data | {"code": None}
        if not data.get("code"):
            raise forms.ValidationError(_("Hide a code, or let the server draw one."))
        try:
            code = incoming.parse(messages.CODE, data["code"])
            lookup.new_fields(data["rules"], code)
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None
        return data | {"code": code}


class ChallengeForm(CodeForm):
    @property
    def needs_name(self) -> bool:
        return True
