package dev.waystation.protocol.internal;

/** Picks the decoder for a control message of either direction. */
final class Messages {
    private Messages() {}

    static Object read(Kind kind, FrameHeader header, PayloadReader in) throws PayloadException {
        return switch (kind) {
            case HELLO -> ClientMessage.Hello.read(header, in);
            case REGISTER_SESSION -> ClientMessage.Register.read(in);
            case UNREGISTER_SESSION -> ClientMessage.Unregister.read(header);
            case LIST_SESSIONS -> new ClientMessage.ListSessions();
            case JOIN_SESSION -> ClientMessage.Join.read(header, in);
            case LEAVE_SESSION -> new ClientMessage.Leave();
            case SET_SESSION_OPEN -> ClientMessage.SetOpen.read(header);
            case REMOVE_MEMBER -> ClientMessage.Remove.read(header, in);
            default -> RouterMessage.read(kind, header, in);
        };
    }
}
