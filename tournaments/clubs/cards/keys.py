"""How a key follows from a card."""

from django.utils.crypto import salted_hmac

from config.common.typed_keys import ALPHABET, LENGTH


def key_from(seed: str) -> str:
    number, key = int(_signed("key", seed), 16), ""
    for _ in range(LENGTH):
        number, place = divmod(number, len(ALPHABET))
        key += ALPHABET[place]
    return key


def digest_of(key: str) -> str:
    # Nobody can try keys against it without the site's secret, so it need not be slow.
    return _signed("digest", key)


def _signed(purpose: str, text: str) -> str:
    return salted_hmac(f"tercet.cards.{purpose}", text, algorithm="sha256").hexdigest()
