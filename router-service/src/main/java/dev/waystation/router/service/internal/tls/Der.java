package dev.waystation.router.service.internal.tls;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** Writes the little ASN.1 that keys and certificates need. The JDK's own encoder is not public. */
final class Der {
    static final int INTEGER = 0x02;
    static final int BIT_STRING = 0x03;
    static final int OCTET_STRING = 0x04;
    static final int UTF8_STRING = 0x0C;
    static final int UTC_TIME = 0x17;
    static final int GENERALIZED_TIME = 0x18;
    static final int SET = 0x31;

    private static final int OBJECT_ID = 0x06;
    private static final int SEQUENCE = 0x30;
    private static final int LONG_LENGTH = 0x80;

    private Der() {}

    static byte[] sequence(byte[]... parts) {
        return value(SEQUENCE, parts);
    }

    static byte[] objectId(String hex) {
        return value(OBJECT_ID, HexFormat.of().parseHex(hex));
    }

    static byte[] value(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            content.writeBytes(part);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        int length = content.size();
        int lengthBytes = Integer.BYTES - Integer.numberOfLeadingZeros(length) / Byte.SIZE;
        if (length >= LONG_LENGTH) {
            out.write(LONG_LENGTH | lengthBytes);
        }
        for (int i = Math.max(1, lengthBytes) - 1; i >= 0; i--) {
            out.write(length >>> (i * Byte.SIZE));
        }
        out.writeBytes(content.toByteArray());
        return out.toByteArray();
    }
}
