"""The page's modules are served as one script."""

import re

import pytest

from crescent_server.gateway.http.bundle import bundle
from crescent_server.gateway.http.files import PAGE, file_for, load_files


def test_each_module_comes_once_and_after_those_that_it_imports():
    sources = {
        "/js/main.js": 'import { a } from "./a.js";\nimport { b } from "../b.js";\n',
        "/js/a.js": 'import { b } from "../b.js";\nexport const a = b;\n',
        "/b.js": "export function b() {}\n",
    }
    assert re.findall(r'modules\["(.*?)"\] =', bundle(sources, "/js/main.js")) == ["/b.js", "/js/a.js", "/js/main.js"]


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("export default 1;", "cannot be bundled: export default"),
        ("export let count = 0;", "cannot be bundled: export let"),
        ('import * as all from "./b.js";', r"cannot be bundled: import \*"),
        ('import { a } from "./a.js";', "import each other"),
    ],
)
def test_what_it_would_get_wrong_is_refused(source, why):
    with pytest.raises(ValueError, match=why):
        bundle({"/a.js": source}, "/a.js")


def test_the_page_names_one_script_and_one_style_sheet_that_never_change():
    files = load_files()
    named = re.findall(r'"(/[^"]+\.(?:js|css))"', files[PAGE].body.decode())
    assert [file_for(files, address).never_changes for address in named] == [True, True]


def test_another_releases_script_is_answered_with_ours_but_not_for_keeps():
    file = file_for(load_files(), f"/app-{'0' * 16}.js")
    assert file.body.startswith(b"const modules") and not file.never_changes
