"""A real SMTP server on loopback."""

import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.services import free_port, wait_until


class Mailbox:
    def __init__(self, **options):
        """The options are those of aiosmtpd's Controller."""
        self.options = options
        # The replies with which it refuses an address, at once or when it has read the message.
        self.refuses_address, self.refuses_message = {}, {}
        self.asked_for = []
        self.messages = []
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"

    def __enter__(self):
        self._server = Controller(
            self, hostname="127.0.0.1", port=self.port, ready_timeout=30, **self.options
        )
        self._server.start()
        return self

    def __exit__(self, *error):
        self._server.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked_for.append(address)
        envelope.rcpt_tos.append(address)
        return self.refuses_address.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 (aiosmtpd's name)
        if refusal := self.refuses_message.get(envelope.rcpt_tos[0]):
            return refusal
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def link_for(self, address):
        """The link in the oldest unread message to an address."""
        [message, *_] = wait_until(lambda: [m for m in self.messages if m["To"] == address], 60)
        self.messages.remove(message)
        return re.search(r"http\S+", message.get_content())[0]
