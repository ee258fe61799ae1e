"""A proxy for one browser, which keeps every byte that the server sends to it."""

import contextlib
import http.client
import io
import socket
import socketserver
import threading


class Relay(socketserver.ThreadingTCPServer):
    """Passes each connection on to one port of loopback, whatever its requests name."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Passage)
        self.target, self.received = ("127.0.0.1", port), []
        self.proxy = {"server": f"http://127.0.0.1:{self.server_address[1]}"}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def bodies(self):
        """The body of each response. A byte that is in no response fails the test."""
        for received in self.received:
            stream = io.BytesIO(bytes(received))
            while status := stream.readline():
                assert status.startswith(b"HTTP/1.1 ")
                length = int(http.client.parse_headers(stream)["Content-Length"])
                body = stream.read(length)
                assert len(body) == length
                yield body


class Passage(socketserver.BaseRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError), socket.create_connection(self.server.target) as server:
            received = bytearray()
            self.server.received.append(received)
            threading.Thread(target=self.send_requests, args=[server], daemon=True).start()
            while piece := server.recv(1 << 16):
                received += piece
                # A browser that has hung up was still sent the rest.
                with contextlib.suppress(OSError):
                    self.request.sendall(piece)
            self.request.shutdown(socket.SHUT_RDWR)

    def send_requests(self, server):
        with contextlib.suppress(OSError):
            while piece := self.request.recv(1 << 16):
                server.sendall(piece)
        with contextlib.suppress(OSError):
            server.shutdown(socket.SHUT_WR)
