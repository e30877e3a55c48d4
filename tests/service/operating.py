"""The recipes of docs/operating.md, which the tests in container/ follow word for word."""

import re

from installed import SOURCE

PAGE = (SOURCE / "docs/operating.md").read_text()


def read_recipes(page: str) -> dict[str, list[str]]:
    """The code blocks under each heading that has any."""
    recipes: dict[str, list[str]] = {}
    heading = ""
    for title, block in re.findall(r"^#+ ([^\n]+)|^ *```\w*\n(.*?)^ *```", page, re.M | re.S):
        if title:
            heading = title
        else:
            recipes.setdefault(heading, []).append(block)
    return recipes


RECIPES = read_recipes(PAGE)
