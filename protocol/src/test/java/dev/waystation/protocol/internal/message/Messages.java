package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.wire.PayloadException;

/** Picks the encoder or the decoder for a control message of either direction. */
final class Messages {
    private Messages() {}

    static FrameHeader frameOf(Object message) {
        return message instanceof ClientMessage request ? request.toFrame() : ((RouterMessage) message).toFrame(7);
    }

    static Object read(FrameType kind, FrameHeader header, PayloadReader in) throws PayloadException {
        return switch (kind) {
            case HELLO -> ClientMessage.Hello.read(header, in);
            case REGISTER_SESSION -> ClientMessage.Register.read(in);
            case UNREGISTER_SESSION -> ClientMessage.Unregister.read(header);
            case LIST_SESSIONS -> new ClientMessage.ListSessions();
            case JOIN_SESSION -> ClientMessage.Join.read(header, in);
            case LEAVE_SESSION -> new ClientMessage.Leave();
            case SET_SESSION_OPEN -> ClientMessage.SetOpen.read(header);
            case REMOVE_MEMBER -> ClientMessage.Remove.read(header, in);
            case CREATE -> LobbyRequest.Create.read(in);
            case ENTER -> LobbyRequest.Enter.read(header, in);
            case QUICK_MATCH -> LobbyRequest.QuickMatch.read(in);
            case FIND -> LobbyRequest.Find.read(in);
            case ASK_NONCE -> new LobbyRequest.AskNonce();
            case SET_SESSION_PROPERTIES -> LobbyRequest.SetSessionProperties.read(in);
            case SET_MEMBER_PROPERTIES -> LobbyRequest.SetMemberProperties.read(in);
            case BAN -> LobbyRequest.Ban.read(header, in);
            case HAND_OVER -> LobbyRequest.HandOver.read(header);
            case RESUME -> LinkMessage.Resume.read(in);
            case REJOIN -> LinkMessage.Rejoin.read(in);
            case ENTRY_OPTIONS -> StateRequest.EntryOptions.read(in);
            case SIGN_IN -> StateRequest.SignIn.read(in);
            case ADMIT -> StateRequest.Admit.read(header, in);
            case RECIPIENTS -> StateRequest.Recipients.read(in);
            case TRANSACT -> StateRequest.Transact.read(in);
            case SURVIVE -> in.finish(SurvivalRequest.Survive.read(in));
            case STANDBY -> SurvivalRequest.Standby.read(in);
            case WAIT -> SurvivalRequest.Wait.read(in);
            case REPORT -> SurvivalRequest.ReportPart.read(in);
            default -> RouterMessage.read(kind, header, in);
        };
    }
}
