"""Functions, objects and classes as arena policies."""

import os
from collections.abc import Iterable
from typing import Any

from cardlab import _native
from cardlab._entrants import Entrant, Lineup
from cardlab._parameters import Family


class _Policies(Lineup):
    _built_in_names = staticmethod(_native.policy_names)

    def _new_entrant(self, name: str, given: Any) -> Entrant:
        if not hasattr(given, "make_room") and (isinstance(given, type) or not callable(given)):
            raise TypeError(
                "an arena policy is a name, a function of a layout and a collision, or a class "
                f"with a method `make_room`; not {given!r}"
            )
        return Entrant(name, Family(name, given), is_policy=True)


def take_policies(keywords: dict[str, Any]) -> list[Entrant]:
    """Puts their texts in place of the Python policies in the keyword `arena`."""
    given, policies = keywords.get("arena"), _Policies(None)
    if isinstance(given, dict):
        raise TypeError("a policy has no label, and goes by its own name; give `arena` a list")
    if not isinstance(given, str | os.PathLike | None):
        listed = list(given) if isinstance(given, Iterable) else [given]
        keywords["arena"] = listed and policies.texts_of(listed)
    return policies.entrants
