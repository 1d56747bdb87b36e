package dev.waystation.router.core.internal.handshake;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.ClientMessage.Hello;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.session.RequestRefusedException;

/** The requests of a connection that has no player yet: it greets, shows the access key, or comes back for a seat. */
public final class Handshake {
    private final Connections connections;
    private final AccessKeyAuthenticator gate;
    private final HelloHandler reception;
    private final ResumeHandler resumption;

    public Handshake(Connections connections, AccessKeyAuthenticator gate, HelloHandler reception, ResumeHandler resumption) {
        this.connections = connections;
        this.gate = gate;
        this.reception = reception;
        this.resumption = resumption;
    }

    public void handle(Connection connection, FrameType kind, FrameHeader header, PayloadReader payload)
            throws RequestRefusedException, PayloadException, FramingException {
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
            throws RequestRefusedException, PayloadException, FramingException {
        AccessKeyAuthenticator.Knock knock = connection.knock;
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
            throw new RequestRefusedException(ErrorCode.NOT_REGISTERED, "say HELLO first");
        }
    }

    private static void requireOurVersion(Hello hello) throws RequestRefusedException {
        if (hello.version() != FrameHeader.VERSION) {
            throw new RequestRefusedException(
                    ErrorCode.INVALID_MESSAGE,
                    "this router speaks protocol version %d, not %s"
                            .formatted(FrameHeader.VERSION, Integer.toUnsignedString(hello.version())));
        }
    }
}
