package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;

/** What a router sends to a client that was granted {@link Feature#FLEET}. */
public sealed interface FleetMessage extends RouterMessage {
    static FleetMessage read(FrameType kind, PayloadReader in) throws PayloadException {
        return in.finish(
                switch (kind) {
                    case REDIRECT -> Redirect.read(in);
                    case FLEET_PAGE -> Page.read(in);
                    case HOME -> Home.read(in);
                    default -> throw new PayloadException(kind + " is no message of a fleet");
                });
    }

    /** The ways to one router, each as players type it. */
    record Addresses(List<WireString> all) {
        public static final int MAX_COUNT = 8;
        public static final int MAX_BYTES = 255;

        public Addresses {
            all = List.copyOf(all);
            if (all.isEmpty() || all.size() > MAX_COUNT) {
                throw new IllegalArgumentException("a router has 1 to " + MAX_COUNT + " addresses, not " + all.size());
            }
        }

        public int wireSize() {
            return Integer.BYTES
                    + all.stream()
                            .mapToInt(address -> Integer.BYTES + address.size())
                            .sum();
        }

        public static Addresses read(PayloadReader in) throws PayloadException {
            List<WireString> all = in.list(MAX_COUNT, field -> field.string(MAX_BYTES));
            if (all.isEmpty()) {
                throw new PayloadException("a router without an address");
            }
            return new Addresses(all);
        }

        public PayloadWriter writeTo(PayloadWriter out) {
            out.u32(all.size());
            all.forEach(out::string);
            return out;
        }
    }

    /** Follows WELCOME, since the address that was dialled may lead to another router the next time. */
    record Home(Addresses router) implements FleetMessage {
        static Home read(PayloadReader in) throws PayloadException {
            return new Home(Addresses.read(in));
        }

        @Override
        public FrameHeader toFrame(int you) {
            return router.writeTo(new PayloadWriter()).toFrame(FrameType.HOME).target(you);
        }
    }

    /**
     * Answers a request for a seat: ask again at that router.
     *
     * @param last whether to offer that router no {@link Feature#FLEET}, so that it serves the request itself
     * @param optional whether this router can serve the request after all, should that one fail
     */
    record Redirect(Addresses router, boolean last, boolean optional) implements FleetMessage {
        static Redirect read(PayloadReader in) throws PayloadException {
            return new Redirect(Addresses.read(in), in.bool(), in.bool());
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = router.writeTo(new PayloadWriter()).bool(last).bool(optional);
            return out.toFrame(FrameType.REDIRECT).target(you);
        }
    }

    /** A session, and the router on which it lives. */
    record Located(Listing session, Addresses router) {
        public int wireSize() {
            return session.wireSize() + router.wireSize();
        }
    }

    /** Answers FIND for the whole fleet, within the bounds of {@link LobbyMessage.Page}. */
    record Page(List<Located> sessions, SecretBytes next) implements FleetMessage {
        public Page {
            sessions = List.copyOf(sessions);
        }

        static Page read(PayloadReader in) throws PayloadException {
            return new Page(
                    in.list(
                            Protocol.MAX_PAGE_SESSIONS,
                            field -> new Located(Listing.read(field), Addresses.read(field))),
                    SecretBytes.of(in.sizedBytes(LobbyRequest.Find.MAX_CURSOR_BYTES)));
        }

        @Override
        public FrameHeader toFrame(int you) {
            PayloadWriter out = new PayloadWriter().u32(sessions.size());
            sessions.forEach(located -> located.router.writeTo(located.session.writeTo(out)));
            return out.sizedBytes(next.bytes()).toFrame(FrameType.FLEET_PAGE).target(you);
        }
    }
}
