"""The committed build of the page, as the server gives it out."""

import json
import re
import shutil

import pytest

from crescent_server.gateway.http import files
from crescent_server.gateway.http.files import PAGE, load_build
from tests.project.phrases import browser_phrases
from tests.support.programs import ROOT


def test_the_page_names_one_script_and_one_style_sheet_that_never_change():
    build = load_build()
    named = re.findall(r'"(/[^"]+\.(?:js|css))"', build.files[PAGE].body.decode())
    assert [build.file_for(address).never_changes for address in named] == [True, True]


def test_another_builds_script_is_answered_with_ours_but_not_for_keeps():
    build = load_build()
    theirs, ours = build.file_for(f"/app-{'0' * 16}.js"), build.file_for(f"/app-{build.name}.js")
    assert theirs.body == ours.body and not theirs.never_changes


@pytest.mark.parametrize("address", ["/app.js", "/app.css"])
def test_a_source_map_leads_to_the_sources(address):
    build = load_build()
    (named,) = re.findall(r"sourceMappingURL=(\S+)", build.file_for(address).body.decode())
    source_map = json.loads(build.file_for(named).body)
    assert len(source_map["sources"]) == len(source_map["sourcesContent"]) > 10
    assert {source.split("/")[3] for source in source_map["sources"]} <= {"client_web", "node_modules"}


def test_the_script_leads_to_the_licence_of_preact():
    path = re.match(r"/\*! Includes Preact: see (\S+)", load_build().file_for("/app.js").body.decode())[1]
    assert load_build().file_for(path).body.startswith(b"The MIT License")


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text("utf-8")


def test_the_catalogue_has_the_pages_sentences_but_not_the_servers():
    sent = set(json.loads(load_build().file_for("/locale/ru.json").body)[0])
    assert sent >= set(browser_phrases()) and "This server speaks protocol {protocol}." not in sent


def test_a_watching_server_gives_out_a_new_build_without_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BUILT", shutil.copytree(files.BUILT, tmp_path / "web"))
    before = load_build(watching=True)
    (files.BUILT / "app.css").write_text("body{color:red}")
    after = load_build(watching=True)
    assert after.name != before.name and after.file_for(f"/app-{after.name}.css").body == b"body{color:red}"
