package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.Token;
import java.util.List;
import java.util.Random;

/** One of every control message of a session that outlives its router, from the same seeded values as the others. */
record SurvivalSamples(Samples samples) {
    List<Object> messages() {
        Random random = samples.random;
        LobbySamples lobby = new LobbySamples(samples);
        return List.of(
                new SurvivalRequest.Survive(token(), null),
                new SurvivalRequest.Survive(token(), new CodeClaim(lobby.noise(32), lobby.noise(64))),
                new SurvivalRequest.Standby(lobby.addresses()),
                new SurvivalRequest.Wait(
                        new RecoveryIds(token(), random.nextBoolean() ? token() : null),
                        samples.id(),
                        token(),
                        count(),
                        count(),
                        count(),
                        samples.upTo(1 << 27),
                        samples.upTo(4),
                        samples.id(),
                        random.nextBoolean(),
                        new Quorum(ids(), ids(), ids())),
                new SurvivalRequest.ReportPart(count(), random.nextBoolean(), lobby.noise(samples.upTo(500))),
                new SurvivalMessage.Surviving(samples.id()),
                new SurvivalMessage.Propose(count(), random.nextBoolean(), samples.id(), count(), count()),
                new SurvivalMessage.Withdraw(count(), samples.string(1024)),
                new SurvivalMessage.Moved(
                        count(),
                        ids(),
                        samples.upTo(1 << 30),
                        token(),
                        count(),
                        lobby.code(),
                        count(),
                        random.nextInt()));
    }

    private Token token() {
        return new Token(samples.random.nextLong(), samples.random.nextLong());
    }

    private long count() {
        return samples.random.nextLong() >>> 4;
    }

    private List<Integer> ids() {
        return samples.several(samples::id);
    }
}
