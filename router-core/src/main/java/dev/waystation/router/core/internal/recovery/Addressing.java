package dev.waystation.router.core.internal.recovery;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Whom a game message was for, worked out from the frame that its sender sent. */
final class Addressing {
    private static final FrameType[] MESSAGES = {FrameType.SEND_TO, FrameType.SEND_BROADCAST, FrameType.SEND_TO_LIST};

    private Addressing() {}

    /** Null for a frame that is no game message. */
    static @Nullable FrameType kindOf(FrameHeader frame) {
        return Arrays.stream(MESSAGES).filter(frame::is).findFirst().orElse(null);
    }

    /** Whether the sender's messages could reach others than the owner. */
    static boolean isTrusted(int sender, int owner, boolean authority) {
        return !authority || sender == owner;
    }

    /** Whether the frame is a message that may reach others once the session has another owner. */
    static boolean dependsOnOwner(FrameHeader frame, boolean authority) {
        return kindOf(frame) != null && (authority || (frame.is(FrameType.SEND_TO) && frame.target() == 0));
    }

    /** The list is sorted. */
    static IntPredicate recipients(FrameHeader frame, int sender, List<Integer> list, int owner, boolean authority) {
        int target = frame.target() == 0 ? owner : frame.target();
        boolean withSender = (frame.flags() & FrameHeader.FLAG_INCLUDE_SENDER) != 0;
        boolean allButList = (frame.flags() & FrameHeader.FLAG_ALL_BUT_LIST) != 0;
        IntPredicate addressed;
        if (frame.is(FrameType.SEND_TO)) {
            addressed = member -> member == target;
        } else if (frame.is(FrameType.SEND_TO_LIST)) {
            addressed = member -> (Collections.binarySearch(list, member) >= 0) != allButList;
        } else {
            addressed = member -> member != sender || withSender;
        }
        return isTrusted(sender, owner, authority) ? addressed : addressed.and(member -> member == owner);
    }
}
