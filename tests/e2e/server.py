"""Runs `grader serve` on loopback, and talks to it as a page does."""

import http.client
import json
import signal
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from harness import GRADER, ROOT, environment


class Server:
    def __init__(self, *arguments, cwd=ROOT, env=None, command=(GRADER,), browser=False):
        """Its temporary files go to `folder`."""
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name) / "tmp"
        self.folder.mkdir()
        self.log = Path(self.scratch.name) / "log"
        words = [*map(str, arguments), *([] if browser else ["--no-browser"])]
        if not {"--practice", "--results"} & {*words}:
            words += ["--companion-port", "0"]
        if "--port" not in words:
            words += ["--port", "0"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "serve", *words], cwd=cwd, stdout=subprocess.PIPE, stderr=log,
                text=True, env=environment(TMPDIR=str(self.folder), **(env or {})))
        self.link = self.process.stdout.readline().strip()
        assert self.link, self.log.read_text()
        self.port = urlsplit(self.link).port or int(words[words.index("--port") + 1])
        self.path = "/" + self.link.split("/")[-2] + "/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.scratch.cleanup()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def open(self, path, body=None, method=None, headers=None, source="127.0.0.1"):
        """`path` follows the secret unless it starts with a slash."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=600,
                                                source_address=(source, 0))
        connection.request(method or ("GET" if body is None else "POST"),
                           path if path.startswith("/") else self.path + path,
                           json.dumps(body) if isinstance(body, dict) else body,
                           {"Content-Type": "application/json", **(headers or {})})
        return connection.getresponse()

    def ask(self, path, body=None, **options):
        with self.open(path, body, **options) as response:
            return response.status, response.read().decode()

    def post(self, path, **body):
        status, text = self.ask(path, body)
        assert status == 200, text
        return json.loads(text)

    def start(self, source, language="python", browser="a", address="127.0.0.1", **more):
        """A stream for events()."""
        response = self.open("run", {"browser": browser, "source": source, "language": language,
                                     **more}, source=address)
        assert response.status == 200, response.read()
        return response

    def run(self, *arguments, **more):
        with self.start(*arguments, **more) as response:
            return list(events(response))


def events(response):
    return (json.loads(line) for line in response if line.strip())


def next_event(response, kind):
    return next(event for event in events(response) if event["event"] == kind)


def last_report(heard):
    return [event for event in heard if event["event"] == "report"][-1]
