package dev.waystation.router.client.internal.session;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.lane.LaneValue;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LinkQuality;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.TrafficObserver;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.lane.Lane;
import dev.waystation.router.client.internal.link.ResumableLink;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Encodes the game's latest values and unreliable messages on the threads that send them, and leaves them in the lane. */
public final class LaneSender<M> implements Lane.Recipient<SessionListener<M>> {
    private final ResumableLink link;
    private final MemberTracker<M> members;
    private final MessageSender<M> sender;
    private final MessageReceiver<M> receiver;
    private final Codec<M> codec;
    private final Supplier<TrafficObserver<? super M>> observer;
    private final FrameHeader header = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);

    /** Null until the seat is taken. Guarded by the link. */
    @Nullable
    Lane<SessionListener<M>> lane;

    LaneSender(
            ResumableLink link,
            MemberTracker<M> members,
            MessageSender<M> sender,
            MessageReceiver<M> receiver,
            Codec<M> codec,
            Supplier<TrafficObserver<? super M>> observer) {
        this.link = link;
        this.members = members;
        this.sender = sender;
        this.receiver = receiver;
        this.codec = codec;
        this.observer = observer;
    }

    /** With no member it is a broadcast, and with no key it is unreliable. */
    public SendResult send(OptionalInt member, OptionalInt key, M message) {
        byte[] payload = codec.encode(message);
        SendResult result = put(member, key, payload);
        if (member.isPresent()) {
            observer.get().onSend(member.getAsInt(), message, payload.length, result);
        } else {
            observer.get().onBroadcast(false, message, payload.length, result);
        }
        return result;
    }

    public void forget(int key) {
        synchronized (link) {
            if (lane != null) {
                lane.forget(key);
            }
        }
    }

    public LinkQuality quality() {
        synchronized (link) {
            return lane == null
                    ? new LinkQuality(LinkQuality.Path.LINK, 0, Duration.ZERO, Duration.ZERO, Map.of())
                    : lane.quality();
        }
    }

    @Override
    public @Nullable Member member(int id) {
        return members.find(id);
    }

    @Override
    public EventQueue.Event<SessionListener<M>> eventFor(Member from, byte[] bytes, int size) {
        return receiver.eventFor(from, header.init(FrameType.GAME_DATA, size), bytes, 0, size);
    }

    private SendResult put(OptionalInt member, OptionalInt key, byte[] payload) {
        synchronized (link) {
            if (lane == null || !link.isOpen()) {
                return link.isEnding() ? SendResult.CLOSED : SendResult.NOT_JOINED;
            }
            int limit = Math.min(lane.maxValueBytes(), sender.maxMessageBytes());
            if (payload.length > limit) {
                String remedy = "a latest value or an unreliable message has at most " + limit
                        + "; spread it over several keys, or send it reliably";
                throw ApiAccess.get().tooLarge(payload.length, remedy);
            }
            if (member.isPresent() && !members.has(member.getAsInt())) {
                return SendResult.NO_SUCH_MEMBER;
            }
            int target = member.orElse(LaneValue.EVERYONE);
            if (!sender.isAllowed(member.isPresent() ? FrameType.SEND_TO : FrameType.SEND_BROADCAST, target)) {
                return SendResult.NOT_ALLOWED;
            }
            if (key.isPresent()) {
                lane.putLatest(target, key.getAsInt(), payload, payload.length);
                return SendResult.ACCEPTED;
            }
            return lane.putUnreliable(target, payload, payload.length) ? SendResult.ACCEPTED : SendResult.QUEUE_FULL;
        }
    }
}
