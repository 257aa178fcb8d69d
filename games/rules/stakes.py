"""What a game is played for, and what that allows.

Code that decides on seats, watching, ratings, bests or rematches asks `setup.stakes`, and never
reads the columns `daily`, `tournament`, `practice` and `lesson`. A new kind of game is a subclass.
"""

from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from games.rules.ruleset import Rules

if TYPE_CHECKING:
    from games.rules.state import Person, Setup


class Stakes:
    """The stakes of an ordinary game, which a player opened. Other kinds are subclasses."""

    # The site chose the rules and the players, so nobody joins, leaves or plays it again.
    is_arranged: ClassVar[bool] = False
    may_be_rated: ClassVar[bool] = True
    counts_for_bests: ClassVar[bool] = True
    # Somebody at no seat pauses and ends it, so its players neither pause nor resign.
    is_supervised: ClassVar[bool] = False

    def __init__(self, setup: "Setup") -> None:
        self.setup = setup

    @property
    def wants_rating(self) -> bool:
        """Whether it will be rated, if its rules and players qualify."""
        return self.may_be_rated and self.setup.rated_asked

    @property
    def hides_cards_from_watchers(self) -> bool:
        """Whether only its players and named viewers see the cards, as under a seal."""
        return self.setup.sealed

    @property
    def seats_are_reserved(self) -> bool:
        return self.is_arranged or self.setup.sealed

    @property
    def allows_rematch(self) -> bool:
        return not self.seats_are_reserved

    @property
    def allows_pause(self) -> bool:
        """A pause is time to think, so only where the result affects nobody's standing."""
        return not self.setup.rated

    @property
    def has_chat(self) -> bool:
        """Whether anybody could be at another device to talk to."""
        return self.setup.keeper_id is None and not (self.setup.daily or self.setup.practice)

    @property
    def rules_to_tell(self) -> Rules:
        """The rules as the game's help describes them."""
        return self.setup.rules

    def is_competition_for(self, person: "Person | None", *, is_dealt: bool) -> bool:
        """Whether this person's result affects how others stand."""
        # Until the deal, a change in the room may still make the game a rated one.
        return _has_account(person) and (self.setup.rated or (self.wants_rating and not is_dealt))


class DailyStakes(Stakes):
    """An attempt at a challenge, on its own day."""

    is_arranged = True
    may_be_rated = False

    @property
    def allows_pause(self) -> bool:
        return False

    @property
    def rules_to_tell(self) -> Rules:
        # The time limit only ends the game when the day closes.
        return replace(self.setup.rules, time_limit=None)

    def is_competition_for(self, person: "Person | None", *, is_dealt: bool) -> bool:
        return _has_account(person)


class PracticeStakes(Stakes):
    """A past challenge, whose solutions are public."""

    is_arranged = True
    may_be_rated = False
    counts_for_bests = False


class TournamentStakes(Stakes):
    is_arranged = True

    @property
    def allows_pause(self) -> bool:
        return False

    def is_competition_for(self, person: "Person | None", *, is_dealt: bool) -> bool:
        # Guests are in an event's standings too.
        return True


class LessonStakes(Stakes):
    """A table at which a teacher seated pupils."""

    is_arranged = True
    is_supervised = True
    may_be_rated = False
    # Its clock runs from the deal, whether or not the child has come yet.
    counts_for_bests = False


def stakes_of(setup: "Setup") -> Stakes:
    if setup.lesson:
        return LessonStakes(setup)
    if setup.tournament:
        return TournamentStakes(setup)
    if setup.daily:
        return DailyStakes(setup)
    return PracticeStakes(setup) if setup.practice else Stakes(setup)


def _has_account(person: "Person | None") -> bool:
    """Guests and bots are in no rating or ranking."""
    return person is not None and person.kind == "user"
