from enum import StrEnum, auto


class Logged(StrEnum):
    """What a line of the log says. These are stored, so never rename one."""

    CREATED = auto()
    SETTING_CHANGED = auto()
    MADE_PRIVATE = auto()
    ORGANISER_ADDED = auto()
    ORGANISER_REMOVED = auto()

    CHECK_IN_OPENED = auto()
    STARTED = auto()
    PAUSED = auto()
    PAUSED_AFTER_OUTAGE = auto()
    PAUSED_FOR_PLAYERS = auto()
    RESUMED = auto()
    CLOCK_RESTARTED = auto()
    TIME_UP = auto()
    ENDED_EARLY = auto()
    CANCELLED = auto()
    CANCELLED_WITH_TOO_FEW = auto()
    CANCELLED_WITHOUT_ORGANISER = auto()
    CANCELLED_NEVER_STARTED = auto()
    BROUGHT_BACK = auto()

    ROUND_STARTED = auto()
    ROUND_STARTED_BY_HAND = auto()
    ROUND_TAKEN_BACK = auto()
    RESULT_ENTERED = auto()
    RESULT_CORRECTED = auto()

    ENTRIES_ADDED = auto()
    ENTRY_RENAMED = auto()
    ENTRY_WITHDRAWN = auto()
    ENTRY_BROUGHT_BACK = auto()
    ENTRY_UNPAUSED = auto()
    ENTRY_CHECKED_IN = auto()
    ENTRY_PAUSED = auto()
    ENTRY_PROMOTED = auto()
    ENTRY_RESEEDED = auto()
    BYE_SET = auto()
    NOT_CHECKED_IN_WITHDRAWN = auto()
    ABSENTEES_WITHDRAWN = auto()
    RESEEDED_BY_LOT = auto()
    RESEEDED_BY_RATING = auto()
