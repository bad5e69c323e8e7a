"""A command's keywords. Each is set to None as it is taken, so that an error can list them all."""

from typing import Any

from cardlab import _native


def take(keywords: dict[str, Any], name: str) -> Any:
    value, keywords[name] = keywords.get(name), None
    return value


def also_known(keywords: dict[str, Any], *names: str) -> None:
    """Adds the keywords that the function has in its signature."""
    keywords.update(dict.fromkeys(names))


def refuse_others(keywords: dict[str, Any], *known: str) -> None:
    also_known(keywords, *known)
    _native.refuse_others(keywords)
