import re
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

SOURCE = "ordinance: Fences\n  id: fences\n\n§ 1-1. Height.\n\nA fence shall be low.\n"


@pytest.fixture
def source(tmp_path):
    (tmp_path / "fences.ord").write_text(SOURCE, "utf-8")
    return tmp_path / "fences.ord"


@pytest.fixture
def serve(source):
    """Starts `ordc serve`, and gives its port once the first build has been tried."""
    servers = []

    def start():
        command = [sys.executable, "-m", "ordc", "serve", source, "--port", "0"]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", servers[-1].stdout.readline())[1])
        servers[-1].stderr.readline()
        return port

    yield start
    for server in servers:
        server.terminate()
        assert "Traceback" not in server.communicate(timeout=30)[1]
        assert server.returncode == 0


def test_a_save_rebuilds_and_an_error_shows_over_the_last_good_page(serve, source, visit):
    page = visit(f"http://127.0.0.1:{serve()}/fences/section-1-1.html")
    source.write_text(SOURCE + "\n  rule: <b>height</b> is yes\n", "utf-8")
    page.get_by_role("alert").get_by_text("rule: <b>height</b> is yes").wait_for()
    assert page.get_by_text("A fence shall be low.").is_visible()
    source.write_text(SOURCE.replace("low", "very low"), "utf-8")
    page.get_by_text("A fence shall be very low.").wait_for()
    assert page.locator("#build-error").is_hidden()


def test_a_source_that_starts_out_broken_shows_its_error(serve, source, visit):
    source.write_text(SOURCE + "\n  rule: height is yes\n", "utf-8")
    page = visit(f"http://127.0.0.1:{serve()}/")
    page.get_by_role("alert").get_by_text("fences.ord:8").wait_for()
    source.write_text(SOURCE, "utf-8")
    page.get_by_role("link", name="Read the ordinance").wait_for()


def test_it_serves_only_the_site_and_only_under_its_own_name(serve):
    port = serve()

    def status(path, **headers):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert [status("/"), status("/nowhere.html"), status("/../fences.ord")] == [200, 404, 404]
    assert status("/", Host="elsewhere.invalid") == 403


def test_a_port_in_use_is_explained(ordc, source):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = ordc("serve", source, "--port", taken.getsockname()[1])
    assert done.exit_code == 1 and "choose another with --port" in done.stderr
