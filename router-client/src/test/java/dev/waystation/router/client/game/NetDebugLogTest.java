package dev.waystation.router.client.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.TrafficObserver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetDebugLogTest {
    private static final Member ADA = new Member(7, "Ada", true);
    private static final Member BEN = new Member(8, "Ben", false);

    private final List<String> problems = new ArrayList<>();
    private final PlayerSlots slots = new PlayerSlots();

    @TempDir
    Path folder;

    @Test
    void isOffWithoutSettingsAndFollowsEachReload() throws IOException {
        try (NetDebugLog log = NetDebugLog.load(folder.resolve("game.cfg"), folder, problems::add)) {
            log.write("off by default");
            assertThat(folder).isEmptyDirectory();

            setSwitch(true);
            log.write("not reloaded");
            log.reload();
            log.write("on\nnetdbg: forged");
            setSwitch(false);
            log.reload();
            log.write("off again");

            assertThat(log.path())
                    .isEqualTo(folder.resolve(
                            "logs/game." + ProcessHandle.current().pid() + ".log"));
            assertThat(lines(log)).containsExactly("on\\nnetdbg: forged");
            assertThat(problems).isEmpty();
        }
    }

    @Test
    void describesTrafficWithoutItsPayload() throws IOException {
        slots.assign(0, ADA);
        slots.assign(1, 9, "Cy");
        slots.assign(2, BEN);
        slots.release(9);
        try (NetDebugLog log = enabledLog()) {
            TrafficObserver<String> traffic =
                    new TrafficLines<>(log, ADA::id, () -> List.of(ADA, BEN), slots, String::length, () -> "turn 3");
            traffic.onSend(8, "secret", 20, SendResult.QUEUE_FULL);
            traffic.onBroadcast(false, "secret", 21, SendResult.ACCEPTED);
            traffic.onReceive(ADA, "secret", 22);
            traffic.onReceive(BEN, null, 23);

            assertThat(lines(log))
                    .containsExactly(
                            "send packet=6 bytes=20 sender=7 sender_slot=0 recipient=8 recipient_slot=2"
                                    + " sync=\"turn 3\" loopback=false result=QUEUE_FULL",
                            "broadcast packet=6 bytes=21 sender=7 sender_slot=0 sync=\"turn 3\" loopback=false"
                                    + " result=ACCEPTED recipients=8 recipient_slots=2 skipped_slots=0:self,1:gone",
                            "receive packet=6 bytes=22 sender=7 sender_slot=0 recipient=7 recipient_slot=0"
                                    + " sync=\"turn 3\" loopback=true",
                            "receive packet=unreadable bytes=23 sender=8 sender_slot=2 recipient=7 recipient_slot=0"
                                    + " sync=\"turn 3\" loopback=false");
        }
    }

    @Test
    void gameFunctionsThatFailCostOnlyTheirField() throws IOException {
        try (NetDebugLog log = enabledLog()) {
            new TrafficLines<String>(log, () -> null, List::of, slots, Integer::parseInt, () -> null)
                    .onSend(8, "secret", 6, SendResult.NOT_JOINED);

            assertThat(lines(log))
                    .containsExactly("send packet=? bytes=6 sender=- sender_slot=- recipient=8 recipient_slot=-"
                            + " sync=? loopback=false result=NOT_JOINED");
        }
    }

    @Test
    void keepsTheNewestLinesInTwoBoundedFiles() throws IOException {
        try (NetDebugLog log = enabledLog()) {
            fill(log, 3);
            log.write("newest");

            assertThat(log.path().getParent().toFile().listFiles())
                    .hasSize(2)
                    .allMatch(file -> file.length() <= NetDebugLog.MAX_FILE_BYTES);
            assertThat(lines(log)).endsWith("newest");
        }
    }

    @Test
    void folderThatCannotBeMadeIsReportedAndReloadRecovers() throws IOException {
        Files.createFile(folder.resolve("logs"));
        try (NetDebugLog log = enabledLog()) {
            log.write("lost");
            assertThat(problems).singleElement().asString().contains("is off: cannot write " + log.path());

            Files.delete(folder.resolve("logs"));
            log.reload();
            assertThat(log.isEnabled()).isTrue();
        }
    }

    @Test
    void failureWhileWritingIsReportedOnceAndNeverThrown() throws IOException {
        try (NetDebugLog log = NetDebugLog.load(setSwitch(true), folder, problem -> {
            problems.add(problem);
            throw new IllegalStateException("the game's own handler fails too");
        })) {
            Files.createDirectories(Path.of(log.path() + ".1", "in the way"));
            fill(log, 2);

            assertThat(log.isEnabled()).isFalse();
            assertThat(problems).hasSize(1);
        }
    }

    private static void fill(NetDebugLog log, int files) {
        String line = "x".repeat(4000);
        for (int bytes = 0; bytes < files * NetDebugLog.MAX_FILE_BYTES; bytes += line.length()) {
            log.write(line);
        }
    }

    private NetDebugLog enabledLog() throws IOException {
        return NetDebugLog.load(setSwitch(true), folder, problems::add);
    }

    private Path setSwitch(boolean on) throws IOException {
        return Files.writeString(folder.resolve("game.cfg"), "net_debug_enabled = " + on);
    }

    private static List<String> lines(NetDebugLog log) throws IOException {
        List<String> lines = Files.readAllLines(log.path());
        assertThat(lines).allMatch(line -> line.startsWith("netdbg: "));
        return lines.stream().map(line -> line.split(" ", 3)[2]).toList();
    }
}
