from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from config.common.errors import NotFoundError
from config.common.limits import Limit
from games.learn.review import MISTAKES_SHOWN, review_for
from games.learn.tutorial import basic_rules, make_tutorial
from games.models import Game, Ruleset
from games.play import store
from games.play.previews import preview_of_game
from games.records.export import record_of
from games.rules.describe import what_a_set_is
from games.rules.figures import example_sets


def _lesson(slug: str | None) -> dict[str, Any]:
    built_in = list(Ruleset.objects.filter(built_in=True))
    ruleset = get_object_or_404(Ruleset, slug=slug or "classic")
    # Variants with the same cards and the same sets need the same lesson.
    lessons: dict[object, Ruleset] = {}
    for each in built_in:
        rules = each.rules
        lessons.setdefault((rules.pack, rules.pack_size, rules.match, rules.purity), each)
    return {
        "ruleset": ruleset,
        "slug": slug,
        "others": lessons.values(),
        "definition": what_a_set_is(ruleset.rules),
    }


@require_safe
def tutorial(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    Limit.RULE_CHECKS.spend(request.META.get("REMOTE_ADDR"))
    context = _lesson(slug)
    ruleset = context["ruleset"]
    # The page keeps this and its step in the address, so a reload deals the same cards.
    deal = request.GET.get("deal") or get_random_string(6)
    if not (steps := make_tutorial(ruleset.rules, Random(deal))):  # noqa: S311 (no secret)
        raise NotFoundError(_("This ruleset’s sets are too rare to make a tutorial of."))
    pack, basic = ruleset.rules.to_keys()["pack"], basic_rules(ruleset.rules)
    context["start"] = {"slug": ruleset.slug, "pack": pack, "deal": deal, "steps": steps}
    if basic != ruleset.rules:
        context["basics"] = {
            "definition": what_a_set_is(basic),
            "cards": example_sets(basic)[-1].cards,
        }
    return render(request, "learn/tutorial.html", context)


@require_safe
def checker(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    Limit.RULE_CHECKS.spend(request.META.get("REMOTE_ADDR"))
    context = _lesson(slug)
    ruleset, rules = context["ruleset"], context["ruleset"].rules
    examples = example_sets(rules)
    cards = examples[0].cards if examples else rules.cards[: rules.set_size]
    start = {
        "slug": ruleset.slug,
        "pack": rules.to_keys()["pack"],
        "digits": rules.pack,
        "cards": cards,
    }
    return render(request, "learn/checker.html", context | {"start": start})


@require_safe
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, id=game_id)
    record = record_of(game)
    if record is None or record["started_at"] is None:
        return redirect(game)
    context = {
        "game": game,
        "review": review_for(Visitor.of(request).user, game, record),
        "link_preview": preview_of_game(store.load(game_id)),
        "most_mistakes": MISTAKES_SHOWN,
        "is_gentle": record["rules"].get("free_mistakes"),
    }
    return render(request, "learn/review.html", context)
