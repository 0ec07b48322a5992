"""The usual server of `websockets`, on uvloop, sending each frame back."""

import sys

import uvloop
from websockets.asyncio.server import serve


async def echo(socket):
    async for frame in socket:
        await socket.send(frame)


async def main():
    async with serve(echo, "127.0.0.1", int(sys.argv[1]), compression=None) as server:
        await server.serve_forever()


uvloop.run(main())
