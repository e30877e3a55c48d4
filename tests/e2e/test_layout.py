"""What docs/architecture.md says of the source, where the compiler cannot see to it."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.[ch]")]


def files_that_match(pattern, folder):
    return {path.name for path in sources(folder) if re.search(pattern, path.read_text())}


def module_name(path):
    """As an include spells it: in the client, with its folder."""
    in_client = ROOT / "client" in path.parents
    return str(path.relative_to(ROOT / "client").with_suffix("")) if in_client else path.stem


def includes(path):
    return set(re.findall(r'#include "([\w/]+)\.h"', path.read_text()))


@pytest.mark.parametrize("program", [("daemon", "engine"), ("client",)], ids=lambda each: each[0])
def test_no_modules_include_each_other_in_a_circle(program):
    uses = {}
    for path in sources("common", "proto", *program):
        module = module_name(path)
        uses.setdefault(module, set()).update(includes(path) - {module})
    assert len(list(TopologicalSorter(uses).static_order())) > 20


def test_each_client_folder_includes_only_what_it_may():
    base = {"text", "game", "words", "records", "options"}
    core = base | {"net", "session", "study"}
    may_use = {
        "text": set(), "game": set(), "net": {"text", "game", "options"}, "options": base,
        "records": {"text", "game", "words"}, "words": {"text", "game", "records", "study"},
        "session": base | {"net"}, "study": base | {"net"}, "ssh": base, "commands": core,
        "verbs": core, "line": core | {"verbs"}, "screen": core | {"verbs"},
        "main": base | {"session", "commands", "line", "screen", "ssh"},
    }
    for path in sources("client"):
        part = module_name(path).split("/")[0]
        used = {name.split("/")[0] for name in includes(path) if "/" in name or name == "options"}
        assert used - {part} <= may_use[part], path


def test_the_loop_reads_the_clock_in_one_place():
    """The search threads time themselves, and the log stamps its lines with the date."""
    assert files_that_match(r"\b(clock_ms|clock_gettime|time)\(", "daemon") == {
        "server.c", "workers.c", "log.c"}


def test_only_the_loop_and_the_log_read_the_wall_clock():
    wall_clock = r"\b(time|gettimeofday|timespec_get|clock_read_ms)\(|CLOCK_REALTIME"
    assert files_that_match(wall_clock, "daemon") == {"log.c", "server.c"}


def test_only_connections_write_to_a_socket():
    sends = r"\b(frame_queue_send|send|write)\((?!pool->wakeup)"  # but for the workers' own pipe
    assert files_that_match(sends, "daemon") == {"stream.c"}
    assert files_that_match(r'"stream\.h"', "daemon") == {"stream.c", "connection.c"}


def test_only_the_store_speaks_sql():
    assert files_that_match("sqlite3", "daemon") == {
        "store.c", "schema.c", "schema.h", "checkpointer.c", "checkpointer.h"}
