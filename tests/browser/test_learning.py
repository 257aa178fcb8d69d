import pytest
from playwright.sync_api import expect

from tests.support.browsing import LAPTOP, PHONE, SETTLE_MS, assert_accessible
from tests.support.cards import all_sets, first_non_set, first_set, matches
from tests.support.table import rules_of


def cards_in(page, box):
    return page.locator(f"{box}:visible [data-card]").evaluate_all(
        "all => all.map(card => card.dataset.card)"
    )


@pytest.mark.parametrize(
    ("slug", "device", "theme"), [("classic", PHONE, "light"), ("quads", LAPTOP, "dark")]
)
def test_a_newcomer_finishes_the_tutorial_with_every_answer_explained(person, slug, device, theme):
    learner, rules = person(device, color_scheme=theme, reduced_motion="reduce"), rules_of(slug)
    page, verdict = learner.page, learner.page.locator("#verdict")
    page.goto("/")
    page.get_by_role("link", name="Learn in 3 minutes").click()
    if slug != "classic":
        page.locator(".chooser summary").click()
        page.get_by_role("link", name="Quads", exact=True).click()
    learner.button("Begin").click()
    while page.locator("#lesson").is_visible():
        given, choices = cards_in(page, "#given-box"), cards_in(page, "#board-box")
        if not choices:
            learner.button("A set" if matches(rules, given) else "Not a set").click()
        elif given:
            wrong, *_, right = sorted(choices, key=lambda card: matches(rules, [*given, card]))
            page.locator(f'#board [data-card="{wrong}"]').click()
            expect(verdict.get_by_role("img", name="fails").first).to_be_visible()
            page.locator(f'#board [data-card="{right}"]').click()
        else:
            for card in all_sets(rules, choices)[0]:
                page.locator(f'#board [data-card="{card}"]').click()
        expect(verdict).to_contain_text("Right")
        expect(verdict.locator("li")).to_have_count(len(rules.varied_properties))
        if not given:
            assert_accessible(page)
        learner.button("Next").click()
    expect(page.get_by_role("heading", name="You can spot a set")).to_be_visible()
    assert page.context.request.get("/api/v1/me/").status == 401


def test_a_game_against_a_bot_and_its_review(person):
    player = person(reduced_motion="reduce")
    page = player.page
    page.goto("/rulesets/beginner/")
    player.button("Play a bot").click()
    player.button("Remove Beginner bot").click()
    player.button("Expert").click()
    expect(page.locator("#room-players li")).to_have_count(2)
    assert_accessible(page)
    player.button("Start the game").click()
    player.wait_for_cards()
    wrong = first_non_set(player.table())
    # In one go, before the bot can take any of them.
    page.evaluate(
        "cards => cards.forEach(c => document.querySelector(`[data-card='${c}']`).click())", wrong
    )
    expect(page.locator("#result-title")).to_have_text("Expert bot wins", timeout=90_000)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".timeline bdi").last).to_have_text("Expert bot")
    expect(page.locator(".stall")).to_have_count(3)
    mistake = page.locator("[aria-labelledby=wrong] li")
    assert [card.get_attribute("code") for card in mistake.locator("tercet-card").all()] == wrong
    expect(mistake).to_contain_text(" and ")
    assert_accessible(page)


def test_the_checker_and_a_drill(person):
    player = person(PHONE, reduced_motion="reduce")
    page = player.page
    page.goto("/checker/")
    expect(page.locator("#verdict h2")).to_have_text("A set.")
    for card, colour, number in zip(
        "123", ("red", "red", "green"), ("one", "two", "three"), strict=True
    ):
        page.get_by_label(f"colour of card {card}").select_option(label=colour)
        page.get_by_label(f"number of card {card}").select_option(label=number)
    expect(page.locator("#verdict")).to_contain_text(
        "Colour: two red and one green, which does not fit."
    )
    assert_accessible(page)

    page.get_by_role("link", name="Drills").click()
    player.button("Start").click()
    player.button("Show me").click()
    expect(page.locator("#board [aria-pressed=true]")).to_have_count(3)
    player.button("Next").click()
    for number in range(2, 11):
        expect(page.locator("#count")).to_have_text(f"Table {number} of 10")
        page.wait_for_timeout(SETTLE_MS)
        player.pick(first_set(player.table()))
    expect(page.locator("#drill-form")).to_contain_text("Your last drill")
    assert_accessible(page)
