class HandshakeError(Exception):
    """Turns a socket away before it opens, with an HTTP status."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code


class BadFrameError(ValueError):
    """A message that cannot be used. The client is told, and its socket stays open."""

    def __init__(self, detail: str, code: str = "bad_command") -> None:
        super().__init__(detail)
        self.code = code
