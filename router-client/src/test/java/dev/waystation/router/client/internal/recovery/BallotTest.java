package dev.waystation.router.client.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import org.junit.jupiter.api.Test;

class BallotTest {
    private final Ballot ballot = new Ballot();

    @Test
    void memberIsBoundToOneEpochInARound() {
        assertThat(commit(2, 5, false)).isTrue();
        assertThat(commit(2, 6, false)).isFalse();
        assertThat(commit(1, 7, false)).isFalse();

        ballot.onWithdrawn(epoch(2, 5));

        assertThat(commit(2, 5, false)).isFalse();
        assertThat(commit(1, 7, false)).isFalse();
        assertThat(commit(2, 6, false)).isTrue();
        assertThat(commit(2, 7, false)).isFalse();
        assertThat(commit(3, 1, false)).isTrue();
    }

    @Test
    void memberOfAnEpochCommitsToNoRivalOfIt() {
        commit(2, 5, false);
        ballot.enter(epoch(2, 5));

        assertThat(commit(2, 6, false)).isFalse();
    }

    @Test
    void memberIsBoundWhileAnyOfItsCommitmentsMayHaveStarted() {
        commit(1, 5, false);
        commit(2, 5, false);

        ballot.onWithdrawn(epoch(2, 5));
        assertThat(ballot.isBound()).isTrue();
        ballot.onWithdrawn(epoch(1, 5));
        assertThat(ballot.isBound()).isFalse();
    }

    @Test
    void memberComesLateToAnEpochUnlessALaterOneMayHaveStartedWithIt() {
        commit(2, 5, false);

        assertThat(commit(1, 9, true)).isFalse();
        assertThat(commit(2, 1, true)).isTrue();
        ballot.enter(epoch(2, 1));
        assertThat(commit(2, 1, true)).isFalse();
    }

    private boolean commit(int round, int salt, boolean started) {
        return ballot.commit(new Propose(epoch(round, salt), started, 0, 0, 0));
    }

    private static long epoch(int round, int salt) {
        return (long) round << Integer.SIZE | salt;
    }
}
