"""A plain host for the built site, on loopback and under a sub-path, for tests and benchmarks."""

from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from time import sleep

BUILT = Path(__file__).parents[2] / "build/site"
SUB_PATH = "/some/cards/"


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(self.server.folder)
        is_there = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if is_there else "/nowhere")

    def send_head(self):
        if self.server.withholds(self.path):
            self.close_connection = True
            return None
        if self.server.redirects and self.path == SUB_PATH:
            self.send_response(302)
            self.send_header("Location", f"{SUB_PATH}index.html")
            return self.end_headers()
        return super().send_head()

    def copyfile(self, source, output):
        if self.server.stalls and self.path == SUB_PATH:
            output.write(source.read(100))
            sleep(5)
        super().copyfile(source, output)

    def guess_type(self, path):
        """Like many hosts, it does not know WebAssembly."""
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def handle(self):
        with suppress(ConnectionError):  # a page may close during a download
            super().handle()

    def log_message(self, *words):
        pass


@contextmanager
def hosting():
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as host:
        host.folder, host.withholds = BUILT, lambda path: False
        host.redirects = host.stalls = False
        host.address = f"http://127.0.0.1:{host.server_port}{SUB_PATH}"
        Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()
