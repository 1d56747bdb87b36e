package dev.waystation.cli.log;

import java.io.PrintWriter;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;

/** The log of the process, while a command has it open. SLF4J hands every event to the JDK's logging, which this sets up. */
public final class Log implements AutoCloseable {
    // The JDK forgets a logger's level unless something holds the logger.
    private static final Logger ROOT = Logger.getLogger("");
    private static final Logger OURS = Logger.getLogger("dev.waystation");
    private static final Logger CONNECTION_POOL = Logger.getLogger("com.zaxxer.hikari");

    private final QueueHandler handler;

    private Log(PrintWriter out) {
        this.handler = new QueueHandler(out);
    }

    /** Turns off what the JDK logs by itself, so that nothing is logged until a log is opened. */
    public static void silence() {
        LogManager.getLogManager().reset();
        ROOT.setLevel(Level.OFF);
    }

    /** Takes the place of any log that is open. */
    public static Log open(PrintWriter out, LogOptions options) {
        silence();
        Log log = new Log(out);
        log.configure(options);
        ROOT.addHandler(log.handler);
        return log;
    }

    /** Libraries get to say only what is wrong. The pool warns of each connection that an outage breaks, with false advice. */
    public void configure(LogOptions options) {
        Level wanted = LineFormatter.toJdk(options.level);
        handler.setFormatter(new LineFormatter(options.format));
        OURS.setLevel(wanted);
        ROOT.setLevel(wanted.equals(Level.SEVERE) ? Level.SEVERE : Level.WARNING);
        CONNECTION_POOL.setLevel(Level.SEVERE);
    }

    @Override
    public void close() {
        ROOT.removeHandler(handler);
        handler.close();
    }
}
