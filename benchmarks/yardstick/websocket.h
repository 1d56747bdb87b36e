/* As much of RFC 6455 as the generator and the floor need: binary messages as a stream of bytes. */
#include <openssl/ssl.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>

enum { WS_MAX_HEADER = 14 };

typedef struct { uint8_t header[WS_MAX_HEADER], have; uint32_t mask; uint64_t left; } WsReader;

/* The two may overlap if `to` is not ahead. Returns the mask, turned to where the next byte needs it. */
static uint32_t ws_move(char *to, const char *from, size_t size, uint32_t mask) {
    if (!mask) {
        memmove(to, from, size);
        return 0;
    }
    size_t i = 0;
    for (uint64_t word; i + 8 <= size; i += 8) {
        memcpy(&word, from + i, 8);
        word ^= (uint64_t)mask << 32 | mask;
        memcpy(to + i, &word, 8);
    }
    for (; i < size; i++, mask = mask >> 8 | mask << 24) to[i] = from[i] ^ (char)mask;
    return mask;
}

/* Writes one message and returns its length. A server gives no mask. */
static size_t ws_frame(char *to, const char *from, size_t size, uint32_t mask) {
    int length_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8, at = 2;
    to[0] = (char)0x82;
    to[1] = (char)((mask ? 0x80 : 0) | (length_bytes == 8 ? 127 : length_bytes ? 126 : size));
    while (length_bytes--) to[at++] = (char)(size >> 8 * length_bytes);
    if (mask) memcpy(to + at, &mask, 4), at += 4;
    ws_move(to + at, from, size, mask);
    return at + size;
}

/* Leaves only the payload at `data`, and returns its size, or -1 at a frame that is not binary. */
static ssize_t ws_unframe(WsReader *r, char *data, size_t size) {
    size_t kept = 0;
    for (size_t at = 0; at < size;) {
        if (r->left) {
            size_t n = size - at < r->left ? size - at : r->left;
            r->mask = ws_move(data + kept, data + at, n, r->mask);
            kept += n, at += n, r->left -= n;
            continue;
        }
        r->header[r->have++] = data[at++];
        int length = r->header[1] & 0x7f, length_bytes = length == 127 ? 8 : length == 126 ? 2 : 0;
        int mask_bytes = r->header[1] & 0x80 ? 4 : 0;
        if (r->have < 2 + length_bytes + mask_bytes) continue;
        if (r->header[0] & 0x7d) return -1;
        r->left = length_bytes ? 0 : length;
        for (int i = 0; i < length_bytes; i++) r->left = r->left << 8 | r->header[2 + i];
        r->mask = r->have = 0;
        memcpy(&r->mask, r->header + 2 + length_bytes, mask_bytes);
    }
    return kept;
}

/* The opening handshake goes over a blocking socket, and through `ssl` unless that is null. */
static bool http_send(int fd, SSL *ssl, const char *head) {
    int size = strlen(head);
    return size == (ssl ? SSL_write(ssl, head, size) : send(fd, head, size, MSG_NOSIGNAL));
}

/* Reads a request or a response up to its empty line, and returns whether it starts like that. */
static bool http_expect(int fd, SSL *ssl, const char *start) {
    char head[1024];
    for (size_t n = 0; n < sizeof head;) {
        if ((ssl ? SSL_read(ssl, head + n, 1) : recv(fd, head + n, 1, 0)) != 1) return false;
        if (++n >= 4 && !memcmp(head + n - 4, "\r\n\r\n", 4)) return !strncmp(head, start, strlen(start));
    }
    return false;
}
