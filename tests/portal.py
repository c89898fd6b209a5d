"""A property portal on loopback."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def listing_page(
    price, area=80, neighborhood="Asa Norte", city="Brasília", state="DF", bedrooms=2, title=None, words=""
):
    address = {"streetAddress": f"Rua Um, 10 - {neighborhood} - {city}/{state}"}
    home = {
        "@type": "Apartment",
        "floorSize": {"value": area},
        "numberOfBedrooms": bedrooms,
        "address": address,
    }
    data = {"@type": "Offer", "price": price, "itemOffered": home, "image": "/photo.jpg"}
    return f"""<!doctype html><title>Imobiliária Exemplo</title>
    <script type="application/ld+json">{json.dumps(data)}</script>
    <h1>{title or "Apartamento à venda"}</h1><p>{words}</p><p>Fale com a corretora: (61) 99999-0000</p>"""


class Portal(ThreadingHTTPServer):
    """`pages` maps a path to its body, to (status, headers, body), or to a function of the request."""

    daemon_threads = True
    request_queue_size = 200

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.pages, self.requests = {}, []
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def serve(self, path, page):
        self.pages[path] = page
        return f"http://{self.host}{path}"

    def hanging(self, page):
        return lambda request: self.released.wait(60) and page

    @property
    def paths(self):
        return [path for path, *_ in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers, time.monotonic()))
        page = self.server.pages.get(self.path, (404, {}, ""))
        with suppress(OSError):
            if page := page(self) if callable(page) else page:
                status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else body.encode())

    do_CONNECT = do_GET  # as a proxy, it is asked for "host:port"

    def log_message(self, *_):
        pass
