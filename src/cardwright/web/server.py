"""The local server: static files, and a JSON API whose work is all done in worker processes."""

from __future__ import annotations

import json
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import PurePath

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardwright.support import limits
from cardwright.support.errors import CardwrightError
from cardwright.support.workers import Pool
from cardwright.web import pages
from cardwright.web.relay import in_a_worker, relayed

HOST = "127.0.0.1"
_MOST_AT_ONCE = 4
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    # Browsers write style attributes of their own when text in the editor is replaced.
    "Content-Security-Policy": (
        "default-src 'self'; style-src-attr 'unsafe-inline'; frame-ancestors 'none'; base-uri "
        "'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": {"message": message}}, status)


class OwnPagesOnly:
    """Any site that the user visits can aim requests at a local port; these are turned away."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] != "lifespan":
            headers = Headers(scope=scope)
            own = f"http://{headers.get('host')}"
            if headers.get("host") not in self.hosts or headers.get("origin", own) != own:
                app = _refusal(403, "this server answers only its own pages")
        await app(scope, receive, send_with_headers)


class OwnTypes(StaticFiles):
    """Python asks the system for a file's type, and Windows often calls .js plain text."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if media_type := _TYPES.get(PurePath(path).suffix):
            response.headers["Content-Type"] = media_type
        return response


def application(port: int, pool: Pool) -> ASGIApp:
    async def job(request: Request) -> Response:
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _refusal(415, "a request must be JSON")
        body = b""
        try:
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.REQUEST_BYTES:
                    most = f"{limits.REQUEST_BYTES:,}"
                    return _refusal(413, f"a request may have at most {most} bytes")
        except ClientDisconnect:
            return _refusal(400, "the request was broken off")
        try:
            line = json.dumps({"job": request.path_params["job"], "given": json.loads(body)})
        except (ValueError, RecursionError):
            return _refusal(400, "the request is not valid JSON")
        return StreamingResponse(relayed(line, pool), media_type="application/x-ndjson")

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        pool.submit(in_a_worker, None)
        try:
            yield
        finally:
            pool.close()

    routes = [
        Route("/", lambda request: HTMLResponse(pages.table_page())),
        Route("/api/{job}", job, methods=["POST"]),
        Mount("/static", OwnTypes(directory=pages.STATIC)),
    ]
    return OwnPagesOnly(Starlette(routes=routes, lifespan=lifespan), port)


def serve(port: int, on_ready: Callable[[str], object]) -> None:
    """Runs until Ctrl-C. Port 0 means any that is free."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0].lower()
        raise CardwrightError(
            f"cannot listen on port {port}: {reason}",
            "Cardwright may be running there already. Try another --port, or --port 0 for any.",
        ) from None
    port, pool = listener.getsockname()[1], Pool(_MOST_AT_ONCE)

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            pool.close()  # first, or it would wait for every job to finish
            await super().shutdown(sockets)

    config = uvicorn.Config(application(port, pool), log_level="warning", ws="none")
    with listener:
        on_ready(f"http://{HOST}:{port}/")
        Server(config).run([listener])
