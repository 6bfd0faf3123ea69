"""What a host expects: its port, its proxy and its path."""

import json
import re
import subprocess
import sys

import httpx
import pytest

from tests.calls import ok, problem, win
from tests.servers import ROOT, Nginx, Server, connect, free_port

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2")
needs_nginx = pytest.mark.skipif(not Nginx.program(), reason="nginx is not installed")


def health_check(env):
    """The exit status of the image's own command."""
    dockerfile = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    _, *arguments = json.loads(re.search(r"CMD (\[.*\])", dockerfile)[1])
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True).returncode


@pytest.mark.full
@needs_linux
def test_the_address_comes_from_flags_or_variables_and_the_health_check_asks_it(tmp_path):
    port = free_port()
    env = {"PORT": str(port), "WEB_CONCURRENCY": ""}
    with Server(tmp_path, port=None, env=env) as server:
        assert server.url == f"http://127.0.0.1:{port}"
        assert health_check(env | {"http_proxy": f"http://127.0.0.1:{free_port()}"}) == 0
        assert health_check({"PORT": str(free_port())}) == 1
    env = {"PORT": "tcp://unusable"}
    with Server(tmp_path, port=port, env=env, host="::ffff:127.0.0.1") as server:
        assert server.url == f"http://[::ffff:127.0.0.1]:{port}"
        assert health_check({"PORT": str(port)}) == 0


@pytest.mark.full
@needs_linux
@pytest.mark.parametrize(
    ("host", "trusted"),
    [
        ("127.0.0.1", "127.0.0.2"),
        ("127.0.0.1", "::ffff:127.0.0.2"),
        ("::ffff:127.0.0.1", "127.0.0.2/31"),  # like "::", it sees IPv4 peers as ::ffff:…
    ],
)
def test_only_a_trusted_proxy_may_say_who_the_client_is(tmp_path, host, trusted):
    with Server(tmp_path, "--host", host, rate_limit=1, trusted_proxies=trusted) as server:
        url = f"http://127.0.0.1:{server.address[1]}"
        with connect(url, transport=httpx.HTTPTransport(local_address="127.0.0.2")) as proxy:
            ok(proxy.post("/v1/games", headers={"X-Forwarded-For": "203.0.113.5"}), 201)
            # The proxy adds the true address after whatever the client claims.
            claim = {"X-Forwarded-For": "127.0.0.1, 203.0.113.5"}
            problem(proxy.post("/v1/games", headers=claim), 429, "rate_limited")
        ok(server.client.get("/healthz"))
        assert "SLUK_TRUSTED_PROXIES" not in server.log
        # From anyone else the header is ignored, which here leaves exempt loopback.
        with connect(url) as stranger:
            for headers in claim, *[{"X-Forwarded-For": "203.0.113.5"}] * 2:
                ok(stranger.post("/v1/games", headers=headers), 201)
    (warning,) = [line for line in server.log.splitlines() if "SLUK_TRUSTED_PROXIES" in line]
    assert "127.0.0.1" in warning


def check_that_all_works_under_lights(client):
    """Follow the links of the page, the reference and a new game, as a browser would."""
    page = client.get("/lights?seed=a", follow_redirects=True)
    assert page.url.raw_path == b"/lights/?seed=a"
    reference = client.get("/lights/docs")
    for document in page, reference:
        links = re.findall(r"""(?:href=|src=|url: )["']([^"'#]+)""", document.text)
        assert len(links) >= 3
        for url in map(document.url.join, links):
            assert url.path.startswith("/lights/")
            assert client.get(url).is_success, url
    assert ok(client.get("/lights/openapi.json"))["servers"][0]["url"] == "/lights"

    started = client.post("/lights/v1/games")
    game = ok(started, 201)
    assert started.headers["location"] == f"/lights/v1/games/{game['id']}"
    assert ok(client.get(started.headers["location"])) == game
    problem(client.get("/lights/v1/nothing"), 404, "not_found")
    assert problem(client.get("/lights/v1/solve"), 405, "method_not_allowed")
    with connect(client.base_url.join("/lights")) as under:
        assert win(under, game)["solved"]


def test_a_path_prefix_may_be_left_on_or_taken_off(serve):
    client = serve(path_prefix="/lights/")
    check_that_all_works_under_lights(client)
    assert client.post("/v1/games").headers["location"].startswith("/lights/v1/games/")
    ok(client.get("/healthz"))


def manuals_site(upstream):
    manual = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    return site.replace("http://127.0.0.1:8000", upstream)


@pytest.mark.full
@needs_nginx
def test_the_manuals_nginx_logs_no_game_id_when_a_request_fails(tmp_path):
    def logs_with_the_id(site):
        with Nginx(tmp_path, site) as nginx, connect(nginx.url) as client:
            path = f"/v1/games/{game_id}/press"
            assert client.post(path, content=b" " * 100_000).status_code == 502
            assert client.post(path, content=b" " * 3_000_000).status_code == 413
            assert client.post(path, headers={"Cookie": "a" * 9000}).status_code == 400
        return [log for log in (nginx.access_log, nginx.error_log) if game_id in log.read_text()]

    game_id, site = "ab" * 16, manuals_site(f"http://127.0.0.1:{free_port()}")
    assert logs_with_the_id(site) == []
    assert len(logs_with_the_id(re.sub(r"\w+_log", "#", site))) == 2


@pytest.mark.full
@needs_nginx
@pytest.mark.parametrize("slash", ["", "/"], ids=["prefix left on", "prefix taken off"])
def test_the_manuals_nginx_serves_it_under_a_prefix(tmp_path, slash):
    with Server(tmp_path, path_prefix="/lights") as server:
        site = manuals_site(server.url + slash).replace("location /", "location /lights/")
        with Nginx(tmp_path, site) as nginx, connect(nginx.url) as client:
            check_that_all_works_under_lights(client)
            too_large = client.post("/lights/v1/solve", content=b" " * (2**20 + 1))
            problem(too_large, 413, "body_too_large")
            # The scheme is the one that nginx saw, whatever the client claims.
            headers = {"Host": "example.org:8080", "X-Forwarded-Proto": "https"}
            page = client.get("/lights/", headers=headers).text
            assert 'content="http://example.org:8080/lights/web/preview.png"' in page
        page = server.client.get("/lights/", headers=headers).text
        assert 'content="https://example.org:8080/lights/web/preview.png"' in page
