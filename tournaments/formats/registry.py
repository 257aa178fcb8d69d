"""The table of formats, by the key that is stored and sent. The form offers them in this order."""

from typing import Final

from tournaments.formats.arena import Arena
from tournaments.formats.base import EventFormat
from tournaments.formats.double_knockout import DoubleKnockout
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.single_knockout import Knockout
from tournaments.formats.swiss import Swiss
from tournaments.formats.time_trial import TimeTrial

FORMATS: Final[dict[str, EventFormat]] = {
    "swiss": Swiss(),
    "round_robin": RoundRobin(),
    "knockout": Knockout(),
    "double_knockout": DoubleKnockout(),
    "arena": Arena(),
    "time_trial": TimeTrial(),
}
DEFAULT_FORMAT: Final = "swiss"
# That of the event which a host can have the site hold by itself.
STANDING_FORMAT: Final = "arena"
