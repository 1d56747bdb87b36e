package dev.waystation.router.client.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.Member;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostRecoveryTest {
    // Neither the order of the ids nor that of joining is the order of the slots, and the host is not in slot 0.
    private static final Member ADA = new Member(40, "Ada", false);
    private static final Member HOST = new Member(30, "Ben", true);
    private static final Member CY = new Member(20, "Cy", false);
    private static final Member DEE = new Member(10, "Dee", false);
    private static final List<Member> BY_SLOT = List.of(ADA, HOST, CY, DEE);
    private static final List<Member> JOINED = List.of(HOST, DEE, CY, ADA);

    private final HostRecovery ada = peer(ADA, JOINED);
    private final HostRecovery host = peer(HOST, JOINED);
    private final HostRecovery cy = peer(CY, JOINED);
    private final HostRecovery dee = peer(DEE, JOINED);
    private final List<HostRecovery> all = List.of(ada, host, cy, dee);

    @Test
    void aRejoinedPeerIsToldByExactlyOneOtherAndThenOwesTheSameAnnouncements() {
        HostRecovery ada = peer(ADA, JOINED);
        List<Member> left = List.of(HOST, ADA, DEE);
        List<HostRecovery> others = List.of(ada, peer(DEE, JOINED));
        others.forEach(peer -> peer.onMemberLeft(CY.id()));
        assertThat(others).map(peer -> peer.sendsSnapshotTo(HOST, left)).containsExactly(true, false);
        assertThat(ada.sendsSnapshotTo(DEE, left))
                .as("that is the coordinator's task")
                .isFalse();

        PlayerSlots slots = new PlayerSlots();
        ada.seats().forEach((slot, id) -> slots.assign(slot, id, ""));
        List<Integer> announced = new ArrayList<>();
        new HostRecovery(slots, HOST.id(), HOST.id(), left).announceDropouts(announced::add);

        assertThat(announced).containsExactly(2);
    }

    @Test
    void hostStaysCoordinatorAndAnnouncesOthersOnce() {
        all.forEach(peer -> peer.onMemberLeft(CY.id()));

        assertThat(all).allSatisfy(peer -> assertThat(peer.coordinator()).hasValue(1));
        assertThat(announcements(ada)).isEmpty();
        assertThat(announcements(host)).containsExactly(2);
        assertThat(announcements(host)).isEmpty();
    }

    @Test
    void firstRemainingPlayerAloneAnnouncesTheLostHost() {
        all.forEach(peer -> peer.onMemberLeft(HOST.id()));

        assertThat(all).allMatch(peer -> peer.isCoordinator(ADA.id()) && !peer.isCoordinator(HOST.id()));
        assertThat(announcements(ada)).containsExactly(1);
        assertThat(announcements(cy)).isEmpty();
        assertThat(announcements(dee)).isEmpty();
    }

    @Test
    void nextCoordinatorAnnouncesWhatTheLastOneDidNotGetOut() {
        all.forEach(peer -> peer.onMemberLeft(HOST.id()));
        all.forEach(peer -> peer.onMemberLeft(ADA.id()));

        assertThat(announcements(cy)).containsExactly(0, 1);
        assertThat(announcements(dee)).isEmpty();
    }

    @Test
    void nextCoordinatorDoesNotRepeatAnAnnouncement() {
        all.forEach(peer -> peer.onMemberLeft(HOST.id()));
        all.forEach(peer -> peer.onAnnounced(1));
        all.forEach(peer -> peer.onMemberLeft(ADA.id()));

        assertThat(announcements(cy)).containsExactly(0);
    }

    @Test
    void playerWhoSaidGoodbyeIsNeitherAnnouncedNorChosen() {
        all.forEach(peer -> peer.onAnnounced(0));
        all.forEach(peer -> peer.onMemberLeft(HOST.id()));
        assertThat(dee.coordinator()).hasValue(2);

        all.forEach(peer -> peer.onMemberLeft(ADA.id()));
        assertThat(announcements(cy)).containsExactly(1);
    }

    @Test
    void refusedAnnouncementIsTriedAgain() {
        host.onMemberLeft(DEE.id());
        host.announceDropouts(slot -> false);
        assertThat(announcements(host)).containsExactly(3);
    }

    @Test
    void playerWhoLeftBeforeTheSlotsArrivedIsADropout() {
        assertThat(announcements(peer(HOST, List.of(HOST, DEE, ADA)))).containsExactly(2);
    }

    @Test
    void spectatorsNeitherCoordinateNorDropOut() {
        HostRecovery spectator = peer(new Member(99, "Eve", false), JOINED);
        host.onMemberLeft(99);
        assertThat(announcements(host)).isEmpty();

        JOINED.forEach(member -> spectator.onMemberLeft(member.id()));
        assertThat(spectator.coordinator()).isEmpty();
        assertThat(announcements(spectator)).isEmpty();
    }

    @Test
    void hostNeedsASlot() {
        assertThatThrownBy(() -> new HostRecovery(new PlayerSlots(), 30, 30, JOINED))
                .hasMessage("the host, #30, has no slot; assign the slots first");
    }

    private static HostRecovery peer(Member self, List<Member> members) {
        PlayerSlots slots = new PlayerSlots();
        BY_SLOT.forEach(member -> slots.assign(BY_SLOT.indexOf(member), member));
        return new HostRecovery(slots, HOST.id(), self.id(), members);
    }

    private static List<Integer> announcements(HostRecovery peer) {
        List<Integer> slots = new ArrayList<>();
        peer.announceDropouts(slots::add);
        return slots;
    }
}
