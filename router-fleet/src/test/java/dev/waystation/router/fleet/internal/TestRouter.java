package dev.waystation.router.fleet.internal;

import static dev.waystation.router.core.internal.port.Directory.Manner.OLDEST_FIRST;

import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.Directory.Entry;
import dev.waystation.router.core.internal.port.Directory.Manner;
import dev.waystation.router.core.internal.port.Directory.Page;
import dev.waystation.router.core.internal.port.Directory.Query;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A router's side of the directory. Each session's listing is its id. */
final class TestRouter implements Directory.Listener, AutoCloseable {
    private static final Duration LONG = Duration.ofMinutes(5);

    /** No lease runs out, so whatever leaves the directory was taken out. */
    static final Timing PATIENT = new Timing(Duration.ofMillis(20), LONG, LONG, LONG);

    final DatabaseDirectory directory;
    final Set<Integer> superseded = ConcurrentHashMap.newKeySet();

    final Set<Integer> overtaken = ConcurrentHashMap.newKeySet();
    volatile List<Directory.FleetRouter> successors = List.of();

    TestRouter(String url, String address, Timing timing, Entry... kept) {
        directory = new DatabaseDirectory(url, List.of(address, "ws://" + address), timing);
        directory.report(0, true);
        directory.enter(List.of(kept), this);
    }

    @Override
    public void superseded(int session) {
        superseded.add(session);
    }

    @Override
    public void overtaken(int session, Directory.Fence fence) {
        overtaken.add(session);
    }

    @Override
    public void successors(List<Directory.FleetRouter> routers) {
        successors = routers;
    }

    static Entry entry(int id, String... terms) {
        return new Entry(id, Set.of(terms), null, ByteBuffer.allocate(4).putInt(0, id));
    }

    static Entry claiming(int id, String claim) {
        return new Entry(id, Set.of(claim), claim, ByteBuffer.allocate(4).putInt(0, id));
    }

    static ConditionFactory soon() {
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .ignoreException(NoSuchElementException.class);
    }

    Optional<Page> search(Query query) {
        CompletableFuture<Optional<Page>> answer = new CompletableFuture<>();
        directory.search(query, answer::complete);
        return answer.join();
    }

    List<Integer> find(String... terms) {
        return find(OLDEST_FIRST, 100, terms);
    }

    /** Follows the cursor to the end. */
    List<Integer> find(Manner manner, int pageSize, String... terms) {
        List<Integer> ids = new ArrayList<>();
        long cursor = 0;
        do {
            Page page =
                    search(new Query(Set.of(terms), manner, cursor, pageSize)).orElseThrow();
            page.hits().forEach(hit -> ids.add(hit.listing().getInt(0)));
            cursor = page.next();
        } while (cursor != 0);
        return ids;
    }

    void awaitFinding(String term, Integer... ids) {
        soon().until(() -> find(term).stream().sorted().toList(), List.of(ids)::equals);
    }

    List<String> routersWithRoom() {
        return directory.routersWithRoom().stream()
                .map(peer -> peer.addresses().get(0))
                .toList();
    }

    @Override
    public void close() {
        directory.close();
    }
}
