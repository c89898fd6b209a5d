"""An OAuth issuer on loopback: metadata, keys, registration, and the code flow with PKCE for one user."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

USER = "user-1"


class LoopbackIssuer(ThreadingHTTPServer):
    def __init__(self, path="", metadata_at="/.well-known/oauth-authorization-server"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.name, self.metadata_at = self.address + path, metadata_at
        self.metadata = {
            "issuer": self.name,
            "jwks_uri": f"{self.address}/keys",
            "authorization_endpoint": f"{self.address}/authorize",
            "token_endpoint": f"{self.address}/token",
            "registration_endpoint": f"{self.address}/register",
            "response_types_supported": ["code"],
            "code_challenge_methods_supported": ["S256"],
        }
        self.is_down, self.requests, self.grants = False, [], {}
        self.rotate()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def rotate(self, key=None, algorithm="ES256"):
        """Signs with a new key, and withdraws the old one."""
        self.key, self.algorithm = key or ec.generate_private_key(ec.SECP256R1()), algorithm
        self.key_id = secrets.token_hex(4)
        public = jwt.get_algorithm_by_name(algorithm).to_jwk(self.key.public_key(), as_dict=True)
        self.keys = [public | {"kid": self.key_id, "use": "sig"}]

    def token(self, aud, **claims):
        claims = {"iss": self.name, "aud": aud, "sub": USER, "exp": int(time.time()) + 600} | claims
        given = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(given, self.key, self.algorithm, {"kid": self.key_id, "typ": "at+jwt"})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer, url = self.server, urlsplit(self.path)
        issuer.requests.append(url.path)
        pages = {issuer.metadata_at: issuer.metadata, "/keys": {"keys": issuer.keys}}
        if issuer.is_down:
            self.answer(503, {})
        elif url.path == "/authorize":
            asked, code = dict(parse_qsl(url.query)), secrets.token_hex(8)
            issuer.grants[code] = asked
            back = urlencode({"code": code, "state": asked["state"]})
            self.answer(302, {}, Location=f"{asked['redirect_uri']}?{back}")
        else:
            self.answer(200 if url.path in pages else 404, pages.get(url.path, {}))

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.path == "/register":
            return self.answer(201, json.loads(body) | {"client_id": "client-1"})
        form = dict(parse_qsl(body))
        asked = self.server.grants.pop(form["code"])
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        if proof.decode().rstrip("=") != asked["code_challenge"]:
            return self.answer(400, {"error": "invalid_grant"})
        token = self.server.token(asked["resource"], scope=asked.get("scope"), client_id=asked["client_id"])
        return self.answer(200, {"access_token": token, "token_type": "Bearer"})

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
