"""The explorer in real Chromium, where one is on the PATH."""

import re
import shutil

import openpyxl
import polars as pl
import pytest
from playwright.sync_api import expect, sync_playwright
from support import serving, workbook, write


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(permissions=["clipboard-read", "clipboard-write"]), []
    page.on("pageerror", faults.append)
    page.on(
        "request",
        lambda request: (
            re.search(r"//127\.0\.0\.1:|^data:", request.url) or faults.append(request.url)
        ),
    )
    expect.set_options(timeout=30_000)
    yield page
    page.close()
    assert not faults


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def test_partners_follow_the_slider_and_the_order(url, page):
    page.goto(url)
    expect(page.get_by_label("Word")).to_be_focused()
    page.keyboard.type("cut\n")
    objects = card(page, "objects of cut")
    page.get_by_role("slider").press("Home")
    expect(objects.locator(".words")).not_to_contain_text("onion")
    expect(objects.locator(".words")).to_contain_text("cost")
    page.get_by_role("slider").press("End")
    expect(objects.locator(".words")).not_to_contain_text("cost")
    objects.locator(".classes a").first.press("Enter")
    expect(page.locator("h1")).to_contain_text("Noun class")
    page.go_back()
    expect(page.get_by_role("slider")).to_have_value("100")
    page.goto(f"{url}/#word?word=cut")
    expect(objects.locator(".words")).to_contain_text("cost")
    page.get_by_label("Order").select_option("plausibility")
    expect(objects.locator(".words")).to_contain_text("rope")
    objects.get_by_role("button", name="More").click()
    expect(objects.locator(".words li")).to_have_count(48)


def test_a_word_has_its_own_relations_and_the_rest_a_click_away(url, page):
    page.goto(f"{url}/#word?word=talk")
    expect(card(page, "talk about …")).to_be_visible()
    page.get_by_text("further relations").click()
    page.get_by_role("button", name="talk over").click()
    expect(card(page, "talk over …")).to_contain_text("phone")


def test_a_part_of_speech_is_kept_by_links_and_not_by_typing(url, page):
    page.goto(f"{url}/#word?word=book&pos=v")
    card(page, "objects of book").get_by_role("link", name="room", exact=True).click()
    page.get_by_role("link", name="book", exact=True).click()
    expect(page.locator(".summary h2")).to_have_text("book verb")
    page.get_by_role("link", name="compare", exact=True).click()
    expect(page.get_by_role("heading", name="objects of book", exact=True)).to_be_visible()
    page.locator(".card a").first.click()
    expect(page.locator("h1")).to_have_text("A pair")
    page.goto(f"{url}/#word?word=cut&pos=v&exact=1")
    page.get_by_label("Word").fill("knives")
    press(page, "Show")
    expect(page.locator(".summary h2")).to_have_text("knife noun")


def test_a_typo_leads_to_its_word_and_show_works_after_a_failure(url, page):
    page.route("**/api/word*", lambda route: route.abort(), times=1)
    page.goto(f"{url}/#word?word=beleive")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    press(page, "Show")
    page.get_by_role("link", name="believe").click()
    expect(page.locator(".summary h2")).to_have_text("believe verb")


def test_back_returns_to_the_same_place(url, page):
    page.goto(f"{url}/#word?word=cut")
    link = card(page, "cut with …").get_by_role("link").first
    link.scroll_into_view_if_needed()
    page.wait_for_timeout(200)
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator("main")).to_contain_text("holds no sentences")
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.evaluate("scrollY") == place > 0


def test_a_partner_leads_to_its_marked_sentences(small, tmp_path, page):
    small.save(tmp_path / "m")
    with serving("--model", tmp_path / "m") as address:
        page.goto(f"{address}/#word?word=eat")
        card(page, "objects of eat").get_by_role("link", name="cake", exact=True).click()
        expect(page.locator("h1")).to_have_text("A pair")
        expect(page.locator("blockquote").first.locator("mark")).to_have_text(["eat", "cake"])


def test_every_flag_is_marked_and_pasted_text_stays_text(url, page):
    odd = "The committee   drank the staircase."
    page.goto(f"{url}/#check")
    page.get_by_label("Text", exact=True).fill(
        f"\ufeff😀 <img src=x>  Look.\u2028{odd} {odd}\f{odd}"
    )
    page.get_by_role("link", name="Tags").click()
    page.get_by_role("link", name="Check text").click()
    press(page, "Check")
    expect(page.locator(".prose mark")).to_have_text(["drank", "staircase"] * 3)
    expect(page.locator(".prose")).to_contain_text("<img src=x>")
    page.goto(f"{url}/#word?word=<img src=x>")
    expect(page.get_by_role("alert")).to_contain_text("<img src=x>")
    assert page.locator("img").count() == 0


def test_german_is_offered_and_then_stays(url, page):
    page.goto(f"{url}/#compose?expression=Feuerwerk")
    page.get_by_role("link", name="Switch to German").click()
    expect(page.locator("tbody")).to_contain_text("Werk")
    page.get_by_role("link", name="Events").click()
    page.get_by_label("Sentences").fill("Der Bäcker backt das Brot.\nDie Frau trinkt die Treppe.")
    press(page, "Score")
    expect(page.locator("tbody mark")).to_have_text(["Treppe"])
    page.get_by_label("Language").select_option("en")
    expect(page.get_by_role("link", name="Switch to German")).to_be_visible()


def test_a_column_of_tags_is_a_list_and_its_rows_can_be_copied(url, page):
    page.goto(f"{url}/#senses")
    page.get_by_label("Tags of one photo").fill("ice cream\ngirl\neating")
    press(page, "Show")
    expect(page.locator("tbody tr td:first-child")).to_have_text(["ice cream", "girl", "eating"])
    press(page, "Copy rows")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "\tice cream\t" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_label("Tags of one photo").fill("x" * 100_000)
    press(page, "Show")
    expect(page.get_by_role("alert")).to_contain_text("too long")


def test_a_set_of_stimuli_is_made_mended_and_downloaded(url, page):
    page.goto(f"{url}/#stimuli")
    page.get_by_label("Verbs").fill("peel\npark\nknit")
    page.get_by_label("Conditions").select_option("3")
    press(page, "Make the set")
    cell = page.locator("tbody tr").first.locator("td").nth(1)
    banned = cell.locator("b").inner_text()
    press(page, f"Ban {banned}")
    expect(cell.locator("b")).not_to_have_text(banned)
    page.go_back()
    expect(cell.locator("b")).to_have_text(banned)
    page.go_forward()
    expect(cell.locator("b")).not_to_have_text(banned)
    pinned = cell.get_by_title("Use this noun").first.inner_text()
    press(page, pinned)
    expect(cell.get_by_role("button", name=f"Unpin {pinned}")).to_be_visible()
    assert page.locator("img.plot").evaluate("image => image.naturalWidth") > 0
    with downloaded(page, "Download Excel").open("rb") as file:
        assert pinned in [one.value for one in openpyxl.load_workbook(file)["groundlex"][2]]
    assert pl.read_csv(downloaded(page, "Download the lists")).height == 9
    page.get_by_label("Verbs").fill("read, eat cake")
    press(page, "Make the set")
    expect(page.locator("tbody tr").first).to_contain_text("read")
    expect(page.locator(".notices")).to_contain_text('is read as "eat" alone')


def test_a_table_of_compounds_has_its_own_terms_and_outlasts_another_view(url, page, tmp_path):
    page.goto(f"{url}/#table")
    page.get_by_label("It holds").select_option("compose")
    page.locator("[type=file]").set_input_files(write(tmp_path / "a.csv", "compound\nteapot\n"))
    expect(page.locator("form tbody")).to_contain_text("teapot")
    page.goto(f"{url}/#word?word=cut")
    expect(page.locator(".card").first).to_be_visible()
    page.go_back()
    expect(page.locator("form tbody")).to_contain_text("teapot")
    press(page, "Score")
    expect(page.locator(".results thead")).to_contain_text("Transparency")
    page.get_by_role("link", name="Tags").click()
    page.get_by_role("link", name="Table").click()
    expect(page.locator(".results tbody")).to_contain_text("teapot")


VIEWS = {
    "word?word=hair": "Similar",
    "word?word=Bank&lang=de": "Uses",
    "pair?head=cut&dependent=bread&relation=obl:with": "noun after",
    "compare?word=cut&other=slice": "More with slice",
    "paraphrase?phrase=swallow+anger": "suppress",
    "stimuli?verbs=eat,sleep": "try the relation subject",
    "senses?tags=girl+eating+cake": "baked",
    "compose?expression=sunflower": "keeps 3 of 4",
    "compose?expression=carpet": "No score. It is not a compound.",
    "paraphrase?phrase=die+Preise+explodieren": "This looks like German",
    "table": "Your own columns",
}


@pytest.mark.parametrize("view", VIEWS)
def test_each_view_has_an_address_and_plain_words_and_fits_a_phone(url, page, view):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{url}/#{view}")
    expect(page.locator("main")).to_contain_text(VIEWS[view])
    is_wide = "[...document.querySelectorAll('html, .scroll')].some(one => one.scrollWidth > 360)"
    assert not page.evaluate(is_wide)
    faults = r"--[a-z]|\b(obj|amod|obl|nmod)\b|-0\.00\b|\b1 times|undefined|null|NaN|\[object"
    assert not re.findall(faults, page.locator("main").inner_text())


def test_a_table_gets_a_preview_and_a_choice_of_columns(url, page, tmp_path, bundled):
    page.goto(f"{url}/#table")
    file = write(tmp_path / "items.csv", "id;Verb;Target\n007;cut;hair\n8;cut;xqzzy\n")
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("form tbody")).to_contain_text("007")
    press(page, "Score")
    expect(page.get_by_role("alert")).to_contain_text("Say in the menus above what")
    page.get_by_label("Nouns (or adjectives)").select_option("Target")
    press(page, "Score")
    expect(page.locator(".results")).to_contain_text("1 row scored, 1 not scored")
    expect(page.locator(".results")).to_contain_text("nouns in “Target”")
    downloads = []
    page.on("download", lambda one: downloads.append(one))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").dblclick()
    row = pl.read_csv(download.value.path(), infer_schema=False).row(0, named=True)
    assert (row["id"], float(row["score"])) == ("007", bundled.score("cut", "hair").score)
    write(file, "id;Verb;Target\n007;cut;hair\n8;cut;the bread\n")
    press(page, "Score")
    expect(page.get_by_role("alert")).to_contain_text("Choose it again")
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("form tbody")).to_contain_text("bread")
    press(page, "Score")
    expect(page.locator(".results")).to_contain_text("2 rows scored, 0 not scored")
    assert len(downloads) == 1


def test_a_workbooks_sheet_is_chosen_from_a_list(url, page, tmp_path):
    sheets = {name: [["verb", "noun"], ["eat", name]] for name in ("soup", "gravel")}
    page.goto(f"{url}/#table")
    page.locator("[type=file]").set_input_files(workbook(tmp_path / "t.xlsx", **sheets))
    page.get_by_label("Sheet").select_option("gravel")
    expect(page.locator("form tbody")).to_contain_text("gravel")
    press(page, "Score")
    expect(page.locator(".results tbody")).to_contain_text("gravel")


def test_a_file_shows_by_itself_what_it_holds_and_on_which_sheet(url, page, tmp_path):
    sheets = {
        "Read me": [["These are the items of the second experiment, as they were run."]],
        "Items": [["id", "sentence"], ["a", "The cook cut the bread."]],
    }
    page.goto(f"{url}/#table")
    page.locator("[type=file]").set_input_files(workbook(tmp_path / "t.xlsx", **sheets))
    expect(page.get_by_label("It holds")).to_have_value("event")
    expect(page.get_by_label("Sheet")).to_have_value("Items")
    press(page, "Score")
    expect(page.locator(".results")).to_contain_text("1 row scored, 0 not scored")


@pytest.mark.parametrize(
    ("view", "offer", "field", "mended"),
    [
        ("paraphrase?phrase=swalow+anger", "swallow", "with its noun", "swallow anger"),
        ("stimuli?verbs=peel,arest", "arrest", "Verbs", "peel,arrest"),
        ("senses?tags=girl+sandwitch", "sandwich", "Tags of one photo", "girl sandwich"),
        ("compose?expression=buterfly", "butterfly", "Compound or", "butterfly"),
    ],
)
def test_an_offer_mends_the_mistyped_word(url, page, view, offer, field, mended):
    page.goto(f"{url}/#{view}")
    page.get_by_role("link", name=offer, exact=True).click()
    expect(page.get_by_label(field)).to_have_value(mended)


def test_a_view_comes_back_as_it_was_left_and_a_new_language_takes_what_is_typed(url, page):
    page.goto(f"{url}/#stimuli?verbs=wash,bake")
    noun = page.locator("tbody b").first.inner_text()
    press(page, f"Pin {noun}")
    expect(page.get_by_role("button", name=f"Unpin {noun}")).to_be_visible()
    page.get_by_role("link", name="Word", exact=True).click()
    page.get_by_role("link", name="Stimuli").click()
    expect(page.get_by_role("button", name=f"Unpin {noun}")).to_be_visible()
    page.goto(f"{url}/#word?word=house")
    expect(page.locator(".summary h2")).to_have_text("house noun")
    page.get_by_label("Word").fill("Garten")
    page.get_by_label("Language").select_option("de")
    expect(page.locator(".summary h2")).to_have_text("Garten noun")


def test_two_words_in_one_field_are_compared(url, page):
    page.goto(f"{url}/#word?word=happy,+sad")
    page.get_by_role("link", name="Compare happy and sad").click()
    expect(page.locator("main")).to_contain_text("More with sad")
    page.goto(f"{url}/#compare?word=buy+vs+sell")
    expect(page.locator("main")).to_contain_text("More with sell")


def test_pins_go_when_another_noun_is_varied(url, page):
    page.goto(f"{url}/#stimuli?verbs=wash&pin=wash:plausible=towel")
    expect(page.get_by_role("button", name="Unpin towel")).to_be_visible()
    page.get_by_label("Vary").select_option("subj")
    press(page, "Make the set")
    expect(page.get_by_role("button", name=re.compile("^Pin "))).to_have_count(2)


def test_a_set_with_a_column_for_each_condition_is_checked(url, page, tmp_path):
    rows = "Verb,Expected,Unexpected\ndrink,milk,sand\nride,horse,lamp\n"
    page.goto(f"{url}/#table")
    page.get_by_label("It holds").select_option("balance")
    page.locator("[type=file]").set_input_files(write(tmp_path / "set.csv", rows))
    page.get_by_label("condition 1").select_option("Expected")
    page.get_by_label("condition 2").select_option("Unexpected")
    press(page, "Score")
    expect(page.locator(".results thead").last).to_contain_text("PropertyExpectedUnexpected")


def test_a_sentence_goes_from_word_to_events(url, page):
    page.goto(f"{url}/#word?word=The+dog+chased+the+cat.")
    page.locator("main").get_by_role("link", name="Events").click()
    expect(page.locator("tbody")).to_contain_text("subject: dog")
