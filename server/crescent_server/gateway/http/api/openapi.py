"""The API's description, made from its models."""

from functools import cache
from typing import Any

from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema
from pydantic_core import to_json

from crescent_server.gateway.http.api import queries
from crescent_server.gateway.http.api.answers import KINDS
from crescent_server.gateway.http.api.endpoints import ENDPOINTS, ROOT, Endpoint

Json = dict[str, Any]
_SCHEMAS = "#/components/schemas/{model}"
_RETRY = {"Retry-After": {"description": "In seconds.", "required": True, "schema": {"type": "integer"}}}
_NEXT = {"Link": {"description": 'The next page, if there is one: `<URL>; rel="next"`.', "schema": {"type": "string"}}}
_ERRORS: dict[str, Json] = {
    "400": {"description": "A parameter cannot be read."},
    "401": {"description": "The token is wrong, or the server is private and none came."},
    "403": {"description": "It is sealed, or the token's player is banned."},
    "404": {"description": "There is no such thing."},
    "429": {"description": "Too many requests or wrong codes have come from this address.", "headers": _RETRY},
    "503": {"description": "The server cannot reach its store.", "headers": _RETRY},
}


class Error(BaseModel):
    code: str = Field(description="Stable, though more may come.")
    message: str = Field(description="For people.")


@cache
def document() -> bytes:
    models: list[type[BaseModel]] = [Error, *(endpoint.reply for endpoint in ENDPOINTS)]
    named, schemas = models_json_schema([(model, "serialization") for model in models], ref_template=_SCHEMAS)
    content = {model: {KINDS["json"]: {"schema": schema}} for (model, _), schema in named.items()}
    return to_json(
        {
            "openapi": "3.1.0",
            "info": {
                "title": "Crescent Race",
                "version": "1",
                "description": "Read-only. A later server may add fields, and values to any enumeration in a reply.",
            },
            "security": [{}, {"token": []}],
            "paths": {ROOT + endpoint.path: {"get": _operation(endpoint, content)} for endpoint in ENDPOINTS},
            "components": {
                "schemas": schemas["$defs"],
                "responses": {status: said | {"content": content[Error]} for status, said in _ERRORS.items()},
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "A player's token."}},
            },
        }
    )


def _operation(endpoint: Endpoint, content: dict[Any, Json]) -> Json:
    as_text = {KINDS[name]: {"schema": {"type": "string"}} for name in KINDS if name != "json" and endpoint.is_table}
    found = {
        "description": "Found.",
        "content": content[endpoint.reply] | as_text,
        "headers": _NEXT if issubclass(endpoint.query, queries.Paged) else {},
    }
    fields = endpoint.query.model_json_schema()["properties"]
    return {
        "operationId": endpoint.read.__name__,
        "description": endpoint.read.__doc__ or "",
        "parameters": [_parameter(name, field, f"{{{name}}}" in endpoint.path) for name, field in fields.items()],
        "responses": {"200": found} | {status: {"$ref": f"#/components/responses/{status}"} for status in _ERRORS},
    }


def _parameter(name: str, field: Json, in_path: bool) -> Json:
    """An address cannot spell null: the parameter is left out."""
    schema = field["anyOf"][0] if "anyOf" in field else field
    return {
        "name": name,
        "in": "path" if in_path else "query",
        "required": in_path,
        "description": field.get("description", ""),
        "schema": {key: value for key, value in schema.items() if key not in ("title", "description")},
    }
