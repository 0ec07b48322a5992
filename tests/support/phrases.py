"""Every sentence in the source that a player can see."""

import ast
import json
import re

from tests.support.programs import ROOT

# The function, and which of its arguments is the sentence.
_SPEAKERS = {"_": 0, "Text": 0, "Refusal": 1, "__init__": 1}


def python_phrases():
    found = {}
    for package in ("shared", "server", "client_cli"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                name = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None))
                if name in _SPEAKERS and len(node.args) > _SPEAKERS[name]:
                    sentence = node.args[_SPEAKERS[name]]
                    assert (
                        name == "__init__"
                        or isinstance(sentence, ast.Constant)
                        or path.name in ("options.py", "language.py")
                    ), path
                    if isinstance(sentence, ast.Constant):
                        found[sentence.value] = None
    return list(found)


def browser_phrases():
    found = {}
    for path in sorted((ROOT / "client_web").rglob("*.js")):
        for text in re.findall(r'(?:\bt\(|new Refusal\(\s*"\w+",)\s*("(?:[^"\\]|\\.)*")', path.read_text("utf-8")):
            found[json.loads(text)] = None
    return list(found)
