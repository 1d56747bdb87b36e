package dev.waystation.router.service.internal.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.SessionStatus;
import dev.waystation.router.core.SessionStatus.Member;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.port.SavedState;
import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.service.PortInUseException;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.testing.RawClient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

class StateFileTest {
    /**
     * As format 1 wrote it, which every later version must open: a session with a password, properties and two members,
     * one of whom is away with a shared body waiting. Its grace is 30 s.
     */
    private static final String SAMPLE = "/formats/state-1.bin";

    /**
     * The same for format 2: an owner, a player with an account and a spectator, two entries in a shared map, of which that
     * player owns one, and a broadcast that waits for both of the others.
     */
    private static final String SAMPLE_2 = "/formats/state-2.bin";

    private static final String SAMPLE_2_MOVED = "/formats/state-2-moved.bin";

    private final Queue<SubstituteLoggingEvent> logged = new ArrayDeque<>();
    private Path folder;
    private Path file;
    private byte[] sample;
    private Instant now;
    private Limits limits = Limits.defaults();

    @BeforeEach
    void readSample(@TempDir Path folder) throws IOException {
        this.folder = folder;
        file = folder.resolve("state");
        useSample(SAMPLE);
    }

    private void useSample(String name) throws IOException {
        try (InputStream in = getClass().getResourceAsStream(name)) {
            sample = in.readAllBytes();
        }
        now = Instant.ofEpochMilli(ByteBuffer.wrap(sample).getLong(sample.length - 16));
    }

    @Test
    void formatOneOpensOnceAndLosesNothingInTodaysFormat() throws IOException {
        RouterCore core = restore(sample);

        assertThat(core.snapshot()).containsEntry(Counter.SESSIONS, 1L).containsEntry(Counter.AWAY, 2L);
        assertThat(lines()).singleElement().asString().startsWith("Restored 1 session with 2 players");
        assertThat(folder.toFile().list()).containsExactly("state.lock");

        try (StateFile state = lock()) {
            state.save(core);
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("state", "state.lock");
        // The two formats differ only in how they refer to a shared body, and in the records that are new.
        Set<Integer> changed =
                Set.of(SavedState.SHARE, SavedState.SPAN, SavedState.CREDIT, SavedState.CLOCK, SavedState.DETAILS);
        byte[] migrated = Files.readAllBytes(file);
        assertThat(recordsOf(migrated, changed)).containsExactlyElementsOf(recordsOf(sample, changed));
        assertThat(restore(migrated).snapshot()).isEqualTo(restore(sample).snapshot());
    }

    @Test
    void formatTwoOpensWithItsStoreItsRolesAndItsSharedBroadcast() throws IOException {
        useSample(SAMPLE_2);
        RouterCore core = restore(sample);

        var admin = core.admin(System.nanoTime());
        SessionStatus session = admin.describe(admin.sessionIds()[0]).orElseThrow();
        assertThat(session.storeEntries()).isEqualTo(2);
        assertThat(session.members())
                .extracting(
                        Member::name,
                        Member::owner,
                        Member::spectator,
                        member -> member.account().orElse(""))
                .containsExactly(
                        tuple("Ada", true, false, ""),
                        tuple("Ben", false, false, "key:2cc0f4b1f2a4e4c9d0c5b37f0ab2aca8"),
                        tuple("Eve", false, true, ""));

        try (StateFile state = lock()) {
            state.save(core);
        }
        byte[] again = Files.readAllBytes(file);
        Set<Integer> clock = Set.of(SavedState.CLOCK);
        assertThat(recordsOf(again, clock)).containsExactlyElementsOf(recordsOf(sample, clock));
        assertThat(new String(again, ISO_8859_1))
                .containsOnlyOnce("the gate is open")
                .contains("a red gem");
    }

    @Test
    void formatTwoOpensWithASessionThatHadMovedToItsRouter() throws IOException {
        useSample(SAMPLE_2_MOVED);
        RouterCore core = restore(sample);

        var admin = core.admin(System.nanoTime());
        assertThat(core.snapshot()).containsEntry(Counter.SESSIONS_SURVIVING, 1L);
        assertThat(admin.describe(admin.sessionIds()[0]).orElseThrow().members())
                .as("the ids that they had on their first router")
                .extracting(Member::id, Member::name)
                .containsExactly(tuple(1, "Ada"), tuple(2, "Eve"));
        assertThat(recordsOf(sample, Set.of()))
                .extracting(record -> (int) record[0])
                .contains(SavedState.SESSION_ID, SavedState.JOURNAL);
    }

    private static List<byte[]> recordsOf(byte[] state, Set<Integer> exceptTypes) throws IOException {
        List<byte[]> records = new ArrayList<>();
        StateFormat.records(new ByteArrayInputStream(state)).forEachRemaining(records::add);
        records.removeIf(record -> exceptTypes.contains((int) record[0]));
        return records;
    }

    @Test
    void onlyItsOwnerCanReadIt() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"), "no POSIX permissions");
        Router.onLoopback().state(file).start().close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aFileIsUsedUntilItsGraceHasPassed() throws IOException {
        now = now.plusSeconds(30);
        assertThat(restore(sample).snapshot()).containsEntry(Counter.SESSIONS, 1L);

        now = now.plusSeconds(1);
        assertSetAside(sample, "it is 31 s old, and its players have given up after 30 s");
    }

    @Test
    void whatCannotBeUsedIsSetAsideUnchangedAndTheLogSaysWhy() throws IOException {
        byte[] flipped = sample.clone();
        flipped[sample.length / 2] ^= 1;
        byte[] later = sample.clone();
        later[11] = 3;

        assertSetAside(flipped, "its checksum does not match");
        assertSetAside(Arrays.copyOf(sample, sample.length - 1), "cut short");
        assertSetAside(Arrays.copyOf(sample, sample.length + 1), "damaged");
        assertSetAside(later, "it has format 3, and this version reads only formats 1 to 2");
        assertSetAside(new byte[0], "it is not a router's state file");
        limits = limits.with(Limit.MEMORY, 64 << 10).with(Limit.MAX_PAYLOAD, 2048);
        assertSetAside(sample, "more memory than this router has");
    }

    @Test
    void aFileCutAnywhereIsSetAside() throws IOException {
        for (int size = 0; size < 700; size++) {
            byte[] start = Arrays.copyOf(sample, size);
            assertThatThrownBy(() -> StateFormat.verify(new ByteArrayInputStream(start), start.length))
                    .isInstanceOf(StateFormat.Unusable.class);
        }
    }

    @Test
    void oneRouterAtATimeHasTheFile() throws IOException {
        StateFile first = lock();
        assertThatIOException()
                .isThrownBy(this::lock)
                .withMessageStartingWith("another router is using the state file");
        first.close();
        lock().close();
    }

    @Test
    void aPathThatCannotWorkStopsTheStart() {
        assertThatIOException()
                .isThrownBy(Router.onLoopback().state(folder.resolve("missing/state"))::start)
                .withMessageEndingWith("its folder does not exist");
        assertThatIOException()
                .isThrownBy(Router.onLoopback().state(folder)::start)
                .withMessageEndingWith("it is not a plain file");
    }

    @Test
    void aRouterThatCannotListenLeavesTheSessionsForTheNext() throws IOException {
        RouterCore core = restore(sample);
        now = Instant.now().plus(Duration.ofHours(1));
        try (StateFile state = lock()) {
            state.save(core);
        }
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(Router.onLoopback().port(taken.getLocalPort()).state(file)::start)
                    .isInstanceOf(PortInUseException.class);
        }

        try (Router router = Router.onLoopback().state(file).start()) {
            assertThat(router.counters()).containsEntry(Counter.AWAY, 2L);
        }
    }

    @Test
    void aSaveThatFailsIsAnErrorAndStillStopsTheRouter() throws Exception {
        Router router = Router.onLoopback().state(file).start();
        Files.createDirectories(folder.resolve("state.new/in the way"));

        try (RawClient client = new RawClient(router.localAddress())) {
            assertThatThrownBy(router::close)
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageStartingWith("the sessions are lost: cannot write the state file");
            assertThat(client.readError()).startsWith("router stopping: ");
        }
        assertThat(file).doesNotExist();
    }

    @Test
    void aSaveThatFailsAfterItsDraftIsWrittenLeavesNoDraft() throws Exception {
        Router router = Router.onLoopback().state(file).start();
        Files.createDirectories(file.resolve("in the way"));

        assertThatThrownBy(router::close).hasMessageStartingWith("the sessions are lost");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("state", "state.lock");
    }

    private void assertSetAside(byte[] content, String why) throws IOException {
        logged.clear();
        RouterCore core = restore(content);

        assertThat(core.snapshot())
                .containsEntry(Counter.SESSIONS, 0L)
                .containsEntry(Counter.AWAY, 0L)
                .containsEntry(Counter.MEMORY_BYTES, 0L);
        assertThat(file).doesNotExist();
        assertThat(lines()).singleElement().asString().contains("was set aside as", why);
        assertThat((Path) logged.element().getArgumentArray()[1]).hasBinaryContent(content);
    }

    private RouterCore restore(byte[] content) throws IOException {
        Files.write(file, content);
        RouterCore core = new RouterCore(
                RouterIdentity.of("test", 1), limits, Slab.Source.HEAP, new Random(1), (topic, line) -> {});
        try (StateFile state = lock()) {
            state.restore(core);
        }
        return core;
    }

    private StateFile lock() throws IOException {
        var log = new EventRecordingLogger(new SubstituteLogger("test", logged, false), logged);
        return StateFile.lock(file, Duration.ZERO, InstantSource.fixed(now), log);
    }

    private List<String> lines() {
        return logged.stream()
                .map(event -> MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray()))
                .toList();
    }
}
