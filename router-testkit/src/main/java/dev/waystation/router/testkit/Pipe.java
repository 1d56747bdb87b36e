package dev.waystation.router.testkit;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** One direction of a TCP connection, from the sender's buffer to the far end. It may delay, but never reorders. */
final class Pipe {
    enum Kind {
        OPEN,
        DATA,
        END,
        RESET
    }

    interface Receiver {
        void onSegment(Kind kind, ByteBuffer bytes);
    }

    private record Segment(Kind kind, ByteBuffer bytes, boolean background) {
        int news() {
            return background ? 0 : 1;
        }
    }

    private record Flight(Segment segment, long arrival) {}

    private static final ByteBuffer NO_BYTES = ByteBuffer.allocate(0);

    private final VirtualClock clock;
    private final Route route;
    private final Receiver receiver;
    private final Deque<Segment> unsent = new ArrayDeque<>();
    private final Deque<Flight> flights = new ArrayDeque<>();
    private final VirtualClock.Alarm departure;
    private final VirtualClock.Alarm landing;
    private long busyUntil;
    private int unsentNews;
    private int flyingNews;

    Pipe(VirtualClock clock, Route route, Receiver receiver) {
        this.clock = clock;
        this.route = route;
        this.receiver = receiver;
        this.departure = clock.alarm(this::depart);
        this.landing = clock.alarm(this::land);
    }

    /** The pipe keeps the buffer. */
    void send(ByteBuffer bytes) {
        add(new Segment(Kind.DATA, bytes, clock.isInBackground()));
    }

    void signal(Kind kind) {
        add(new Segment(kind, NO_BYTES, false));
    }

    private void add(Segment segment) {
        unsent.add(segment);
        unsentNews += segment.news();
        proceed();
    }

    void dropUnsent() {
        unsent.clear();
        unsentNews = 0;
        departure.cancel();
    }

    void dropAll() {
        dropUnsent();
        flights.clear();
        flyingNews = 0;
        landing.cancel();
    }

    /** Sets the alarms. To be called also when a silent route comes back early. */
    void proceed() {
        if (!unsent.isEmpty()) {
            departure.ringBy(Math.max(busyUntil, route.silentUntil()), unsentNews == 0);
        }
        if (!flights.isEmpty()) {
            landing.ringBy(Math.max(flights.element().arrival(), route.silentUntil()), flyingNews == 0);
        }
    }

    /** One segment at a time, so that connections take turns on a narrow line. */
    private void depart() {
        if (route.silentUntil() <= clock.now()) {
            Segment segment = nextSegment();
            busyUntil = route.transmit(clock.now(), segment.bytes().remaining());
            flights.add(new Flight(segment, busyUntil + route.nextDelayNanos() + route.retransmissionNanos()));
            flyingNews += segment.news();
        }
        proceed();
    }

    private Segment nextSegment() {
        ByteBuffer bytes = unsent.element().bytes();
        int size = route.nextSegmentBytes();
        if (size >= bytes.remaining()) {
            unsentNews -= unsent.element().news();
            return unsent.remove();
        }
        ByteBuffer part = bytes.slice(bytes.position(), size);
        bytes.position(bytes.position() + size);
        return new Segment(Kind.DATA, part, unsent.element().background());
    }

    /** The receiver sets its alarm before this sets its own, so it reads each piece of a split stream by itself. */
    private void land() {
        if (route.silentUntil() <= clock.now()) {
            Segment segment = flights.remove().segment();
            flyingNews -= segment.news();
            receiver.onSegment(segment.kind(), segment.bytes());
        }
        proceed();
    }
}
