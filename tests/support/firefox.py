"""Debian's Firefox, driven through its own Marionette protocol, since Playwright drives only its own build."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.do("NewSession", timeouts={"implicit": 60_000})

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def do(self, command, **arguments):
        message = json.dumps([0, 0, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result.get("value") if isinstance(result, dict) else result

    def at(self, selector, command, **arguments):
        return self.do(command, id=self.do("FindElement", using="css selector", value=selector)[ELEMENT], **arguments)


@contextmanager
def firefox(program, profile):
    """With port 0, it picks a free port and writes it into its profile."""
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n', encoding="utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + 180
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=180) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()
