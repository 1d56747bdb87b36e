package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import java.util.List;
import java.util.Random;

/** One of every message of shared state, from the same seeded values as the others. */
record StateSamples(Samples samples) {
    List<Object> messages() {
        Random random = samples.random;
        StateRequest.Write.Action[] actions = StateRequest.Write.Action.values();
        return List.of(
                new StateRequest.EntryOptions(
                        rules(),
                        random.nextBoolean(),
                        random.nextBoolean(),
                        random.nextBoolean(),
                        random.nextBoolean()),
                new StateRequest.SignIn(bytes(128), bytes(StateRequest.SignIn.MAX_PROOF_BYTES)),
                new StateRequest.Admit(random.nextInt(), random.nextBoolean(), samples.string(1024)),
                new StateRequest.Recipients(samples.several(samples::id)),
                new StateRequest.Transact(
                        samples.several(() -> new StateRequest.Condition(key(), random.nextLong())),
                        samples.several(() ->
                                new StateRequest.Write(key(), actions[random.nextInt(actions.length)], bytes(500)))),
                new StateMessage.SessionDetails(
                        rules(), random.nextLong(), random.nextInt(), samples.several(this::details)),
                new StateMessage.Details(details()),
                new StateMessage.YourSeat(new Token(random.nextLong(), random.nextLong())),
                new StateMessage.Applicant(MemberState.stock(samples.member()), details()),
                new StateMessage.Outcome(random.nextBoolean()),
                new StateMessage.Changes(
                        samples.id(),
                        samples.several(() -> new StoreEntry(
                                key(), random.nextLong(), samples.id(), random.nextBoolean(), bytes(500)))));
    }

    private SessionRules rules() {
        int lag = samples.random.nextBoolean() ? 0 : SessionRules.MIN_LAG_BYTES + samples.upTo(1 << 30);
        return new SessionRules(
                samples.upTo(0xFFFF), samples.random.nextBoolean(), samples.upTo(1 << 30), lag, samples.upTo(1 << 30));
    }

    private MemberDetails details() {
        return new MemberDetails(
                samples.id(), samples.random.nextBoolean(), samples.random.nextBoolean(), samples.string(255));
    }

    private StoreKey key() {
        return new StoreKey(samples.string(63), samples.string(255));
    }

    private SecretBytes bytes(int most) {
        return SecretBytes.of(samples.payload(most));
    }
}
