"""A parameter that cannot be read is refused in our own words. The cases come from the routes."""

import json
import re
from urllib.parse import urlencode

from crescent_server.gateway.http import app
from tests.server.gateway.api.web import ROOMY, get
from tests.support.pydantic_words import is_pydantics

WRONG = ["?", "0", "9" * 10, "2030-13-45"]


def wrong_addresses():
    for path, methods in app.api.openapi()["paths"].items():
        fitting = re.sub(r"\{\w+\}", "A", path.replace("{board}", "wins"))
        yield re.sub(r"\{\w+\}", "A" * 129, path)
        for parameter in methods["get"]["parameters"]:
            if parameter["in"] == "query" and parameter["name"] != "lang":
                yield from (f"{fitting}?{urlencode({parameter['name']: value})}" for value in WRONG)


async def test_every_parameter_is_refused_in_the_readers_language(sqlite_site):
    await sqlite_site.start(**ROOMY)
    said = set()
    for address in wrong_addresses():
        if (answer := await get(sqlite_site, address, Accept_Language="ru")).status == 400:
            said.add(json.loads(answer.body)["message"])
    assert len(said) > 10 and not [one for one in said if is_pydantics(one) or "must" in one]
