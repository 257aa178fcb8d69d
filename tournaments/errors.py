from config.common.api.errors import ApiError


class EventError(ApiError):
    """Something cannot be done to an event as it stands. Pages show it as a message."""

    def __init__(self, code: str, detail: str, status: int = 409) -> None:
        super().__init__(status, code, detail)
