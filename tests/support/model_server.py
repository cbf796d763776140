"""A loopback model server that speaks both APIs and misbehaves on request.

Script it with `server.script(...)`: each call takes the next behaviour, and the last one repeats.
"""

import json
import select
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

PROMPT_TOKENS, OUTPUT_TOKENS = 100, 20


def says(content="", *, calls=(), cut_short=False, after_s=0.0):
    """`content` is text, or anything else to send as JSON; `calls` are (name, arguments) pairs."""
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)

    def behave(call):
        if call.hung_up_within(after_s):
            return
        openai = call.path.endswith("/chat/completions")
        message = {"role": "assistant", "content": (text or None) if openai else text}
        if calls:
            message["tool_calls"] = [
                {
                    "id": f"c{i}",
                    "function": {"name": name, "arguments": json.dumps(given) if openai else given},
                }
                for i, (name, given) in enumerate(calls)
            ]
        reason = "length" if cut_short else "tool_calls" if calls and openai else "stop"
        if openai:
            usage = {"prompt_tokens": PROMPT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
            body = {"choices": [{"message": message, "finish_reason": reason}], "usage": usage}
        else:
            body = {"message": message, "done": True, "done_reason": reason}
            body |= {"prompt_eval_count": PROMPT_TOKENS, "eval_count": OUTPUT_TOKENS}
        call.answer(200, json.dumps(body).encode())

    return behave


def sends(body, status=200, **headers):
    return lambda call: call.answer(
        status, body if isinstance(body, bytes) else json.dumps(body).encode(), headers
    )


def hangs(call):
    call.hung_up_within(30)


def drips(call):
    call.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 600\r\n\r\n")
    for _ in range(600):
        if call.hung_up_within(0.05):
            return
        call.wfile.write(b" ")


def hangs_up(call):
    call.close_connection = True


def loads_slowly(load_s, then):
    """Like Ollama: a caller who hangs up during the load aborts it."""
    loaded = threading.Event()

    def behave(call):
        if loaded.is_set() or not call.hung_up_within(load_s):
            loaded.set()
            then(call)

    return behave


class _Call(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.take(self)(self)

    def hung_up_within(self, seconds):
        self.close_connection = bool(select.select([self.connection], [], [], seconds)[0])
        return self.close_connection

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            **(headers or {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Call)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.paths, self.headers = [], [], []
        self._lock = threading.Lock()
        self.script(says({"intent": "smalltalk"}))

    def script(self, *behaviours):
        self._behaviours = list(behaviours)

    def take(self, call):
        with self._lock:
            self.requests.append(call.body)
            self.paths.append(call.path)
            self.headers.append(call.headers)
            return self._behaviours.pop(0) if len(self._behaviours) > 1 else self._behaviours[0]


@pytest.fixture
def model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def refusing_url():
    """A port that is ours, so nothing else can answer there, but is not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(params=["ollama", "openai"])
def model_api(request):
    return request.param
