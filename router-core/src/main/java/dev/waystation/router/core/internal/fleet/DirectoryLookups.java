package dev.waystation.router.core.internal.fleet;

import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;

import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The requests that wait for the directory. Each is taken up again on the core's thread, if its player is still there. */
public final class DirectoryLookups {
    static final int MAX_PER_CONNECTION = 16;

    /** A search costs the database far more than a request costs the router, so it counts as ten. */
    private static final int SEARCH_WORK = 10 * RateLimiter.WORK_PER_REQUEST;

    /** The rest of a request, given nothing if the directory did not answer. */
    interface Sequel {
        void run(Optional<Directory.Page> found) throws RequestRefusedException;
    }

    private final Map<PlayerLink, Integer> waiting = new HashMap<>();
    private final Directory directory;
    private final Consumer<Runnable> coreThread;
    private final LoopState loop;
    private final ControlSender control;
    private final Counters counters;

    public DirectoryLookups(
            Directory directory,
            Consumer<Runnable> coreThread,
            LoopState loop,
            ControlSender control,
            Counters counters) {
        this.directory = directory;
        this.coreThread = coreThread;
        this.loop = loop;
        this.control = control;
        this.counters = counters;
    }

    void ask(Player player, FrameType kind, int request, Directory.Query query, Sequel sequel)
            throws RequestRefusedException {
        PlayerLink link = player.link();
        RequestRefusedException.check(
                waiting.getOrDefault(link, 0) < MAX_PER_CONNECTION,
                ROUTER_FULL,
                "too many of your requests are waiting; ask again when they are answered");
        waiting.merge(link, 1, Integer::sum);
        loop.addWork(SEARCH_WORK);
        directory.search(
                query,
                found -> coreThread.accept(() -> {
                    waiting.computeIfPresent(link, (same, count) -> count == 1 ? null : count - 1);
                    counters.increment(found.isPresent() ? Counter.DIRECTORY_ANSWERS : Counter.DIRECTORY_FAILURES);
                    resume(player, kind, request, sequel, found);
                }));
    }

    private void resume(Player player, FrameType kind, int request, Sequel sequel, Optional<Directory.Page> found) {
        if (player.link().takesDeliveries()) {
            loop.attendTo(player.link());
            try {
                sequel.run(found);
            } catch (RequestRefusedException refusal) {
                control.refuse(player.link(), kind, request, refusal);
            }
        }
    }
}
