"""Our own server, as a process of its own or in this one, and requests such as its pages make."""

import http.client
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from urllib.parse import urlencode, urlsplit

from transformers_pt.web.server import Server


@contextmanager
def command(*arguments):
    """The process of `pt-frames`, and the address that it printed."""
    start = "import sys; from transformers_pt.cli import main; sys.exit(main())"
    line = [sys.executable, "-c", start, *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            yield process, address
        finally:
            process.kill()


@contextmanager
def thread(application):
    server = Server(application, "token", 0)
    running = threading.Thread(target=server.run, daemon=True)
    running.start()
    try:
        yield server
    finally:
        server.stop()
        running.join(10)


def ask(address, path, form=None, **headers):
    """Status and text. A header that is None is left out."""
    _, host, root, *_ = urlsplit(address)
    posted = {"Origin": f"http://{host}", "Content_Type": "application/x-www-form-urlencoded"}
    sent = ({} if form is None else posted) | headers
    with closing(http.client.HTTPConnection(host, timeout=30)) as connection:
        connection.request(
            "GET" if form is None else "POST",
            root.rstrip("/") + path,
            None if form is None else urlencode(form),
            {name.replace("_", "-"): value for name, value in sent.items() if value is not None},
        )
        reply = connection.getresponse()
        return reply.status, reply.read().decode()
