"""docs/protocol.md is kept true."""

import re
import subprocess
import sys
from pathlib import Path

from support.daemon import BUILD, PATIENCE
from support.wire import Error, Request

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text()


def test_the_python_client_plays_a_round(daemon, directory):
    script = directory / "client.py"
    script.write_text(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1])
    output = subprocess.check_output(
        [sys.executable, "-B", script, *daemon.tcp.split(":")], text=True, timeout=PATIENCE,
        env={"PYTHONPATH": str(BUILD / "python")})
    assert f"```text\n{output}```" in PAGE


def test_every_request_and_error_is_described():
    requests = [kind.message_type.name for kind in Request.DESCRIPTOR.oneofs[0].fields]
    for name in requests + Error.Code.keys()[1:]:
        assert f"| `{name}` |" in PAGE
