package dev.waystation.router.core.internal.limit;

/** How far a client or a session has used up each {@link RateLimit}: the times until which it must wait. */
public final class RateUsage {
    private long requests;
    private long inflation;
    private long messages;
    private long bytes;

    public RateUsage(long now) {
        requests = RateLimit.unused(now);
        inflation = requests;
        messages = requests;
        bytes = requests;
    }

    public long requestsUsedUntil() {
        return requests;
    }

    public long spendRequests(RateLimit rate, long count, long now) {
        requests = rate.spend(requests, count, now);
        return requests;
    }

    public long spendInflation(RateLimit rate, long count, long now) {
        inflation = rate.spend(inflation, count, now);
        return inflation;
    }

    public boolean isOverMessageRates(long now) {
        return messages - now > 0 || bytes - now > 0;
    }

    /** Spends one game message, and returns the later of the two times. */
    public long spendMessage(LimitsInForce.MessageRates rates, int size, long now) {
        messages = rates.messages().spend(messages, 1, now);
        bytes = rates.bytes().spend(bytes, size, now);
        return messages - bytes > 0 ? messages : bytes;
    }
}
