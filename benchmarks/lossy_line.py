"""lossy_line.py DELAY_MS LOSS_PERCENT: joins two new TUN devices, near and far, by a line that delays and loses packets.

It does what netem would, on kernels that lack it.
"""

import collections
import fcntl
import os
import random
import select
import struct
import sys
import time

TUNSETIFF = 0x400454CA
IFF_TUN_WITHOUT_HEADER = 0x1001


def open_tun(name: str) -> int:
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TUN_WITHOUT_HEADER))
    return device


def main() -> None:
    delay, loss = float(sys.argv[1]) / 1000, float(sys.argv[2]) / 100
    near, far = open_tun("near"), open_tun("far")
    dice = random.Random(1)
    flying: collections.deque[tuple[float, int, bytes]] = collections.deque()
    while True:
        wait = max(0.0, flying[0][0] - time.monotonic()) if flying else None
        for device in select.select([near, far], [], [], wait)[0]:
            packet = os.read(device, 2048)
            # IPv6 is left out: a device sends its solicitations while the other end is still down.
            if packet[0] >> 4 == 4 and dice.random() >= loss:
                flying.append((time.monotonic() + delay, far if device == near else near, packet))
        while flying and flying[0][0] <= time.monotonic():
            _, device, packet = flying.popleft()
            os.write(device, packet)


main()
