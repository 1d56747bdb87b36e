package dev.waystation.router.core.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.wire.WireException;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.ClientTransport;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A socket that fails when the core writes a broken frame, or data from outside the session that it has described. What it
 * knows of that session carries over to the socket that resumes its link.
 */
final class CheckingClient implements ClientTransport {
    Connection connection;
    long room = Integer.MAX_VALUE;
    boolean reading = true;
    boolean hungUp;
    boolean closed;

    // What a client needs to acknowledge, to resume and to show the access key.
    long taken;
    int attempts;
    LinkMessage.@Nullable SeatHeld seat;
    LinkMessage.@Nullable Challenge challenge;

    /** Its link has gone on elsewhere, or it has resumed from a place of which it knows nothing. */
    boolean blind;

    private final FrameDecoder decoder = new FrameDecoder(this::onFrame);
    private final Set<Integer> members = new HashSet<>();
    private int session;
    private int features = Feature.ACCESS_KEY.mask();
    private boolean welcomed;

    CheckingClient() {
        decoder.dropHistory();
    }

    void succeed(CheckingClient old) {
        taken = old.taken;
        attempts = old.attempts;
        seat = old.seat;
        blind = old.blind;
        members.addAll(old.members);
        session = old.session;
        features = old.features;
        welcomed = true;
        old.blind = true;
    }

    @Override
    public boolean isWritable() {
        return room > 0;
    }

    @Override
    public long write(Output output) {
        assertFalse(closed, "written to after closing");
        long before = room;
        output.visit((slab, offset, length) -> {
            byte[] run = new byte[(int) Math.min(length, room)];
            slab.bytes().get(offset, run);
            room -= run.length;
            try {
                decoder.feed(run, 0, blind ? 0 : run.length);
            } catch (WireException e) {
                if (!blind) {
                    throw new AssertionError("the core wrote what a client cannot read", e);
                }
            }
            return room > 0;
        });
        return before - room;
    }

    private void onFrame(FrameType kind, FrameHeader header, byte[] payload) throws WireException {
        blind |= kind == FrameType.PULSE && !welcomed; // The fuzzer has hit on a token.
        if (blind) {
            return;
        }
        if (kind == FrameType.WELCOME) {
            features = header.flags();
            welcomed = true;
            taken = 0;
            return;
        }
        kind.requireGranted(features);
        if (kind == FrameType.PULSE) {
            return;
        }
        taken += header.frameSize();
        if (kind == FrameType.GAME_DATA) {
            assertEquals(session, header.session());
            assertTrue(members.contains(header.sender()), "data from a stranger");
            return;
        }
        RouterMessage message = RouterMessage.read(kind, header, new PayloadReader(payload));
        if (message instanceof LinkMessage.SeatHeld held) {
            seat = held;
        } else if (message instanceof LinkMessage.Challenge asked) {
            assertFalse(welcomed, "challenged after WELCOME");
            challenge = asked;
        } else if (message instanceof LobbyMessage.PresenceChanged changed) {
            assertTrue(members.contains(changed.member()), "a stranger comes or goes");
        } else if (message instanceof RouterMessage.MemberList list) {
            assertTrue(members.isEmpty(), "in two sessions at once");
            session = list.session();
            list.members().forEach(member -> members.add(member.id()));
        } else if (message instanceof RouterMessage.MemberJoined joined) {
            assertTrue(members.add(joined.member().id()), "a member joined twice");
        } else if (message instanceof RouterMessage.MemberLeft left) {
            assertTrue(members.remove(left.member().id()), "a stranger left");
        } else if (message instanceof LobbyMessage.Seated seated) {
            assertTrue(members.isEmpty(), "in two sessions at once");
            session = seated.session().info().id();
            seated.members().forEach(member -> members.add(member.info().id()));
        } else if (message instanceof LobbyMessage.Arrived arrived) {
            assertTrue(members.add(arrived.member().info().id()), "a member joined twice");
        } else if (message instanceof LobbyMessage.Departed departed) {
            assertTrue(members.remove(departed.member()), "a stranger left");
            assertTrue(departed.heir() == 0 || members.contains(departed.heir()), "a stranger inherits");
        } else if (message instanceof StateMessage.Changes changes) {
            assertTrue(members.isEmpty() || members.contains(changes.by()), "a stranger writes");
        } else if (message instanceof LobbyMessage.OwnerChanged changed) {
            assertTrue(members.contains(changed.owner()), "a stranger owns the session");
        } else if (message instanceof LobbyMessage.MemberProperties changed) {
            assertTrue(members.contains(changed.member()), "a stranger has properties");
        } else if (kind == FrameType.LEFT_SESSION
                || kind == FrameType.SESSION_CLOSED
                || isUnregistered(kind, payload)) {
            members.clear();
        }
    }

    private static boolean isUnregistered(FrameType kind, byte[] payload) {
        return kind == FrameType.OK && new String(payload, UTF_8).endsWith("session unregistered");
    }

    @Override
    public void setReading(boolean reading) {
        this.reading = reading;
    }

    @Override
    public void shutdownOutput() {}

    @Override
    public void close() {
        closed = true;
    }
}
