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
    private final AccessKeyAuthenticator authenticator;
    private final HelloHandler hellos;
    private final ResumeHandler resumes;

    public Handshake(
            Connections connections, AccessKeyAuthenticator authenticator, HelloHandler hellos, ResumeHandler resumes) {
        this.connections = connections;
        this.authenticator = authenticator;
        this.hellos = hellos;
        this.resumes = resumes;
    }

    public void handle(Connection connection, FrameType kind, FrameHeader header, PayloadReader payload)
            throws RequestRefusedException, PayloadException, FramingException {
        if (kind == FrameType.RESUME) {
            // Whatever else had come or gone on this socket would throw both counts off.
            if (connection.link().backlog.end() != 0 || connection.input.size() != connection.routed()) {
                throw new FramingException("RESUME must be a connection's only frame until it is answered");
            }
            resumes.resume(connection, LinkMessage.Resume.read(payload));
        } else if (kind == FrameType.REJOIN) {
            resumes.rejoin(connection, header.request(), LinkMessage.Rejoin.read(payload));
        } else if (!connections.closeIfDenied(connection)) {
            handleNewcomer(connection, kind, header, payload);
        }
    }

    private void handleNewcomer(Connection connection, FrameType kind, FrameHeader header, PayloadReader payload)
            throws RequestRefusedException, PayloadException, FramingException {
        Connection.PendingHello pending = connection.pendingHello();
        if (kind == FrameType.HELLO) {
            Hello hello = Hello.read(header, payload);
            requireOurVersion(hello);
            if (authenticator.admits(connection, header.request(), hello)) {
                hellos.greet(connection, header.request(), hello);
            }
        } else if (kind == FrameType.ACCESS && pending != null) {
            authenticator.check(connection, pending, LinkMessage.Proof.read(payload));
            hellos.greet(connection, pending.request(), pending.hello());
        } else {
            kind.requireGranted(0);
            throw new RequestRefusedException(ErrorCode.NOT_REGISTERED, "say HELLO first");
        }
    }

    private static void requireOurVersion(Hello hello) throws RequestRefusedException {
        if (hello.version() != FrameHeader.VERSION) {
            throw new RequestRefusedException(
                    ErrorCode.INVALID_MESSAGE,
                    "this router speaks protocol version %s, not %s"
                            .formatted(FrameHeader.VERSION, Integer.toUnsignedString(hello.version())));
        }
    }
}
