"""The units, as `cmake --install` writes them."""

import pytest

from installed import UNITS, install, run


@pytest.mark.parametrize("name", ["plain", "a space and 100%"])
def test_systemd_finds_nothing_to_say(directory, name):
    install(directory / name)
    units = list((directory / name / UNITS).iterdir())
    assert {unit.name for unit in units} == {"tictactoed.service", "tictactoed.socket"}
    result = run("systemd-analyze", "verify", "--man=no", "--recursive-errors=yes", *units)
    assert result.stdout + result.stderr == ""


def test_exposure_is_at_most_four_tenths(directory):
    install(directory)
    run("systemd-analyze", "security", "--offline=true", "--threshold=4",
        directory / UNITS / "tictactoed.service")


def test_destdir_holds_every_file_and_is_in_no_unit(directory):
    prefix, stage = directory / "prefix", directory / "stage"
    install(prefix, destdir=stage)
    assert not prefix.exists()
    service = (stage / prefix.relative_to("/") / UNITS / "tictactoed.service").read_text()
    assert f'ExecStart="{prefix}/bin/tictactoed"' in service
