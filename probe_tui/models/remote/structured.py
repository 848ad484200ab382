"""Asks a server for a reply in JSON, and reads that reply as plain text while it is still arriving."""

import json
import re
from contextlib import suppress
from typing import Any

from probe_tui.core.chat import Chat, Turn
from probe_tui.models.writing import Schema

FIELD = "reply"
_OPENING = re.compile(rf'\s*(?:```(?:json)?\s*)?\{{\s*"{FIELD}"\s*:')
_MAY_OPEN = re.compile(r'\s*(?:`{1,3}(?:j|js|jso|json)?\s*)?(?:\{\s*(?:"\w*"?\s*)?)?')
# A string, which may be unfinished and end in half an escape; or a bracket; or a number or constant.
_PIECE = re.compile(r'"((?:[^"\\]|\\[^u]|\\u[0-9a-fA-F]{4})*+)("\s*:|"|\\?\w{0,4}\Z)|[][{}]|[\w.+-]+')


def response_format(name: str, properties: dict[str, Schema]) -> dict[str, Any]:
    """OpenAI's strict mode takes only an object, all of whose fields are required."""
    whole = {"properties": properties, "required": list(properties), "additionalProperties": False}
    schema = {"name": name, "strict": True, "schema": {"type": "object", **whole}}
    return {"type": "json_schema", "json_schema": schema}


def in_json(chat: Chat, schema: Schema) -> Chat:
    """The chat with its worked examples in that form. Most servers do not show the model the schema."""
    is_list = schema.get("type") == "array"

    def wrapped(reply: str) -> str:
        return json.dumps({FIELD: reply.splitlines() if is_list else reply}, ensure_ascii=False)

    rule = f'Answer with one JSON object. Its field "{FIELD}" holds your answer'
    rule += " and nothing else." if schema.keys() == {"type"} else f", by this schema: {json.dumps(schema)}"
    turns = [Turn(t.role, wrapped(t.content)) if t.role == "assistant" else t for t in chat]
    if turns[0].role == "system":
        return (Turn("system", f"{turns[0].content}\n\n{rule}"), *turns[1:])
    return (Turn("system", rule), *turns)


def plain_text(reply: str) -> tuple[str, bool]:
    """The values so far, on a line each, and whether the object has closed.

    A reply in any other form is taken as it is, since a server may ignore the schema.
    """
    if (opening := _OPENING.match(reply)) is None:
        return "" if _MAY_OPEN.fullmatch(reply) else reply, False
    values, depth = [], 1
    for piece in _PIECE.finditer(reply, opening.end()):
        if piece[1] is None and piece[0] in "[]{}":
            if (depth := depth + (1 if piece[0] in "[{" else -1)) == 0:
                break
        elif piece[1] is None:
            values.append(piece[0])
        elif not piece[2].endswith(":"):
            values.append(_unescaped(piece[1]))
        elif depth == 1:  # a field that was not asked for
            depth = 0
            break
    return "\n".join(values), depth == 0


def _unescaped(text: str) -> str:
    with suppress(ValueError):
        text = json.loads(f'"{text}"', strict=False)
    return text.encode(errors="ignore").decode()  # without half a surrogate pair
