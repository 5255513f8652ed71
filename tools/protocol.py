"""Write the protocol's JSON Schema and the page's JSDoc types, from the server's own types.

python -m tools.protocol
"""

import json
from pathlib import Path
from typing import Any, get_args

import msgspec

from challenges import messages
from games.pages.facts import Facts
from games.protocol import incoming, outgoing
from scoring import rules
from solver.analysis import Analysis
from solver.review import RoundReview

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Written by `python -m tools.protocol`. Don't edit it."
Schema = dict[str, Any]

UNIONS = {
    "Command": incoming.AnyCommand,
    "ServerMessage": outgoing.ServerMessage,
}
HTTP_REQUESTS = (
    incoming.NewMatch,
    incoming.Invite,
    incoming.Join,
    incoming.Return,
    incoming.Retry,
    incoming.Position,
    incoming.NewPuzzle,
    *messages.REQUESTS,
)
HTTP_REPLIES = (*get_args(outgoing.HttpReply), RoundReview, Analysis, *messages.REPLIES)
COMMANDS = {command.__name__ for command in get_args(incoming.AnyCommand)}
SCALARS = {"integer": "number"}


def definitions(*others: object) -> dict[str, Schema]:
    """The schema of each named type."""
    unions, found = msgspec.json.schema_components([*UNIONS.values(), *others])
    for name in ("Rules", "RuleChanges"):
        _add_legal_values(found[name]["properties"])
    found["Rules"]["required"] = list(rules.FIELDS)  # the server always sends every rule
    found["Handicap"]["required"] = list(found["Handicap"]["properties"])
    return found | {name: {"anyOf": u["anyOf"]} for name, u in zip(UNIONS, unions, strict=False)}


def _add_legal_values(properties: dict[str, Schema]) -> None:
    for name, field in properties.items():
        field.pop("default", None)  # a rule that is left out comes from the preset
        legal = rules.legal_values(name)
        if isinstance(legal, range):
            field.update(minimum=legal[0], maximum=legal[-1])
        elif legal:
            field["enum"] = list(legal)


def json_schema() -> str:
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": NOTICE,
        "title": "A frame on a match's socket. The HTTP API's bodies are in $defs too.",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in UNIONS],
        "$defs": dict(sorted(definitions(*HTTP_REQUESTS, *HTTP_REPLIES).items())),
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def jsdoc() -> str:
    found = definitions(Facts, *HTTP_REPLIES)
    heading = f"// {NOTICE}\n// For the type checker; no page loads this.\n"
    return "\n".join([heading, *(_typedef(name, found[name]) for name in sorted(found))]) + "\n"


def _typedef(name: str, schema: Schema) -> str:
    if "properties" not in schema:
        choices = (f" *   | {_type(choice)}" for choice in schema["anyOf"])
        return "\n".join(["/**", " * @typedef {(", *choices, f" * )}} {name}", " */"])
    lines = [f" * @typedef {{object}} {_page_name(name)}"]
    for field, kind in schema["properties"].items():
        shown = field if field in schema["required"] else f"[{field}]"
        lines.append(f" * @property {{{_type(kind)}}} {shown}")
    return "\n".join(["/**", *lines, " */"])


def _page_name(name: str) -> str:
    """The page has a `Draft` and the like of its own."""
    return f"{name}Command" if name in COMMANDS else name


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": path}:
            return _page_name(path.rpartition("/")[2])
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(map(_type, choices)))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": items}:
            return f"({_type(items)})[]" if "|" in _type(items) else f"{_type(items)}[]"
        case {"additionalProperties": values, "propertyNames": keys}:
            return f"Partial<Record<{_type(keys)}, {_type(values)}>>"
        case {"additionalProperties": values}:
            return f"Record<string, {_type(values)}>"
    return str(SCALARS.get(schema["type"], schema["type"]))


WRITTEN = {
    "docs/protocol.schema.json": json_schema,
    "frontend/js/protocol-types.js": jsdoc,
}


def main() -> None:
    for path, text in WRITTEN.items():
        (ROOT / path).write_text(text(), "utf-8", newline="\n")
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
