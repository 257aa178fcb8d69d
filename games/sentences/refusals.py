"""Why a command was refused, or came too late."""

from collections.abc import Sequence

from games.sentences.formats import counting, in_a_row, one_of
from games.sentences.language import gettext as _
from games.sentences.language import ngettext
from games.sentences.players import player_name
from games.sentences.sentence import sentence

# Any command


@sentence
def unknown_command(*, typed: str, known: Sequence[str]) -> str:
    return _("“%(typed)s” is no command. Use %(known)s.") % {"typed": typed, "known": one_of(known)}


@sentence
def unreadable_command(*, error: str) -> str:
    # Translators: The error is for programmers, and stays in English.
    return _("The command cannot be read: %(error)s.") % {"error": error}


@sentence
def login_needed() -> str:
    return _("Log in, or send a token, to play.")


@sentence
def compete_scope_needed() -> str:
    # Translators: Such as "compete" is a name in the API. Do not translate it.
    return _("This game needs the browser or the scope “compete”.")


@sentence
def server_failed() -> str:
    return _("The server failed on this command.")


@sentence
def game_over() -> str:
    return _("The game is over.")


@sentence
def not_started() -> str:
    return _("The game has not started yet.")


@sentence
def already_started() -> str:
    return _("The game has already started.")


@sentence
def no_seat() -> str:
    return _("You have no seat in this game.")


@sentence
def you_resigned() -> str:
    return _("You have resigned from this game.")


@sentence
def bot_moves_itself() -> str:
    return _("A bot moves for itself.")


@sentence
def not_your_seat() -> str:
    return _("You can move only for your own seat.")


@sentence
def seat_empty(*, seat: int) -> str:
    return _("Nobody sits in seat %(seat)s.") % {"seat": seat}


@sentence
def seat_needed() -> str:
    return _("Say which seat does this.")


@sentence
def not_awaited() -> str:
    return _("You are not awaited here.")


@sentence
def not_in_a_race(*, command: str) -> str:
    # Translators: A command of the API, such as "flip".
    return _("A race has no %(command)s.") % {"command": command}


@sentence
def not_in_a_puzzle(*, command: str) -> str:
    # Translators: A command of the API, such as "flip".
    return _("A puzzle has no %(command)s.") % {"command": command}


@sentence
def not_in_memory(*, command: str) -> str:
    # Translators: A command of the API, such as "claim".
    return _("A memory game has no %(command)s.") % {"command": command}


# The waiting room


@sentence
def already_seated() -> str:
    return _("You already have a seat in this game.")


@sentence
def seats_reserved() -> str:
    return _("The seats in this game are reserved.")


@sentence
def seats_fixed() -> str:
    return _("The seats in this game are fixed.")


@sentence
def shared_seats_fixed() -> str:
    return _("In pass and play, the seats are fixed.")


@sentence
def seats_changed() -> str:
    return _("The seats have changed. Look again.")


@sentence
def no_other_player_there(*, seat: int) -> str:
    return _("No other player sits in seat %(seat)s.") % {"seat": seat}


@sentence
def you_were_removed() -> str:
    return _("The host removed you from this game.")


@sentence
def too_many_bots(*, most: int) -> str:
    return ngettext(
        "A game has %(count)s bot at most.",
        "A game has %(count)s bots at most.",
        most,
    ) % counting(most)


@sentence
def game_full(*, most: int) -> str:
    return ngettext(
        "This game is for %(count)s player.",
        "This game is for %(count)s players.",
        most,
    ) % counting(most)


@sentence
def too_few_players(*, fewest: int) -> str:
    return ngettext(
        "This game needs at least %(count)s player.",
        "This game needs at least %(count)s players.",
        fewest,
    ) % counting(fewest)


@sentence
def too_many_seated(*, most: int, seated: int) -> str:
    return ngettext(
        "Those rules are for %(count)s player, and %(seated)s are seated.",
        "Those rules are for %(count)s players, and %(seated)s are seated.",
        most,
    ) % counting(most, seated=seated)


@sentence
def not_host() -> str:
    return _("Only the host can do that.")


@sentence
def already_starting() -> str:
    return _("The game is already starting.")


@sentence
def already_away() -> str:
    return _("You are already marked as away.")


@sentence
def already_here() -> str:
    return _("You are already marked as here.")


@sentence
def rules_fixed() -> str:
    return _("The rules of this game are fixed.")


@sentence
def needs_turns() -> str:
    return _("Only a game with turns can be played on one device.")


# Claims and hints


@sentence
def bad_claim(*, size: int) -> str:
    return ngettext(
        "A claim is %(count)s card.",
        "A claim is %(count)s different cards.",
        size,
    ) % counting(size)


@sentence
def not_on_table(*, typed: str) -> str:
    return _("“%(typed)s” is not on the table.") % {"typed": typed}


@sentence
def you_were_first() -> str:
    return _("You were first.")


@sentence
def somebody_was_first(*, name: str) -> str:
    return _("%(name)s was first.") % {"name": player_name(name)}


@sentence
def somebody_was_quicker(*, name: str, by_ms: int) -> str:
    # Translators: About a close race for a set. "ms" is for milliseconds.
    return _("%(name)s was quicker by %(count)s ms.") % counting(by_ms, name=player_name(name))


@sentence
def table_finished() -> str:
    return _("That table is finished, and the next one is here.")


@sentence
def you_found_it() -> str:
    return _("You have already found that set.")


@sentence
def somebody_found_it(*, name: str) -> str:
    return _("%(name)s has already found that set.") % {"name": player_name(name)}


@sentence
def no_hints() -> str:
    return _("This game has no hints.")


@sentence
def no_set_to_hint() -> str:
    return _("There is no set on the table. Ask for more cards.")


@sentence
def all_hinted() -> str:
    return _("The whole set is already marked.")


# Calls


@sentence
def call_first() -> str:
    return _("Call “Set!” before you pick the cards.")


@sentence
def no_calling() -> str:
    return _("There is no calling here: just pick the cards.")


@sentence
def set_taken_before_call() -> str:
    return _("A set was taken just before you called.")


@sentence
def you_called() -> str:
    return _("You have already called.")


@sentence
def somebody_called(*, name: str) -> str:
    return _("%(name)s has called.") % {"name": player_name(name)}


@sentence
def somebody_called_first(*, name: str) -> str:
    return _("%(name)s called first.") % {"name": player_name(name)}


# More cards


@sentence
def cards_come_unasked() -> str:
    return _("More cards come by themselves when needed.")


@sentence
def deck_empty() -> str:
    return _("The deck is empty, and there is a set on the table.")


@sentence
def table_full() -> str:
    return _("The table is full, and there is a set on it.")


@sentence
def already_asked() -> str:
    return _("You have already asked for more cards.")


# Memory


@sentence
def turn_over() -> str:
    return _("That was a miss, and the turn is over.")


@sentence
def no_card() -> str:
    return _("There is no card in that place.")


@sentence
def already_up() -> str:
    return _("That card is already face up.")


@sentence
def nothing_up() -> str:
    return _("You have no card face up.")


@sentence
def no_flips_left() -> str:
    return _("You have turned up as many cards as one game allows.")


@sentence
def not_face_down(*, command: str) -> str:
    # Translators: A command of the API, such as "claim".
    return _("A race with the cards face down has no %(command)s.") % {"command": command}


@sentence
def turn_unfinished() -> str:
    return _("Turn up the rest of your cards first.")


@sentence
def table_changed() -> str:
    return _("The table changed just before that.")


@sentence
def not_your_turn(*, name: str) -> str:
    return _("It is %(name)s’s turn.") % {"name": player_name(name)}


@sentence
def already_announced() -> str:
    return _("After a wrong announcement you cannot make another.")


# Handicaps and pauses


@sentence
def resting(*, seconds: int) -> str:
    return ngettext(
        "You are resting for %(count)s more second.",
        "You are resting for %(count)s more seconds.",
        seconds,
    ) % counting(seconds)


@sentence
def no_handicap_in_turns() -> str:
    return _("A game with turns has no handicaps, since a rest would keep everybody waiting.")


@sentence
def no_handicap_to_offer() -> str:
    return _("There is no handicap to offer after this game.")


@sentence
def left_to_the_teacher() -> str:
    return _("In a lesson, only the teacher can pause or end a game.")


@sentence
def no_pause() -> str:
    return _("Rated games, daily challenges and tournament games cannot be paused.")


@sentence
def paused() -> str:
    return _("The game is paused.")


@sentence
def not_paused() -> str:
    return _("The game is not paused.")


@sentence
def held() -> str:
    return _("Players cannot end this pause.")


# Playing again


@sentence
def not_over() -> str:
    return _("This game is not over yet.")


@sentence
def not_yours_to_repeat() -> str:
    return _("Only the players of an open game can play it again.")


@sentence
def next_game_open() -> str:
    return _("The next game is already open.")


@sentence
def next_game_not_joined(*, reason: str) -> str:
    return in_a_row(_("You could not join the next game."), reason)


@sentence
def no_new_deal() -> str:
    return _("No new deal can be found for these rules.")
