package dev.waystation.router.client.web.internal.platform;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;

/**
 * Runs tasks on the page's thread. A hidden tab's timers slow down to one a minute, which is too rare for heartbeats, while a
 * worker's do not. So each timer is set in both, and the first to fire counts. A page that forbids workers has its own alone.
 */
public final class EventLoop {
    private static final String WORKER =
            "onmessage = ({ data: [id, millis] }) => setTimeout(() => postMessage(id), millis)";

    private static final Map<Integer, Runnable> timers = new HashMap<>();
    private static final Callback fire = EventLoop::fire;
    private static final @Nullable JSObject worker = startWorker(WORKER, fire);
    private static int lastId;

    @JSFunctor
    private interface Callback extends JSObject {
        void call(int id);
    }

    private EventLoop() {}

    /** Runs a task as soon as the script that is running has returned. */
    public static void soon(Runnable task) {
        queueMicrotask(unused -> task.run());
    }

    /** Runs a task after a delay, and after all promises that are settled by then. Returns what cancels it. */
    public static Runnable after(long nanos, Runnable task) {
        int id = ++lastId;
        timers.put(id, task);
        setTimers(worker, fire, id, (int) Math.min(NANOSECONDS.toMillis(Math.max(0, nanos)) + 1, Integer.MAX_VALUE));
        return () -> timers.remove(id);
    }

    private static void fire(int id) {
        Runnable task = timers.remove(id);
        if (task != null) {
            task.run();
        }
    }

    @JSBody(params = "task", script = "queueMicrotask(task);")
    private static native void queueMicrotask(Callback task);

    @JSBody(
            params = {"worker", "fire", "id", "millis"},
            script = "setTimeout(fire, millis, id); if (worker) worker.postMessage([id, millis]);")
    private static native void setTimers(@Nullable JSObject worker, Callback fire, int id, int millis);

    @JSBody(
            params = {"source", "fire"},
            script = """
                    try {
                        var worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
                        worker.onmessage = function (event) { fire(event.data); };
                        return worker;
                    } catch (forbidden) {
                        return null;
                    }""")
    private static native @Nullable JSObject startWorker(String source, Callback fire);
}
