from collections.abc import Mapping


class RulesError(ValueError):
    """Rules that cannot work. `fields` gives the reason for each key at fault."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {reason}" for name, reason in fields.items()))
        self.fields = dict(fields)
