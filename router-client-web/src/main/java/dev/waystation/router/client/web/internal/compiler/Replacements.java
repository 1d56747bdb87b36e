package dev.waystation.router.client.web.internal.compiler;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.Sha256;
import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.wire.Unicode;
import dev.waystation.router.client.internal.link.EmbeddedRouter;
import dev.waystation.router.client.internal.net.ThisRuntime;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.session.Credentials;
import dev.waystation.router.client.internal.text.Utf8;
import dev.waystation.router.client.web.internal.platform.BrowserPlatform;
import dev.waystation.router.client.web.internal.platform.BrowserText;
import dev.waystation.router.client.web.internal.platform.PlainSha256;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Set;

/** Every method of the client that is another in a browser. All the rest is the code that runs on a JVM. */
final class Replacements {
    /** Methods that only throw in a browser. */
    record Unsupported(Class<?> type, Set<String> methods, String reason) {}

    /**
     * A game can reach only the first of these, since a browser opens no UDP path and makes no key. The others are listed because
     * the compiler cannot know that, and would stop at the cryptography that they call.
     */
    static final List<Unsupported> UNSUPPORTED = List.of(
            new Unsupported(
                    EmbeddedRouter.class,
                    Set.of("open"),
                    "a browser cannot run a router; host on one by its ws:// or wss:// address"),
            new Unsupported(PacketCipher.class, Set.of("forClient", "seal", "open"), "a browser has no UDP"),
            new Unsupported(Credentials.class, Set.of("sign"), "a browser has no keys"),
            new Unsupported(CodeClaim.class, Set.of("sign"), "a browser has no keys"));

    private Replacements() {}

    @Replaces(ThisRuntime.class)
    static Platform platform() {
        return new BrowserPlatform();
    }

    /** Browsers do not tell. This gives the queues their largest defaults. */
    @Replaces(ThisRuntime.class)
    static long heapBytes() {
        return 256 << 20;
    }

    @Replaces(Unicode.class)
    static byte[] toUtf8(String text) {
        return BrowserText.encode(text);
    }

    @Replaces(Unicode.class)
    static String fromUtf8(byte[] bytes) {
        return BrowserText.decode(bytes, 0, bytes.length, false);
    }

    @Replaces(Unicode.class)
    static String toNfc(String text) {
        return BrowserText.normalize(text, "NFC");
    }

    @Replaces(Unicode.class)
    static String toNfkc(String text) {
        return BrowserText.normalize(text, "NFKC");
    }

    @Replaces(Utf8.class)
    static String decode(byte[] bytes, int from, int count) throws CharacterCodingException {
        try {
            return BrowserText.decode(bytes, from, count, true);
        } catch (RuntimeException malformed) {
            throw new CharacterCodingException();
        }
    }

    @Replaces(Sha256.class)
    static byte[] of(byte[]... parts) {
        return PlainSha256.of(parts);
    }

    @Replaces(Sha256.class)
    static byte[] hmac(byte[] key, byte[] text) {
        return PlainSha256.hmac(key, text);
    }

    @Replaces(Sha256.class)
    static boolean isEqual(byte[] one, byte[] other) {
        int difference = one.length ^ other.length;
        for (int i = 0; i < Math.min(one.length, other.length); i++) {
            difference |= one[i] ^ other[i];
        }
        return difference == 0;
    }

    /** As wherever lz4-java cannot load, messages are sent plain. Decompressing is our own code, and works. */
    @Replaces(Lz4Block.class)
    static int compress(byte[] payload, int from, int size, byte[] to, int at) {
        return Lz4Block.maxSize(size);
    }
}
