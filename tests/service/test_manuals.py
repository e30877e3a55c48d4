"""The manual pages and the completions say what --help says."""

import re

import pytest

from installed import SOURCE, run
from support.daemon import BUILD, private_environment

MANUALS = {"tictactoe": "tictactoe.6", "tictactoed": "tictactoed.8"}
COMPLETIONS = SOURCE / "packaging/completions"


@pytest.fixture(params=MANUALS)
def program(request):
    return request.param


@pytest.fixture
def entries(program, directory):
    """Each command and flag in --help, with its value."""
    text = run(BUILD / "bin" / program, "--help", env=private_environment(directory)).stdout
    found = dict(re.findall(r"^  ((?:--)?[a-z][a-z-]*) ?(\S*)(?:  | ?$)", text, re.MULTILINE))
    assert "--version" in found
    return found


def choices(entries):
    """What may follow each flag that takes one of several words."""
    def words(choice):
        if numbers := re.fullmatch(r"(\d+)\.\.(\d+)", choice):
            return map(str, range(int(numbers[1]), int(numbers[2]) + 1))
        return [choice] if choice[0].islower() else []

    return {flag: {word for choice in value.split("|") for word in words(choice)}
            for flag, value in entries.items() if flag.startswith("--") and "|" in value}


def test_manual(program, entries, directory):
    page = run("man", "--warnings", "--local-file", SOURCE / "docs/man" / MANUALS[program],
               env={**private_environment(directory), "MANWIDTH": "80"})
    assert page.stderr == ""
    sections = "".join(re.findall(r"^(?:COMMANDS|OPTIONS)\n((?: .*\n|\n)*)", page.stdout, re.M))
    heads = re.findall(r"^ {7}((?:--)?[a-z][a-z-]*)(?: (\S+)$)?", sections, re.MULTILINE)
    assert dict(heads) == entries


def complete_in_bash(program, words, home):
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                "_$1" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    return set(run("bash", "-c", script, "bash", COMPLETIONS / f"{program}.bash", program, *words,
                   env=private_environment(home)).stdout.split())


def complete_in_fish(program, words, home):
    lines = run("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
                COMPLETIONS / f"{program}.fish", " ".join([program, *words]),
                env=private_environment(home)).stdout.splitlines()
    return {line.partition("\t")[0] for line in lines}


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_fish])
def test_completion(program, entries, directory, complete):
    assert complete(program, [""], directory) | complete(program, ["--"], directory) == set(entries)
    for flag, words in choices(entries).items():
        assert complete(program, [flag, ""], directory) == words


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_fish])
@pytest.mark.parametrize("words", ["review", "review --plain", "--flip analyze --game 2"])
def test_a_file_is_completed_after_flags_too(directory, complete, words):
    file = directory / "game.sgf"
    file.touch()
    assert complete("tictactoe", [*words.split(), str(directory / "ga")], directory) == {str(file)}


def test_zsh_completion(program, entries):
    """zsh completes only at a terminal, so this reads what the script gives to _arguments."""
    specs = run("zsh", "-fc", '_arguments() { print -rl -- "$@" }; source "$1"', "zsh",
                COMPLETIONS / f"{program}.zsh").stdout
    assert set(re.findall(r"([a-z-]+)(?:=?\[|\\:)", specs)) == set(entries)
    offered = re.findall(r"(--[a-z-]+)=\[.*:\((.*)\)$", specs, re.MULTILINE)
    assert {flag: set(words.split()) for flag, words in offered} == choices(entries)
