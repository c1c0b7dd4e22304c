"""One client's network: a relay on loopback that can be held up, cut or left dead."""

import asyncio
from contextlib import suppress


class Line:
    """Each new connection goes to a random server, as from a balancer with no health checks."""

    def __init__(self, ports, rng):
        self.ports, self.rng = ports, rng
        # Connections of an earlier generation carry nothing any more.
        self.generation = 0
        self.outward, self.inward = asyncio.Event(), asyncio.Event()
        self._ends = set()
        self.release()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def hold(self, *, outward):
        """Hold up all that the server sends and, if `outward`, all that the client does."""
        self.inward.clear()
        if outward:
            self.outward.clear()

    def release(self):
        self.outward.set()
        self.inward.set()

    def deaden(self):
        """Lose everything from now on and tell neither end, as when a phone changes network."""
        self.generation += 1

    def cut(self):
        self.deaden()
        for end in self._ends:
            end.transport.abort()
        self.release()

    async def _relay(self, from_client, to_client):
        generation, ends = self.generation, {to_client}

        async def pump(source, sink, gate):
            with suppress(OSError):
                while data := await source.read(65536):
                    await gate.wait()
                    if generation == self.generation:
                        sink.write(data)
            await gate.wait()
            if generation == self.generation:
                sink.close()

        try:
            port = self.rng.choice(self.ports)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
            ends.add(to_server)
            self._ends |= ends
            await asyncio.gather(
                pump(from_client, to_server, self.outward),
                pump(from_server, to_client, self.inward),
            )
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            self._ends -= ends
            for end in ends:
                end.transport.abort()
