import asyncio
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from cardwright.cli import main
from cardwright.language.statements import forms
from cardwright.support import limits
from cardwright.web import pages
from cardwright.web.server import OwnTypes
from tests.helpers import has_ended
from tests.web.conftest import serving

HOPELESS = {"source": "pile p = standard\nshuffle p\nreport r = p"}


def send(server, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(server.address).netloc, timeout=60)
    data = body if body is None or isinstance(body, str) else json.dumps(body)
    headers = {"Content-Type": "application/json", **headers}
    connection.request("GET" if body is None else "POST", path, data, headers)
    response = connection.getresponse()
    response.connection = connection
    return response


def answer(server, job, given):
    return json.loads(send(server, f"/api/{job}", given).read().splitlines()[-1])


def busy_worker(server):
    response = send(server, "/api/prove", HOPELESS)
    assert b"progress" in response.readline()
    workers = psutil.Process(server.pid).children()
    return response, max(workers, key=lambda worker: worker.cpu_percent(0.2))


def test_an_error_is_placed(server):
    error = answer(server, "prove", {"source": "pile p = 1..3\nshuffle q"})["error"]
    assert (error["line"], error["column"]) == (2, 9)


@pytest.mark.parametrize(
    ("job", "given"),
    [
        ("nonsense", {}),
        ("prove", []),
        ("prove", {"source": 3}),
        ("monte-beliefs", {"accuracy": "1/2", "swaps": [[1]]}),
        ("decode", {"hex": "zz"}),
        ("deal", {"pattern": "UD", "cards": "0"}),
        ("deal-question", {"pattern": "UD", "cards": "5", "question": "skips", "number": "1"}),
        ("deck", {"hex": "00ff", "suffix": ".xlsx"}),
    ],
)
def test_a_bad_request_gets_a_message(server, job, given):
    assert "stopped" not in answer(server, job, given)["error"]["message"]


def test_no_request_reads_a_file(server, tmp_path):
    (deck := tmp_path / "deck.txt").write_text("AS KS")
    assert "error" in answer(server, "deal", {"pattern": "UD", "cards": str(deck)})
    assert send(server, "/static/../server.py").status == 404


def test_guards(server):
    assert send(server, "/", Host="elsewhere.example").status == 403
    assert send(server, "/api/library", {}, Origin="http://elsewhere.example").status == 403
    assert send(server, "/api/library", {}, **{"Content-Type": "text/plain"}).status == 415
    assert send(server, "/api/check", "{").status == 400
    assert send(server, "/api/check", {"source": "#" * limits.REQUEST_BYTES}).status == 413


def test_the_server_answers_during_a_long_job_and_hanging_up_stops_it(server):
    response, worker = busy_worker(server)
    assert answer(server, "check", {"source": "let x = 1"})["result"]["warnings"] == []
    response.close()
    response.connection.close()
    assert not psutil.wait_procs([worker], timeout=60)[1]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.long
def test_no_worker_outlives_the_server(how):
    with serving() as server:
        _, worker = busy_worker(server)
        server.send_signal(how)
        assert server.communicate(timeout=60)[1] == ""
    assert has_ended(worker)


def test_hanging_up_during_an_upload_is_quiet():
    with serving() as server:
        connection = HTTPConnection(urlsplit(server.address).netloc, timeout=60)
        headers = {"Content-Type": "application/json", "Content-Length": "999"}
        connection.request("POST", "/api/check", "{", headers)
        send(server, "/").read()
        connection.close()
        send(server, "/").read()
        server.send_signal(signal.SIGINT)
        assert server.communicate(timeout=60)[1] == ""


def test_the_types_of_files_do_not_come_from_the_system(monkeypatch):
    monkeypatch.setattr("starlette.responses.guess_type", lambda *given: ("text/plain", None))
    files, scope = OwnTypes(directory=pages.STATIC), {"method": "GET", "headers": []}
    for name in {file.suffix: file.name for file in pages.STATIC.glob("*.*")}.values():
        with ThreadPoolExecutor() as thread:  # the browser tests keep an event loop in this one
            response = thread.submit(asyncio.run, files.get_response(name, scope)).result()
        assert "text/plain" not in response.headers["content-type"]


def test_a_busy_port(server, capsys):
    port = urlsplit(server.address).port
    assert main(["serve", "--port", str(port), "--no-browser"]) == 2
    assert f"cannot listen on port {port}" in capsys.readouterr().err


def test_the_reference_has_every_statement(server):
    shown = {word["form"] for word in answer(server, "library", {})["result"]["reference"]}
    assert {form for ways in forms().values() for form in ways} <= shown
