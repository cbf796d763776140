"""A loopback stand-in for CloudBase's document database API, over a real MongoDB.

It follows the documented paths, strict EJSON, paging and error codes, and hands filters and updates
to MongoDB unchanged. So it proves the client's logic, and nothing about the real gateway.
"""

import socket
import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from bson import json_util
from pymongo import MongoClient, errors

API_KEY = "gateway-key-for-tests"
_VISITOR_TOKEN = "anonymous-visitor"
_BASE = "/v1/database/instances/(default)/databases/(default)"
_DEFAULT_LIMIT, _MAX_LIMIT, _MAX_URL_CHARS = 20, 1000, 8192


class Refusal(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


class CloudBaseGateway(ThreadingHTTPServer):
    """Each entry of `faults` is applied to one request, in order:

    - "drop": close the connection without doing anything;
    - "lose_reply": do the work, then close the connection;
    - "stall": do the work, then answer nothing;
    - "html": answer 200 with a page, as a captive proxy would;
    - `(status, code)`: answer with that error;
    - a function: do the work, call it, then close the connection;
    - None: behave.
    """

    request_queue_size = 256

    def __init__(self, mongodb_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.client = MongoClient(mongodb_url, w=1, journal=True, serverSelectionTimeoutMS=2000)
        self.database = self.client.get_default_database()
        self.faults = deque()
        self.delay_s = 0.0
        self.down = False
        self.anonymous_login = True
        self.open_to_clients = False
        self.requests = []
        self.connections = set()
        self._collections = set()
        self._closing = threading.Event()
        self.env = {
            "DAOGOU_STORE": "cloudbase://test-env",
            "DAOGOU_CLOUDBASE_URL": f"http://127.0.0.1:{self.server_port}",
            "CLOUDBASE_APIKEY": API_KEY,
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self.shutdown()
        self.server_close()
        self.close_connections()
        self.client.close()

    def close_connections(self):
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def handle_error(self, request, client_address):
        """A client that gave up and left is no error of the stand-in's."""

    def create_collection(self, name):
        if name in self._collections:
            raise Refusal(409, "DATABASE_COLLECTION_ALREADY_EXIST")
        self._collections.add(name)

    def answer(self, method, target, token, body):
        url = urlsplit(target)
        if url.path == "/auth/v1/signin/anonymously":
            if not self.anonymous_login:
                raise Refusal(400, "LOGIN_TYPE_DISABLED")
            return {"access_token": _VISITOR_TOKEN}
        if len(target) > _MAX_URL_CHARS:
            raise Refusal(414, "URI_TOO_LONG")
        if token != API_KEY and not (token == _VISITOR_TOKEN and self.open_to_clients):
            raise Refusal(401, "DATABASE_PERMISSION_DENIED")
        try:
            return self._route(
                method, url.path.removeprefix(_BASE).split("/")[1:], dict(parse_qsl(url.query)), body
            )
        except errors.DuplicateKeyError:
            raise Refusal(409, "DATABASE_DUPLICATE_WRITE") from None
        except errors.ServerSelectionTimeoutError:
            raise Refusal(504, "DATABASE_TIMEOUT") from None
        except errors.PyMongoError:
            raise Refusal(500, "DATABASE_REQUEST_FAILED") from None

    def _route(self, method, path, params, body):
        match method, path:
            case "POST", ["collections"]:
                self.create_collection(body["collectionName"])
                return {}
            case "POST", ["commands"]:
                return {"list": [self.database.command(command) for command in body["commands"]]}
            case _, ["collections", name, *_] if name not in self._collections:
                raise Refusal(404, "DATABASE_COLLECTION_NOT_EXIST")
            case "GET", ["collections", name, "documents"]:
                limit = min(int(params.get("limit", _DEFAULT_LIMIT)), _MAX_LIMIT)
                order = json_util.loads(params.get("order", "[]"))
                sort = [(by["field"], {"asc": 1, "desc": -1}[by["direction"]]) for by in order]
                query = json_util.loads(params.get("query", "{}"))
                return {"limit": limit, "list": list(self.database[name].find(query, sort=sort, limit=limit))}
            case "POST", ["collections", name, "documents"]:
                return {
                    "insertedIds": [self.database[name].insert_one(row).inserted_id for row in body["data"]]
                }
            case "PATCH", ["collections", name, "documents"] if not body["multi"]:
                result = self.database[name].update_one(body["query"], body["data"], upsert=body["upsert"])
                return {"updated": result.modified_count, "upsert_id": result.upserted_id or ""}
            case "POST", ["collections", name, "documents", "remove"] if body["multi"]:
                return {"deleted": self.database[name].delete_many(body["query"]).deleted_count}
        raise Refusal(400, "INVALID_PARAM")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        try:
            super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def log_message(self, *_):
        pass

    def _serve(self):
        gateway = self.server
        body = json_util.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        gateway.requests.append((self.command, self.path))
        fault = gateway.faults.popleft() if gateway.faults else None
        time.sleep(gateway.delay_s)
        if fault == "html":
            return self._send(200, "<html>请先登录网络</html>")
        if fault == "drop" or gateway.down:
            self.close_connection = True
            return None
        try:
            if isinstance(fault, tuple):
                raise Refusal(*fault)
            token = self.headers.get("Authorization", "").removeprefix("Bearer ")
            status, reply = 200, gateway.answer(self.command, self.path, token, body)
        except Refusal as refusal:
            status, reply = refusal.status, {"code": refusal.code, "message": "refused", "request_id": "r1"}
        if fault is None or isinstance(fault, tuple):
            return self._send(status, json_util.dumps(reply, json_options=json_util.CANONICAL_JSON_OPTIONS))
        if fault == "stall":
            gateway._closing.wait(20)
        elif callable(fault):
            fault()
        self.close_connection = True
        return None

    do_GET = do_POST = do_PATCH = _serve

    def _send(self, status, text):
        content = text.encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)
