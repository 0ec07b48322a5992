"""Every sentence in the source that a player can see."""

import ast
import json
import re

from tests.support.programs import ROOT

FORMS = {"en": ("one", "other"), "ru": ("one", "few", "many", "other")}  # of a plural
# The function, and which of its arguments is the sentence.
_SPEAKERS = {"_": 0, "Text": 0, "Refusal": 1, "__init__": 1}


def python_phrases():
    found = {}
    for package in ("shared", "server", "client_cli"):
        for path in sorted((ROOT / package).rglob("*.py")):
            found |= dict.fromkeys(_sentences(ast.parse(path.read_text("utf-8")), path))
    return list(found)


def _sentences(node, path, passed_on=()):
    """A sentence is spelt out where it is spoken. Only a speaker's own definition may pass on its parameter."""
    if isinstance(node, ast.FunctionDef) and node.name in _SPEAKERS:
        passed_on = [parameter.arg for parameter in (*node.args.posonlyargs, *node.args.args)]
    name = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None))
    if name in _SPEAKERS and len(node.args) > _SPEAKERS[name]:
        sentence = node.args[_SPEAKERS[name]]
        if isinstance(sentence, ast.Constant) and isinstance(sentence.value, str):
            yield sentence.value
        else:
            assert name == "__init__" or getattr(sentence, "id", None) in passed_on, f"{path}:{node.lineno}"
    for child in ast.iter_child_nodes(node):
        yield from _sentences(child, path, passed_on)


def browser_phrases():
    found = {}
    for path in sorted((ROOT / "client_web").rglob("*.js")):
        for text in re.findall(r'(?:\bt\(|new Refusal\(\s*"\w+",)\s*("(?:[^"\\]|\\.)*")', path.read_text("utf-8")):
            found[json.loads(text)] = None
    return list(found)
