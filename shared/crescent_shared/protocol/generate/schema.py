"""The JSON Schema of the wire."""

import json

from pydantic import TypeAdapter

from crescent_shared.protocol.replies import SERVER_MESSAGE
from crescent_shared.protocol.requests import CLIENT_MESSAGE


def schema_text() -> str:
    families, definitions = TypeAdapter.json_schemas(
        [("ClientMessage", "validation", CLIENT_MESSAGE), ("ServerMessage", "validation", SERVER_MESSAGE)]
    )
    named = {name: schema for (name, _), schema in families.items()}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Crescent Race, protocol 1",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in named],
        "$defs": named | definitions["$defs"],
    }
    return json.dumps(schema, indent=1) + "\n"
