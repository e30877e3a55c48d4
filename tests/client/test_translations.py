"""Each catalogue matches the sources exactly."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = sorted(path for part in ("client", "common", "proto")
                 for path in (ROOT / part).rglob("*.[ch]"))
CATALOGUES = sorted((ROOT / "client" / "text" / "po").glob("*.po"))


def gettext_tool(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True,
                          encoding="utf-8").stdout


@pytest.fixture(scope="module", params=CATALOGUES, ids=lambda path: path.stem)
def merged(request):
    """A catalogue, brought up to date with the sources."""
    template = gettext_tool("xgettext", "--from-code=UTF-8", "--keyword=_", "--keyword=N_",
                            "--output=-", *SOURCES)
    assert 'msgid "You win!"' in template
    return gettext_tool("msgmerge", "--quiet", "--no-fuzzy-matching", "--output-file=-",
                        request.param, "-", text=template)


@pytest.mark.parametrize("fault", ["--untranslated", "--only-fuzzy", "--only-obsolete"])
def test_no_message_is(merged, fault):
    faulty = gettext_tool("msgattrib", fault, "-", text=merged)
    assert not faulty, faulty


def test_translations_take_the_arguments_of_their_originals(merged):
    gettext_tool("msgfmt", "--check", "--output-file=/dev/null", "-", text=merged)
