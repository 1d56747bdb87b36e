package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.router.core.internal.memory.MemoryBudget;

/** What only a link with heartbeats has: its positions, the credit that it gives and gets, and the time of its next beat. */
public final class Heartbeat {
    public final LinkState state;

    final PlayerLink link;

    /** Whether the backlog keeps what was sent until it is acknowledged. */
    final boolean keepsSent;

    /** The end of the frames for which there is credit. */
    long clearedUntil;

    long nextBeatAt;

    /** The client will not be back. Its last pulse may have overtaken a request for a seat. */
    boolean signedOff;

    private final MemoryBudget memory;
    private long promisedCredit;
    private long takenAtLastBeat;
    private long takenAtBeatBefore;

    Heartbeat(PlayerLink link, LinkState state, boolean keepsSent, MemoryBudget memory) {
        this.link = link;
        this.state = state;
        this.keepsSent = keepsSent;
        this.memory = memory;
        this.takenAtLastBeat = state.taken();
        this.takenAtBeatBefore = takenAtLastBeat;
        memory.countCreditLinks(1);
    }

    /** How much the client has sent in the last one to two beats. */
    public long recentlyTaken() {
        return state.taken() - takenAtBeatBefore;
    }

    /** Its credit beyond the least, as the budget counts it. */
    public long promisedCredit() {
        return promisedCredit;
    }

    public void setWindow(int bytes) {
        state.setWindow(bytes);
        promise(Math.max(0, state.creditLimit() - state.taken() - LinkState.FIRST_CREDIT));
    }

    /** Whether it has been sent all that it gave credit for. */
    public boolean hasSentAllCleared() {
        return link.backlog.sent() >= clearedUntil;
    }

    /** Returns false once the client has been silent for the timeout. */
    boolean beat() {
        takenAtBeatBefore = takenAtLastBeat;
        takenAtLastBeat = state.taken();
        return state.beat();
    }

    void release() {
        promise(0);
        memory.countCreditLinks(-1);
    }

    private void promise(long credit) {
        memory.promiseCredit(credit - promisedCredit);
        promisedCredit = credit;
    }
}
