"""Someone who has nothing but ssh."""

import subprocess

from openssh import SERVER
from support.daemon import PATIENCE
from support.terminal import Terminal

ALMOST_WON = "play --first me --opening 'a1 a2 b1 b2'"
ENVIRONMENT = {"PATH": "/usr/bin", "LANG": "C.UTF-8"}


class Visitor:
    """At an address of their own, in the network `namespace` if any. Without a key, a guest."""

    def __init__(self, address, key, cleanup, server=SERVER, namespace=None):
        self.key = key
        self.login = f"{'play' if key else 'guest'}@{server}"
        self.options = ["-b", address, *(["-i", str(key)] if key else [])]
        self._ssh = [*(["ip", "netns", "exec", namespace] if namespace else []), "ssh"]
        self._cleanup = cleanup

    def run(self, command, *options, typed="", status=0):
        result = subprocess.run([*self._ssh, *self.options, *options, self.login, command],
                                input=typed, capture_output=True, text=True, env=ENVIRONMENT,
                                timeout=PATIENCE)
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def start(self, *words, **variables):
        """Runs `ssh WORDS` on a terminal."""
        return self._cleanup.enter_context(
            Terminal([*self._ssh, *self.options, *words], {**ENVIRONMENT, **variables}, 120, 30))

    def sit(self, command, **variables):
        return self.start("-t", self.login, command, **variables)
