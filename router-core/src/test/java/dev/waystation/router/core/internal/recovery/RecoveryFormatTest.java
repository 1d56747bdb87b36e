package dev.waystation.router.core.internal.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage.Moved;
import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import dev.waystation.protocol.internal.message.SurvivalRequest.ReportPart;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.SessionStatus;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * During an upgrade, members bring a newer router what an older one gave them. The sample is the WAIT frame and then the report of
 * Ada, on a client and a router of version 0.2.0. Her spectator Eve has crashed, and is away.
 */
class RecoveryFormatTest {
    private static final InviteCode CODE = InviteCode.parse("BNMR-6CMX-RM07-2BJ6-DY12");
    private static final Token EVES_TICKET = new Token(0x6774f9594b488abeL, 0xe8b3dfc19d0f8ba4L);

    private final TestCore successor = new TestCore(Limits.defaults());

    @BeforeEach
    void recover() throws IOException {
        byte[] sample;
        try (InputStream in = getClass().getResourceAsStream("/formats/recovery-1.bin")) {
            sample = requireNonNull(in).readAllBytes();
        }
        int waitSize = new FrameHeader().wrap(sample, 0).frameSize();
        TestClient ada = greet();
        ada.send(Arrays.copyOf(sample, waitSize));
        long epoch = next(ada, FrameType.PROPOSE, Propose.class).epoch();
        ada.send(new ReportPart(epoch, true, SecretBytes.of(Arrays.copyOfRange(sample, waitSize, sample.length))));

        assertThat(next(ada, FrameType.MOVED, Moved.class).code()).isEqualTo(CODE);
    }

    @Test
    void theSessionHasItsMembersAndItsStore() {
        var admin = successor.core.admin(successor.now);
        SessionStatus session = admin.describe(884640307).orElseThrow();

        assertThat(session.name()).isEqualTo("Den");
        assertThat(session.seats()).isEqualTo(4);
        assertThat(session.storeEntries()).isEqualTo(2);
        assertThat(session.members())
                .extracting(
                        SessionStatus.Member::id,
                        SessionStatus.Member::name,
                        SessionStatus.Member::owner,
                        SessionStatus.Member::spectator)
                .containsExactly(tuple(1, "Ada", true, false), tuple(2, "Eve", false, true));
    }

    @Test
    void itsPasswordLetsANewcomerInAndNoOtherDoes() {
        assertThat(enter("marlin").takeKinds()).doesNotContain(FrameType.SEATED);

        LobbyMessage.Seated seated = next(enter("swordfish"), FrameType.SEATED, LobbyMessage.Seated.class);

        assertThat(seated.session().properties().toMap()).isEqualTo(Map.of("track", "ice"));
        assertThat(seated.members())
                .extracting(member -> member.properties().toMap())
                .containsExactly(Map.of("avatar", "fox"), Map.of("avatar", "owl"), Map.of());
    }

    @Test
    void aTicketFromBeforeTakesItsSeat() {
        TestClient eve = successor.connect();

        eve.send(new LinkMessage.Rejoin(EVES_TICKET, TestCore.BUILD));

        assertThat(next(eve, FrameType.SURVIVING, SurvivalMessage.Surviving.class)
                        .you())
                .isEqualTo(2);
    }

    private TestClient enter(String password) {
        TestClient client = greet();
        client.send(new LobbyRequest.Enter(
                0, CODE, TestCore.BUILD, SecretBytes.of(password.getBytes(UTF_8)), PropertySet.EMPTY));
        return client;
    }

    private TestClient greet() {
        TestClient client = successor.connect();
        client.send(new ClientMessage.Hello(TestCore.text("Ben"), FrameHeader.VERSION, Feature.all()));
        return client;
    }

    private <M> M next(TestClient client, FrameType kind, Class<M> type) {
        return type.cast(client.take().stream()
                .filter(frame -> frame.kind == kind)
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind + " has come; the log has " + successor.log))
                .message());
    }
}
