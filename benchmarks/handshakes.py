#!/usr/bin/env python3
"""Measures a server's processor time for each full TLS 1.3 handshake, on Linux and on loopback.

Usage: handshakes.py COMMAND...    COMMAND stays in the foreground and listens on 127.0.0.1:{port}.

The first round is what players meet when they come back to a router that has just been restarted.
"""
import os
import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROUNDS, HANDSHAKES, AT_ONCE, START_LIMIT_S = 2, 3000, 32, 60


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.set_ecdh_curve("X25519")  # What Java and browsers offer first. The key exchange is most of the cost.

    def shake_hands(_: int) -> None:
        with context.wrap_socket(socket.create_connection(address, timeout=30)) as secured:
            secured.unwrap()  # Waits for the server, so that its side of the handshake is done.

    command = [word.replace("{port}", str(address[1])) for word in sys.argv[1:]]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + START_LIMIT_S
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(address) == 0:
                        break
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit("the server did not start")
                time.sleep(0.1)
            for number in range(1, ROUNDS + 1):
                cpu, start = cpu_seconds(server.pid), time.monotonic()
                with ThreadPoolExecutor(AT_ONCE) as pool:
                    list(pool.map(shake_hands, range(HANDSHAKES)))
                each_ms = (cpu_seconds(server.pid) - cpu) / HANDSHAKES * 1000
                print(f"round {number}: {HANDSHAKES} in {time.monotonic() - start:.1f} s, {each_ms:.2f} ms of CPU each")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
