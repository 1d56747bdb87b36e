package dev.waystation.benchmarks.router;

import dev.waystation.router.core.internal.port.ClientTransport;

/** A socket that takes everything. */
public final class Sink implements ClientTransport {
    @Override
    public boolean isWritable() {
        return true;
    }

    @Override
    public long write(Output output) {
        return output.size();
    }

    @Override
    public void setReading(boolean reading) {}

    @Override
    public void shutdownOutput() {}

    @Override
    public void close() {}
}
