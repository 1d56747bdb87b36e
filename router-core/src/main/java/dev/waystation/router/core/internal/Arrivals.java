package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.ClientMessage.Hello;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.PayloadException;

/** The requests of a connection that has no player yet: it greets, shows the access key, or comes back for a seat. */
final class Arrivals {
    private final Connections connections;
    private final Gate gate;
    private final Reception reception;
    private final Resumption resumption;

    Arrivals(Connections connections, Gate gate, Reception reception, Resumption resumption) {
        this.connections = connections;
        this.gate = gate;
        this.reception = reception;
        this.resumption = resumption;
    }

    void handle(Connection connection, FrameType kind, FrameHeader header, PayloadReader payload)
            throws Refusal, PayloadException, FramingException {
        if (kind == FrameType.RESUME) {
            // Whatever else had come or gone on this socket would throw both counts off.
            if (connection.backlog.end() != 0 || connection.input.size() != connection.routed) {
                throw new FramingException("RESUME must be a connection's only frame until it is answered");
            }
            resumption.resume(connection, LinkMessage.Resume.read(payload));
        } else if (kind == FrameType.REJOIN) {
            resumption.rejoin(connection, header.request(), LinkMessage.Rejoin.read(payload));
        } else if (!connections.closeIfDenied(connection)) {
            handleNewcomer(connection, kind, header, payload);
        }
    }

    private void handleNewcomer(Connection connection, FrameType kind, FrameHeader header, PayloadReader payload)
            throws Refusal, PayloadException, FramingException {
        Gate.Knock knock = connection.knock;
        if (kind == FrameType.HELLO) {
            Hello hello = Hello.read(header, payload);
            requireOurVersion(hello);
            if (gate.admits(connection, header.request(), hello)) {
                reception.greet(connection, header.request(), hello);
            }
        } else if (kind == FrameType.ACCESS && knock != null) {
            gate.check(connection, knock, LinkMessage.Proof.read(payload));
            reception.greet(connection, knock.request(), knock.hello());
        } else {
            kind.requireGranted(0);
            throw new Refusal(ErrorCode.NOT_REGISTERED, "say HELLO first");
        }
    }

    private static void requireOurVersion(Hello hello) throws Refusal {
        if (hello.version() != FrameHeader.VERSION) {
            throw new Refusal(
                    ErrorCode.INVALID_MESSAGE,
                    "this router speaks protocol version %d, not %s"
                            .formatted(FrameHeader.VERSION, Integer.toUnsignedString(hello.version())));
        }
    }
}
