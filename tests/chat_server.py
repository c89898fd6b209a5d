"""A chat API on loopback, which replies as it is told to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-made-up-0123456789"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append({"path": self.path, "headers": self.headers, "body": body})
        with suppress(OSError):  # the client may have given up
            self.send_response(server.status)
            self.send_header("Location", f"{server.url}/elsewhere")
            self.end_headers()
            while server.drips and not server.closed.wait(0.01):
                self.wfile.write(b" ")
            self.wfile.write(server.reply)

    def log_message(self, *_):
        pass


class ChatServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environment = {"AVM_LLM_URL": self.url, "AVM_LLM_MODEL": "scripted", "AVM_LLM_KEY": KEY}
        self.requests, self.status, self.reply, self.drips = [], 200, b"", False
        self.closed = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def will_call(self, *calls, content=None):
        """Each call is a command's name and its arguments."""
        functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in calls]
        message = {"content": content, "tool_calls": [{"function": function} for function in functions]}
        self.reply = json.dumps({"choices": [{"message": message}]}).encode()

    def server_close(self):
        self.closed.set()
        self.shutdown()
        super().server_close()
