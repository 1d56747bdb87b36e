package dev.waystation.cli.terminal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;

/**
 * The signals that a router acts on. The JDK keeps {@code sun.misc.Signal} for this, but javac warns of it in a way that
 * cannot be suppressed, so it is reached by reflection.
 */
public enum Signal {
    HUP,
    INT,
    TERM;

    /**
     * Runs the action, on a thread of the JVM's, in place of ending the process. Nothing changes for a signal that the
     * system lacks, as Windows does SIGHUP, or that was ignored when Java started.
     */
    public void handle(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name()),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(run, 0, signal)));
        } catch (ReflectiveOperationException e) {
            if (!(e instanceof InvocationTargetException && e.getCause() instanceof IllegalArgumentException)) {
                throw new LinkageError("this Java runtime lacks the module jdk.unsupported", e);
            }
        }
    }
}
