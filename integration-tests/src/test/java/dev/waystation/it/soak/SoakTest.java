package dev.waystation.it.soak;

import static dev.waystation.it.support.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Bystanders;
import dev.waystation.it.support.Pace;
import dev.waystation.it.support.ProcessStatus;
import dev.waystation.it.support.RouterProcess;
import dev.waystation.it.support.RouterProcess.Transport;
import dev.waystation.it.support.StockClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "it reads /proc")
@EnabledIfSystemProperty(named = "soak", matches = "\\d+", disabledReason = "on demand: -Dsoak=MINUTES")
class SoakTest {
    private static final long SEED = 1;
    private static final int GAMES_PER_SECOND = 12;
    private static final int SAMPLES = 10;

    /** Until then the JIT compiler and the pool of pages still grow. */
    private static final int WARM_UP_SAMPLES = 3;

    /** In ten minutes, less than one object for every three games after the warm-up. */
    private static final long OBJECT_SLACK = 1500;

    /** A sample may catch the buffers in which the router unpacked the last snapshot. */
    private static final long HEAP_SLACK_KIB = 1024;

    private static final long RESIDENT_SLACK_KIB = 8 * 1024;

    private record Sample(long liveObjects, long liveHeapKib, long residentKib, long descriptors) {}

    @Test
    void memoryIsFlatWhilePlayersComeAndGo() throws Exception {
        Duration period = Duration.ofMinutes(Long.getLong("soak")).dividedBy(SAMPLES);
        List<Sample> samples = new ArrayList<>();
        try (var router = new RouterProcess(Transport.NATIVE);
                var bystanders = new Bystanders(router.port());
                var lobby = StockClient.greeted(router.port())) {
            Games games = new Games(router.port(), SEED);
            long idleDescriptors = descriptors(router);
            Pace pace = Pace.perSecond(GAMES_PER_SECOND);
            while (samples.size() < SAMPLES) {
                for (long start = System.nanoTime(); System.nanoTime() - start < period.toNanos(); pace.spend(1)) {
                    games.playOne();
                }
                await("every session to be gone").until(() -> lobby.countOpenSessions() == 0);
                // Attaching with jcmd opens one socket for good.
                await("every socket to be closed").until(() -> descriptors(router) <= idleDescriptors + 1);
                bystanders.assertStillPlaying();
                Sample sample = sample(router);
                samples.add(sample);
                System.out.println(sample + " after " + games + "; " + bystanders);
            }
        }

        Sample warm = samples.get(WARM_UP_SAMPLES - 1);
        assertThat(samples.subList(WARM_UP_SAMPLES, SAMPLES)).allSatisfy(sample -> {
            assertThat(sample.liveObjects()).isLessThan(warm.liveObjects() + OBJECT_SLACK);
            assertThat(sample.liveHeapKib()).isLessThan(warm.liveHeapKib() + HEAP_SLACK_KIB);
            assertThat(sample.residentKib()).isLessThan(warm.residentKib() + RESIDENT_SLACK_KIB);
        });
    }

    private static Sample sample(RouterProcess router) throws IOException {
        // A histogram collects first, and ends in "Total INSTANCES BYTES".
        String histogram = router.jcmd("GC.class_histogram").strip();
        String[] total = histogram.substring(histogram.lastIndexOf("Total")).split("\\s+", 3);
        ProcessStatus status = new ProcessStatus(Files.readString(proc(router).resolve("status")));
        return new Sample(
                Long.parseLong(total[1]), Long.parseLong(total[2]) / 1024, status.residentKib(), descriptors(router));
    }

    private static long descriptors(RouterProcess router) throws IOException {
        try (Stream<Path> open = Files.list(proc(router).resolve("fd"))) {
            return open.count();
        }
    }

    private static Path proc(RouterProcess router) {
        return Path.of("/proc", Long.toString(router.handle().pid()));
    }
}
