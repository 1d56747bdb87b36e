package dev.waystation.router.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.message.StoreKey;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import dev.waystation.protocol.internal.message.SurvivalRequest.ReportPart;
import dev.waystation.protocol.internal.message.SurvivalRequest.Survive;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.GameMessage;
import dev.waystation.protocol.internal.recovery.Lineup;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.recovery.SentFrames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.security.KeyPair;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a member says to a successor, written out by hand so that a test can say something else. */
final class RecoverySteps {
    /** What the only member of a session holds. */
    record Held(TestClient client, Token secret, InviteCode code, Event first, List<StoreEntry> store) {
        /** The same session, said to have another recovery id. */
        Held under(Token id) {
            Lineup own = requireNonNull(first.lineup());
            Lineup lineup = new Lineup(new RecoveryIds(id, null), own.quorum(), own.embedded(), own.successors());
            Event event = new Event(
                    first.number(),
                    0,
                    0,
                    0,
                    0,
                    1,
                    false,
                    first.positions(),
                    first.introduced(),
                    lineup,
                    first.records(),
                    List.of());
            return new Held(client, secret, code, event, store);
        }
    }

    static final SessionConfig DEN = new SessionConfig(
            TestCore.text("Den"), TestCore.BUILD, 4, false, false, 30_000, SecretBytes.EMPTY, PropertySet.EMPTY);

    private RecoverySteps() {}

    static TestClient greet(TestCore router) {
        return greet(router, "127.0.0.1");
    }

    static TestClient greet(TestCore router, String address) {
        TestClient client = router.connectFrom(address);
        client.send(new ClientMessage.Hello(TestCore.text("Ada"), FrameHeader.VERSION, Feature.all()));
        client.take();
        return client;
    }

    static Held hosted(TestCore router, Token id, @Nullable KeyPair keys) throws Exception {
        return hosted(
                greet(router),
                new Survive(id, keys == null ? null : CodeClaim.sign(keys, Survive.challenge(id))),
                keys);
    }

    static Held hosted(TestClient client, Survive survive, @Nullable KeyPair keys) throws Exception {
        client.send(new LobbyRequest.AskNonce());
        SecretBytes nonce = ((LobbyMessage.Nonce) answers(client).get(0)).nonce();
        client.send(survive);
        client.send(new LobbyRequest.Create(DEN, PropertySet.EMPTY, keys == null ? null : CodeClaim.sign(keys, nonce)));
        Map<FrameType, TestClient.Received> frames = new EnumMap<>(FrameType.class);
        client.take().forEach(frame -> frames.put(frame.kind, frame));
        StoreKey key = new StoreKey(TestCore.text("map"), TestCore.text("key"));
        return new Held(
                client,
                Wait.secretOf(
                        ((SeatHeld) requireNonNull(frames.get(FrameType.TICKET)).message()).ticket()),
                ((LobbyMessage.Seated)
                                requireNonNull(frames.get(FrameType.SEATED)).message())
                        .code(),
                Event.read(new PayloadReader(requireNonNull(frames.get(FrameType.EVENT)).payload)),
                List.of(new StoreEntry(key, 1, 1, false, SecretBytes.of(new byte[3]))));
    }

    static byte[] reportOf(Held held) {
        return reportOf(held, 2, false);
    }

    /** It has sent this many broadcasts, and received the last. */
    static byte[] reportOf(Held held, int broadcasts, boolean embedded) {
        Event first = held.first;
        long from = requireNonNull(first.positions().get(1));
        byte[] broadcast = new PayloadWriter()
                .u32(7)
                .toFrame(FrameType.SEND_BROADCAST)
                .flags(1)
                .array();
        PayloadWriter frames = new PayloadWriter();
        Collections.nCopies(broadcasts, broadcast).forEach(frames::bytes);
        byte[] sent = frames.toBytes();
        return new Report(
                        1,
                        0,
                        List.of(),
                        first.number(),
                        1000,
                        false,
                        List.of(
                                first,
                                new GameMessage(
                                        first.number() + broadcasts, 1, (int) from + sent.length, 1, 4, new byte[4])),
                        new SentFrames(from, List.of(), sent),
                        new Lineup(
                                requireNonNull(first.lineup()).ids(),
                                first.lineup().quorum(),
                                embedded,
                                List.of()),
                        first.records(),
                        held.store)
                .toBytes();
    }

    static Wait waitOf(Held held, Token id, Token secret, boolean certain) {
        long number = held.first.number();
        return new Wait(
                new RecoveryIds(id, null),
                1,
                secret,
                0,
                number,
                number,
                0,
                0,
                0,
                certain,
                requireNonNull(held.first.lineup()).quorum());
    }

    /** Returns the answers to the report. */
    static List<RouterMessage> recover(TestCore router, Held held, Token id, Token secret, byte[] report) {
        return recover(greet(router), held, id, secret, report);
    }

    static List<RouterMessage> recover(TestClient visitor, Held held, Token id, Token secret, byte[] report) {
        visitor.send(waitOf(held, id, secret, true));
        long epoch = ((Propose) answers(visitor).get(0)).epoch();
        for (int from = 0; from < report.length; from += ReportPart.MAX_BYTES) {
            int to = Math.min(report.length, from + ReportPart.MAX_BYTES);
            visitor.send(
                    new ReportPart(epoch, to == report.length, SecretBytes.of(Arrays.copyOfRange(report, from, to))));
        }
        List<RouterMessage> answers = answers(visitor);
        visitor.hangUp();
        return answers;
    }

    static List<RouterMessage> answers(TestClient client) {
        return client.take().stream()
                .filter(frame -> frame.kind != FrameType.PULSE && frame.kind != FrameType.EVENT)
                .map(TestClient.Received::message)
                .toList();
    }

    static InviteCode codeAfter(List<RouterMessage> answers) {
        return ((SurvivalMessage.Moved) answers.get(0)).code();
    }
}
