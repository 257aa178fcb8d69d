from collections.abc import Mapping


class RulesError(ValueError):
    """Rules that cannot work. `fields` has the reason for each key, in the reader's language."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = {name: str(reason) for name, reason in fields.items()}
        super().__init__(" ".join(f"{name}: {reason}" for name, reason in self.fields.items()))
