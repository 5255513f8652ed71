"""Answers that were published or worked out elsewhere."""

import json
from pathlib import Path

from scoring.rules import PRESETS

KNOWN = json.loads((Path(__file__).parent / "data/known_answers.json").read_text())
COUNTED_RULES = {
    **PRESETS,
    "standard with max_same 5": PRESETS["standard"].amended({"max_same": 5}),
    "standard with blanks": PRESETS["standard"].amended({"blanks": True}),
}
