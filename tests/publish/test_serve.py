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

    def start(served=source):
        command = [sys.executable, "-m", "ordc", "serve", served, "--port", "0"]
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


def test_a_folder_is_served_with_its_warnings_and_failed_examples(serve, source, visit, tmp_path_factory):
    used = tmp_path_factory.mktemp("used") / "general.ord"
    used.write_text("ordinance: General\n  id: general\n\n§ 9-1. Limit.\n\nFour.\n\n  define: limit is 4\n", "utf-8")
    rules = "  outcome: posts, a number\n  rule: posts is limit\n\nexample: Posts\n  expect posts is 5\n"
    text = f'ordinance: Posts\n  id: posts\n  uses: "{used.as_posix()}"\n\n§ 2-1. Posts.\n\nA. Few.\n\nC. Four.\n\n'
    (source.parent / "posts.ord").write_text(text + rules, "utf-8")
    page = visit(f"http://127.0.0.1:{serve(source.parent)}/")
    page.get_by_text("1 failed example and 1 warning.").click()
    assert "Posts: in fact" in page.inner_text("#build-warnings pre")
    used.write_text(used.read_text("utf-8").replace("is 4", "is 5"), "utf-8")
    page.get_by_text("1 warning.", exact=True).wait_for()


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
