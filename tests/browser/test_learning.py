import pytest
from playwright.sync_api import expect

from tests.support.browsing import LAPTOP, PHONE, SETTLE_MS, assert_accessible
from tests.support.cards import all_sets, first_non_set, first_set, matches
from tests.support.login_cards import class_with_cards
from tests.support.table import rules_of


def cards_in(page, box):
    return page.locator(f"{box}:visible [data-card]").evaluate_all(
        "all => all.map(card => card.dataset.card)"
    )


@pytest.mark.parametrize(
    ("slug", "device", "theme"), [("classic", PHONE, "light"), ("quads", LAPTOP, "dark")]
)
def test_a_newcomer_finishes_the_tutorial_with_every_answer_explained(person, slug, device, theme):
    learner, rules = person(device, color_scheme=theme), rules_of(slug)
    page, verdict = learner.page, learner.page.locator("#verdict")
    page.goto("/")
    page.get_by_role("link", name="Learn in 3 minutes").click()
    if slug != "classic":
        page.locator(".chooser summary").click()
        page.get_by_role("link", name="Quads", exact=True).click()
    learner.button("Begin").click()
    expect(page.locator("#lesson")).to_be_visible()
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


@pytest.mark.parametrize(
    ("slug", "device", "theme"), [("ghost", PHONE, "light"), ("ultra", LAPTOP, "dark")]
)
def test_hints_alone_lead_a_newcomer_through_sets_of_pairs(person, slug, device, theme):
    learner = person(device, color_scheme=theme)
    page, rules = learner.page, rules_of(slug)
    page.goto(f"/learn/{slug}/")
    learner.button("Begin").click()
    expect(page.locator("#lesson")).to_be_visible()
    while page.locator("#lesson").is_visible():
        while learner.button("Hint").is_visible():
            learner.button("Hint").click()
        if learner.button("A set").is_visible():
            pictures = page.locator("#given-pairs tercet-card").all()
            assert len(pictures) == rules.set_size // 2 * 3
            cards = [each.get_attribute("code") for n, each in enumerate(pictures) if n % 3 < 2]
            learner.button("A set" if matches(rules, cards) else "Not a set").click()
        for card in cards_in(page, "#board .hinted"):
            page.locator(f'#board [data-card="{card}"]').click()
        expect(page.locator("#verdict")).to_contain_text("Right")
        learner.button("Next").click()
    expect(page.get_by_role("heading", name="You can spot a set")).to_be_visible()


def test_a_miss_shows_the_card_that_the_last_pair_needs(person):
    page = person(PHONE).page
    page.goto("/learn/ghost/?step=10")
    unknown = page.locator("#given-pairs .unknown")
    expect(unknown).to_have_count(2)
    shown = [each.get_attribute("code") for each in page.locator("#given-pairs tercet-card").all()]
    given = [card for n, card in enumerate(shown) if n % 3 < 2]
    wrong = min(cards_in(page, "#board"), key=lambda c: matches(rules_of("ghost"), [*given, c]))
    page.locator(f'#board [data-card="{wrong}"]').click()
    expect(unknown).to_have_count(1)
    expect(page.locator("#help")).to_contain_text("The third of them is now shown.")
    assert_accessible(page)


def test_a_reload_brings_back_the_same_step_with_the_same_cards(person):
    learner = person()
    page = learner.page
    page.goto("/learn/")
    learner.button("Begin").click()
    given = cards_in(page, "#given-box")
    [right] = [card for card in cards_in(page, "#board") if matches(rules_of(), [*given, card])]
    page.locator(f'#board [data-card="{right}"]').click()
    learner.button("Next").click()
    question, cards = page.locator("#question").inner_text(), cards_in(page, "#lesson")
    page.reload()
    expect(page.locator("#question")).to_have_text(question)
    assert cards_in(page, "#lesson") == cards != []
    page.goto("/learn/?step=nonsense")
    expect(learner.button("Begin")).to_be_visible()


def test_a_game_against_a_bot_and_its_review(person):
    player = person()
    page = player.page
    page.goto("/rulesets/beginner/")
    player.button("Play a bot").click()
    player.button("Use the standard rules").click()
    expect(player.button("Use the standard rules")).to_be_hidden()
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
    player = person(PHONE)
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
    assert_accessible(page)
    page.get_by_role("link", name="All different").click()
    player.button("Start").click()
    player.button("Show me").click()
    expect(page.locator("#board [aria-pressed=true]")).to_have_count(3)
    player.button("Next").click()
    for number in range(2, 11):
        expect(page.locator("#count")).to_have_text(f"Table {number} of 10")
        page.wait_for_timeout(SETTLE_MS)
        player.pick(first_set(player.table()))
    expect(page.locator("#drill-form")).to_contain_text("Now you have a best to beat.")
    assert_accessible(page)


def test_a_rush_by_keyboard_survives_a_reload_and_ends_in_a_new_best(person):
    player = person(PHONE)
    page = player.page
    page.goto("/drills/rush/")
    for goal in (1, 2):
        page.keyboard.press("Enter")
        expect(page.locator("#count")).to_have_text("0 sets")
        for found in range(1, goal + 1):
            page.wait_for_timeout(SETTLE_MS)
            for card in first_set(player.table()):
                page.keyboard.press(player.card(card).get_attribute("aria-keyshortcuts").lower())
            expect(page.locator("#count")).to_contain_text(f"{found} set")
        table = player.table()
        page.reload()
        player.wait_for_cards()
        assert player.table() == table
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert_accessible(page)
        player.button("Stop this drill").click()
        expect(page.locator("#outcome")).to_be_focused()
    expect(page.locator("#outcome")).to_have_text("New best! 2 sets")


def test_a_pupil_starts_practice_in_one_tap_and_the_teacher_sees_it_done(person, site):
    path, [card] = class_with_cards(site.browser("ms-frost").caller(), "Zephyrine Quill")
    teacher, pupil = person(), person(PHONE)
    teacher.log_in("ms-frost")
    teacher.page.goto(f"/{path}practice/")
    for task in ("Learn to spot a set", "Drill: Rush", "Daily challenge"):
        teacher.page.get_by_label("What to practise").select_option(label=task)
        teacher.button("Set it for the class").click()
        expect(teacher.page.get_by_role("heading", name=task)).to_be_visible()

    page = pupil.page
    page.goto(f"/card/#{card['link'].partition('#')[2]}")
    page.get_by_role("link", name="Learn to spot a set").tap()
    expect(pupil.button("Begin")).to_be_visible()
    last = page.evaluate("JSON.parse(document.getElementById('start').text).steps.length")
    page.goto(f"{page.url}?step={last}")
    pupil.wait_for_cards()
    with page.expect_response("**/tutorials/classic/finish/"):
        pupil.pick(first_set(pupil.table()))

    page.goto("/")
    expect(page.get_by_role("link", name="Learn to spot a set Done")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Drill: Rush").tap()
    pupil.wait_for_cards()
    page.goto("/")
    page.get_by_role("button", name="Daily challenge").tap()
    expect(page.locator('[data-card]:not([data-card="?"])').first).to_be_visible()

    teacher.page.reload()
    expect(teacher.page.get_by_text("Done by 1 of 1")).to_have_count(1)
    assert_accessible(teacher.page)
