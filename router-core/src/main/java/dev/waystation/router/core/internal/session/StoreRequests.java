package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.message.ErrorCode.PERMISSION_DENIED;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.store.Store;
import java.util.List;

/** Makes a member's writes to its session's shared maps, and tells all members of them in the common order. */
final class StoreRequests {
    private final LoopState loop;
    private final ControlSender control;
    private final Counters counters;

    StoreRequests(LoopState loop, ControlSender control, Counters counters) {
        this.loop = loop;
        this.control = control;
        this.counters = counters;
    }

    void transact(Player writer, int request, StateRequest.Transact transaction) throws RequestRefusedException {
        RouterSession session = writer.requireSession();
        check(!writer.spectator, PERMISSION_DENIED, "a spectator cannot write");
        check(session.trusts(writer), PERMISSION_DENIED, "only the owner writes in this session");
        long most = Math.min(Protocol.MAX_TRANSACTION_BYTES, session.rules().largestMessage());
        check(transaction.wireSize() <= most, INVALID_MESSAGE, "the write is over " + most + " bytes");
        loop.addWork(transaction.conditions().size() + 4 * transaction.writes().size());
        boolean committed = session.store.meets(transaction.conditions());
        if (committed) {
            List<StoreEntry> changes = write(session.store, writer, transaction);
            counters.increment(Counter.STORE_WRITES);
            if (!changes.isEmpty()) {
                control.publish(session, new StateMessage.Changes(writer.id, changes));
            }
        }
        control.send(writer, request, new StateMessage.Outcome(committed));
    }

    private List<StoreEntry> write(Store store, Player writer, StateRequest.Transact transaction)
            throws RequestRefusedException {
        try {
            return store.write(writer.id, transaction.writes());
        } catch (Store.OwnedException e) {
            throw new RequestRefusedException(PERMISSION_DENIED, String.valueOf(e.getMessage()));
        } catch (Store.FullException e) {
            counters.increment(Counter.REFUSED_WRITES);
            throw new RequestRefusedException(ErrorCode.STORE_FULL, String.valueOf(e.getMessage()));
        }
    }
}
