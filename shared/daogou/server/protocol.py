"""The HTTP protocol that every server of ours speaks."""

import asyncio
import socket

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class UndelayedHttp(HttpToolsProtocol):
    """asyncio leaves Nagle's algorithm on for a socket made with no protocol number, as the one that uvicorn
    shares between workers is. A reply's body then waits 40 ms for its headers to be acknowledged."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().connection_made(transport)
