package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Arrays;

/** The two datagrams of LAN discovery. */
public final class Discovery {
    /** More than the largest valid datagram, so that one which was cut to this size is still seen to be too long. */
    public static final int BUFFER_BYTES = 256;

    private static final int MAGIC = 0x4452324F;
    private static final int VERSION = 1;
    private static final int PROBE = 1;
    private static final int REPLY = 2;

    private Discovery() {}

    public static byte[] probe() {
        return start(PROBE).toBytes();
    }

    public static boolean isProbe(byte[] datagram) {
        return Arrays.equals(datagram, probe());
    }

    private static PayloadWriter start(int type) {
        return new PayloadWriter().u32(MAGIC).u16(VERSION).u16(type);
    }

    /** A router's answer. Its address is the source of the datagram. */
    public record Reply(int port, WireString routerId, WireString routerName) {
        public Reply {
            if (port < 1 || port > 0xFFFF) {
                throw new IllegalArgumentException("port " + port + " is not in 1..65535");
            }
            routerId.requireAtMost("router id", MAX_NAME_BYTES);
            routerName.requireAtMost("router name", MAX_NAME_BYTES);
        }

        public static Reply read(PayloadReader in) throws PayloadException {
            if (in.u32() != MAGIC || in.u16() != VERSION || in.u16() != REPLY) {
                throw new PayloadException("the datagram is not a discovery reply");
            }
            int port = in.u16();
            int version = in.u16();
            if (port == 0 || version != FrameHeader.VERSION) {
                throw new PayloadException("the reply names port " + port + " and protocol version " + version);
            }
            return in.finish(new Reply(port, in.string(MAX_NAME_BYTES), in.string(MAX_NAME_BYTES)));
        }

        public byte[] toBytes() {
            PayloadWriter out = start(REPLY).u16(port).u16(FrameHeader.VERSION);
            return out.string(routerId).string(routerName).toBytes();
        }
    }
}
