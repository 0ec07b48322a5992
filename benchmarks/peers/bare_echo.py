"""The ceiling for our stack: uvloop and the sans-I/O protocol of `websockets`, sending each frame back."""

import asyncio
import sys

import uvloop
from websockets.frames import Opcode
from websockets.http11 import Request
from websockets.server import ServerProtocol


class Echo(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self.protocol = transport, ServerProtocol()

    def data_received(self, data):
        self.protocol.receive_data(data)
        for event in self.protocol.events_received():
            if isinstance(event, Request):
                self.protocol.send_response(self.protocol.accept(event))
            elif event.opcode is Opcode.TEXT:
                self.protocol.send_text(event.data)
        self.transport.write(b"".join(self.protocol.data_to_send()))


async def main():
    server = await asyncio.get_running_loop().create_server(Echo, "127.0.0.1", int(sys.argv[1]))
    await server.serve_forever()


uvloop.run(main())
