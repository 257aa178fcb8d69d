"""Something to say to a person, kept as a code and parameters until their language is known."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Final, ParamSpec, Self

from msgspec import DecodeError, Struct, json

from games.sentences import language

_P = ParamSpec("_P")

# For each code, the function that puts it into words.
CATALOGUE: Final[dict[str, Callable[..., str]]] = {}


class Coded(Struct, frozen=True, array_like=True):
    """A sentence as it is stored."""

    code: str
    params: Mapping[str, Any]

    def text(self) -> str:
        """The sentence in the reader's language."""
        return CATALOGUE[self.code](**self.params)

    def sentence(self) -> "Sentence":
        return Sentence(self.code, self.params)


class Sentence(str):
    """A code and its parameters. `str()` gives it in the reader's language.

    It is also a string of its English, since programs that import the rules expect strings.
    """

    __slots__ = ("_coded",)
    _coded: Coded

    def __new__(cls, code: str, params: Mapping[str, Any]) -> Self:
        coded = Coded(code, params)
        token = language.override.set(language.ENGLISH)
        try:
            self = super().__new__(cls, coded.text())
        finally:
            language.override.reset(token)
        self._coded = coded
        return self

    def __getnewargs__(self) -> tuple[str, Mapping[str, Any]]:  # type: ignore[override]
        return self.code, self.params

    def __str__(self) -> str:
        return self._coded.text()

    @property
    def coded(self) -> Coded:
        return self._coded

    @property
    def code(self) -> str:
        return self._coded.code

    @property
    def params(self) -> Mapping[str, Any]:
        return self._coded.params


def sentence(words: Callable[_P, str]) -> Callable[_P, Sentence]:
    """Enter a function in the catalogue. Calling it then gives a `Sentence`.

    Its name is the code, and its keyword arguments, which must be JSON, are the parameters. Both
    are stored and sent to programs, so neither may be renamed.
    """
    code = words.__name__
    if CATALOGUE.setdefault(code, words) is not words:
        raise ValueError(f"Two sentences have the code {code}.")

    @wraps(words)
    def make(*args: _P.args, **params: _P.kwargs) -> Sentence:
        return Sentence(code, params, *args)

    return make


def english(text: str) -> str:
    """A sentence's English as a plain string, which is the only kind that msgspec encodes."""
    return str.__str__(text)


def source_of(text: str) -> dict[str, Any]:
    """The fields that tell a program what a text was made from. Plain text has none."""
    return {"sentence": text.code, "params": text.params} if isinstance(text, Sentence) else {}


def to_stored(text: str) -> str:
    return json.encode(text.coded).decode() if isinstance(text, Sentence) else text


def from_stored(stored: str) -> str:
    """The sentence that `to_stored` wrote. Release 0.1.0 stored English, which stays as it is."""
    try:
        return json.decode(stored, type=Coded).sentence()
    except DecodeError:
        return stored
