"""A house rule as data, and the one place that reads its `NAME=VALUE` spelling."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct


class Rule(Struct, frozen=True):
    """An option that is on. `str(rule)` is how `--rule` and `Setup.rules` spell it."""

    name: str
    value: str | None = None

    @classmethod
    def read(cls, text: str) -> Self:
        name, equals, value = text.partition("=")
        return cls(name.strip(), value.strip() if equals else None)

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name}={self.value}"


def rule_named(name: str, rules: Iterable[str]) -> Rule | None:
    """The rule for that option among `rules` in their standard spelling, if it is on."""
    return next((rule for rule in map(Rule.read, rules) if rule.name == name), None)
