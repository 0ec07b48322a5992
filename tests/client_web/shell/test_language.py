"""The page reads the catalogues as Python does."""

import json
import re

import pytest

from crescent_shared.language import CATALOGUES, LANGUAGES, Text
from crescent_shared.plurals import plural_form
from tests.project.phrases import FORMS, browser_phrases
from tests.traces.scripted_server import run_in_blank_page

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.parametrize("language", LANGUAGES)]
NUMBERS = [*range(-2, 130), 1000, 1001, 1011, 1_000_000, 0.5, 1.5, 2.25, 21.1]


async def test_python_has_the_plural_rules_of_the_cldr(new_tab, language):
    categories, chosen = await (await new_tab()).page.evaluate(
        """([language, numbers]) => {
            const rules = new Intl.PluralRules(language);
            return [rules.resolvedOptions().pluralCategories, numbers.map((number) => rules.select(number))];
        }""",
        [language, NUMBERS],
    )
    assert (set(categories), chosen) == (set(FORMS[language]), [plural_form(language, number) for number in NUMBERS])


async def test_the_page_and_python_word_every_plural_alike(browser, language):
    catalogue = json.loads((CATALOGUES / f"{language}.json").read_text("utf-8"))
    spoken = set(browser_phrases())
    cases = [
        (key, dict.fromkeys(re.findall(r"{(\w+)}", key), number))
        for key, entry in catalogue.items()
        if isinstance(entry, dict) and key in spoken
        for number in (0, 1, 2, 5, 11, 21, 1.5, "1", "1.0", "some")
    ]
    worded = await run_in_blank_page(
        browser,
        """async (cases) => {
            const { t, loadLanguage } = await import("/basics/language.js");
            await loadLanguage();
            return cases.map((both) => t(...both));
        }""",
        cases,
        locale=language,
    )
    assert worded == [Text(key, **values).render(language) for key, values in cases]


async def first_load(tab):
    await tab.open()
    await tab.page.locator(".hero").wait_for()
    return dict(await tab.page.evaluate("performance.getEntries().map((got) => [got.name, got.encodedBodySize ?? 0])"))


async def test_a_page_downloads_only_its_own_catalogue(new_tab, language):
    sizes = await first_load(await new_tab(locale=language))
    assert [address.rpartition("/")[2] for address in sizes if ".json" in address] == [f"{language}.json"]


async def test_what_a_first_visit_waits_for_is_under_150_kb_as_sent(new_tab, language):
    """The typeface and the court cards come after the table takes input."""
    sizes = await first_load(await new_tab(locale=language))
    assert 30_000 < sum(size for address, size in sizes.items() if not address.endswith((".woff2", ".webp"))) < 150_000
