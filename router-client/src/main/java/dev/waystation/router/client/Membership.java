package dev.waystation.router.client;

import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.FrameHeader;
import dev.waystation.protocol.internal.Kind;
import dev.waystation.protocol.internal.Lz4Block;
import dev.waystation.protocol.internal.MemberInfo;
import dev.waystation.protocol.internal.PayloadException;
import dev.waystation.protocol.internal.RouterMessage;
import dev.waystation.protocol.internal.SessionInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The network's side of a {@link Session}: it takes the seat, follows the members, and frames what is sent. */
final class Membership<M> implements Link.Role {
    /** More than a member takes in memory, for the bound on waiting events. */
    private static final int MEMBER_BYTES = 256;

    /** The request id of REGISTER_SESSION or JOIN_SESSION. Its refusal ends the link. */
    private static final int ENTRY_REQUEST = -3;

    /** Makes the event for a message, which is decoded only when the game polls it. */
    interface Arrivals<M> {
        Mailbox.Event<SessionListener<M>> of(Member from, byte[] payload);
    }

    final Link link;
    final Request<SessionListing> joined;
    final Request<Reason> closed;

    /** The members as of the last event that the game polled. */
    final Roster polledMembers = new Roster();

    private final Roster liveMembers = new Roster();
    private final Settings settings;
    private final Mailbox<SessionListener<M>> mailbox;
    private final ClientMessage entry;
    private final Arrivals<M> arrivals;
    private final FrameHeader outgoing = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);
    private @Nullable Greeting greeting;
    private @Nullable SessionInfo seat;
    private volatile @Nullable Member self;
    private volatile int maxPayload;

    Membership(
            Settings settings,
            Destination destination,
            ClientMessage entry,
            Mailbox<SessionListener<M>> mailbox,
            Arrivals<M> arrivals) {
        this.settings = settings;
        this.mailbox = mailbox;
        this.entry = entry;
        this.arrivals = arrivals;
        this.link = new Link(settings, destination, mailbox, this);
        this.joined = new Request<>("join", mailbox, this::leave);
        this.closed = new Request<>("close", mailbox);
    }

    void start() {
        synchronized (link) {
            link.start();
            link.enqueue(entry, ENTRY_REQUEST);
        }
    }

    void leave() {
        synchronized (link) {
            if (link.isOpen()) {
                link.enqueue(new ClientMessage.Leave(), Link.NO_ANSWER);
                // Only our router is known to answer a client that has already ended its output.
                if (greeting != null && greeting.hasDetails()) {
                    link.expectLeaveConfirmed();
                }
            }
            link.shutDown();
        }
    }

    @Nullable
    Member self() {
        return self;
    }

    int maxPayload() {
        return maxPayload;
    }

    boolean hasSendRoom() {
        return link.queuedBytes() < settings.sendQueueBytes();
    }

    SendResult send(Kind kind, int flags, int target, byte[] payload) {
        byte[] body = payload;
        int bodySize = payload.length;
        // Compressing takes long, so it is done without the lock, and not for a message that would be turned away.
        if (payload.length >= Lz4Block.WORTH_COMPRESSING_BYTES
                && admit(kind, target, payload).accepted()) {
            byte[] block = new byte[Lz4Block.maxSize(payload.length)];
            int blockSize = Lz4Block.compress(payload, 0, payload.length, block, 0);
            if (blockSize < payload.length) {
                body = block;
                bodySize = blockSize;
            }
        }
        synchronized (link) {
            SendResult result = admit(kind, target, payload);
            if (result.accepted()) {
                outgoing.init(kind, payload.length).flags(flags).target(target).request(Link.NO_ANSWER);
                if (bodySize < payload.length) {
                    outgoing.compressedBody(bodySize);
                }
                link.enqueue(outgoing.array(), FrameHeader.BYTES);
                link.enqueue(body, bodySize);
            }
            return result;
        }
    }

    private SendResult admit(Kind kind, int target, byte[] payload) {
        synchronized (link) {
            if (!link.isOpen()) {
                return link.isEnding() ? SendResult.CLOSED : SendResult.NOT_JOINED;
            }
            if (payload.length > maxPayload) {
                throw new MessageTooLargeException(payload.length, maxPayload);
            }
            if (kind == Kind.SEND_TO && liveMembers.find(target) == null) {
                return SendResult.NO_SUCH_MEMBER;
            }
            return hasSendRoom() ? SendResult.ACCEPTED : SendResult.QUEUE_FULL;
        }
    }

    @Override
    public void onWelcome(Greeting greeting) {
        this.greeting = greeting;
        this.maxPayload = greeting.maxPayload();
    }

    @Override
    public void onNotice(RouterMessage notice) throws PayloadException {
        if (notice instanceof RouterMessage.Registered registered) {
            seat = registered.session();
        } else if (notice instanceof RouterMessage.Joined entered) {
            seat = entered.session();
        } else if (notice instanceof RouterMessage.MemberList list) {
            onMemberList(list.members());
        } else if (notice instanceof RouterMessage.MemberJoined arrival) {
            onMemberJoined(arrival.member());
        } else if (notice instanceof RouterMessage.MemberLeft departure) {
            onMemberLeft(departure.member().id());
        }
    }

    private void onMemberList(List<MemberInfo> members) throws PayloadException {
        if (greeting == null || seat == null || self != null) {
            throw new PayloadException("a MEMBER_LIST that follows no join");
        }
        for (MemberInfo info : members) {
            polledMembers.add(seatMember(info));
        }
        self = member(greeting.welcome().networkId());
        SessionListing listing = SessionListing.of(greeting.address(), seat);
        link.opened();
        mailbox.post(listener -> listener.onJoined(listing));
        joined.succeed(listing);
    }

    private void onMemberJoined(MemberInfo info) throws PayloadException {
        if (self == null) {
            throw new PayloadException("a MEMBER_JOINED before the member list");
        }
        Member member = seatMember(info);
        mailbox.post(MEMBER_BYTES, listener -> {
            polledMembers.add(member);
            listener.onMemberJoined(member);
        });
    }

    private void onMemberLeft(int id) throws PayloadException {
        Member member = member(id);
        liveMembers.remove(id);
        mailbox.post(MEMBER_BYTES, listener -> {
            polledMembers.remove(id);
            listener.onMemberLeft(member);
        });
    }

    @Override
    public void onData(int sender, byte[] payload) throws PayloadException {
        mailbox.post(arrivals.of(member(sender), payload));
    }

    @Override
    public void onRequestDone(Request<?> request) {
        mailbox.post(listener -> listener.onRequestDone(request));
    }

    @Override
    public void onClosed(Reason reason) {
        mailbox.postLast(listener -> listener.onClosed(reason));
        joined.fail(reason);
        closed.succeed(reason);
    }

    private Member seatMember(MemberInfo info) throws PayloadException {
        Member member = new Member(info.id(), info.name().text(), info.owner());
        if (!liveMembers.add(member)) {
            throw new PayloadException("member " + info.id() + " is in the session twice");
        }
        return member;
    }

    private Member member(int id) throws PayloadException {
        Member member = liveMembers.find(id);
        if (member == null) {
            throw new PayloadException(Integer.toUnsignedString(id) + " is not a member of the session");
        }
        return member;
    }
}
