#!/usr/bin/env python3
"""Restarts a router under 3,000 seated TLS players, who all come back at once. Prints JSON. For Linux.

Usage: handshakes.py COMMAND...    COMMAND is `bin/waystation serve`, and this adds its options.

Each player makes a full TLS 1.3 handshake and resumes its seat, as docs/wire/link.md describes.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import random
import resource
import socket
import ssl
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOMS, MEMBERS, GRACE_S, TRY_S, START_LIMIT_S = 375, 8, 30, 5, 60
HEADER = struct.Struct("<IHIHHIIIIII")
MAGIC, FEATURES = 0x5452324F, 0xF8000000
HELLO, WELCOME, ERROR, PULSE, TICKET, RESUME, CREATE, ENTER, SEATED = 1, 2, 17, 0x100, 0x101, 0x102, 0x110, 0x111, 0x113

Address = tuple[str, int]

TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE
TLS.minimum_version = ssl.TLSVersion.TLSv1_3
TLS.set_ecdh_curve("X25519")  # What Java offers first. On the JDK, the key exchange is much of the cost.


def text(value: bytes) -> bytes:
    return struct.pack("<I", len(value)) + value


class Player:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def __init__(self, address: Address) -> None:
        self.address, self.taken, self.token = address, 0, b""

    async def enter(self, session: int) -> int:
        """Enters the session, or creates one if that is 0, and returns its id."""
        await self.dial()
        await self.ask(HELLO, text(b"storm") + struct.pack("<I", 2), WELCOME, flags=FEATURES)
        if session:
            seated = await self.ask(ENTER, b"\0" + text(b"test") + bytes(8), SEATED, session=session)
        else:
            config = text(b"room") + text(b"test") + struct.pack("<HHI", MEMBERS, 0, GRACE_S * 1000)
            seated = await self.ask(CREATE, config + bytes(13), SEATED)
        return int.from_bytes(seated[:4], "little")

    async def dial(self) -> None:
        self.reader, self.writer = await asyncio.open_connection(*self.address, ssl=TLS)

    async def ask(self, kind: int, payload: bytes, answer: int, flags: int = 0, session: int = 0) -> bytes:
        fields = (HEADER.size - 4 + len(payload), 0, MAGIC, 2, kind, flags, session, 0, 0, 0, len(payload))
        self.writer.write(HEADER.pack(*fields) + payload)
        while True:
            length, _, _, _, kind, *_ = HEADER.unpack(await self.reader.readexactly(HEADER.size))
            payload = await self.reader.readexactly(length + 4 - HEADER.size)
            self.taken += 0 if kind in (WELCOME, PULSE, ERROR) else length + 4
            if kind == answer:
                return payload
            if kind == TICKET:
                self.token = payload[4:20]
            if kind == ERROR:
                raise ConnectionError(payload[8:].decode(errors="replace"))

    async def resume(self, deadline: float) -> float | None:
        """Tries again and again, as a client should. Returns when it was back, unless the grace ran out first."""

        async def attempt(number: int) -> None:
            await self.dial()
            await self.ask(RESUME, self.token + struct.pack("<QI", self.taken, number), PULSE)

        number = 0
        while time.monotonic() < deadline:
            number += 1
            try:
                await asyncio.wait_for(attempt(number), TRY_S)
                return time.monotonic()
            except (OSError, EOFError, asyncio.TimeoutError):
                self.writer.transport.abort()
                await asyncio.sleep(random.uniform(0.05, 1))
        return None


async def seat(players: list[Player]) -> None:
    """A few rooms at a time, since only the return is to be a storm."""
    turns = asyncio.Semaphore(16)

    async def seat_room(host: Player, *guests: Player) -> None:
        async with turns:
            session = await host.enter(0)
            for guest in guests:
                await guest.enter(session)

    await asyncio.gather(*(seat_room(*players[at : at + MEMBERS]) for at in range(0, len(players), MEMBERS)))


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def router(command: list[str], address: Address) -> Iterator[int]:
    """Yields its process id once it listens. On leaving, it saves its sessions and stops."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + START_LIMIT_S
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(address) == 0:
                        break
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit("the router did not start")
                time.sleep(0.02)
            yield process.pid
        finally:
            process.terminate()


async def storm(command: list[str], address: Address) -> dict[str, float]:
    players = [Player(address) for _ in range(ROOMS * MEMBERS)]
    with router(command, address):
        await seat(players)
    for player in players:
        player.writer.transport.abort()
    await asyncio.sleep(0.1)  # The sockets close in the event loop's next turns.

    launched = time.monotonic()
    with router(command, address) as pid:
        cpu, start = cpu_seconds(pid), time.monotonic()
        returns = await asyncio.gather(*(player.resume(start + GRACE_S) for player in players))
        cpu = cpu_seconds(pid) - cpu
    back = [when for when in returns if when]
    return {
        "players": len(players),
        "back": len(back),
        "start_s": start - launched,
        "last_back_s": max(back, default=start) - start,
        "cpu_ms_each": cpu / len(players) * 1000,
    }


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    with tempfile.TemporaryDirectory(prefix="handshakes-") as folder:
        command = [*sys.argv[1:], "--host", address[0], "--port", str(address[1]), "--state", f"{folder}/state"]
        # These players send no heartbeats.
        command += ["--tls-self-signed", f"{folder}/router.pem", "--heartbeat-timeout", "1h"]
        print(json.dumps(asyncio.run(storm(command, address))))


if __name__ == "__main__":
    main()
