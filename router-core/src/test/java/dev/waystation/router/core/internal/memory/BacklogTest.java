package dev.waystation.router.core.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.port.Slab;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class BacklogTest {
    private static final class Model {
        final ByteArrayOutputStream stream = new ByteArrayOutputStream();
        final TreeSet<Long> boundaries = new TreeSet<>(Set.of(0L));
        long start;
        long sent;

        void add(byte[] frame) {
            stream.writeBytes(frame);
            boundaries.add((long) stream.size());
        }

        void dropUnstarted() {
            long end = boundaries.ceiling(sent);
            byte[] kept = Arrays.copyOf(stream.toByteArray(), (int) end);
            stream.reset();
            stream.writeBytes(kept);
            boundaries.tailSet(end, false).clear();
        }

        byte[] from(long position) {
            return Arrays.copyOfRange(stream.toByteArray(), (int) position, stream.size());
        }
    }

    @Property(tries = 200, seed = "47800", shrinking = ShrinkingMode.OFF)
    void behavesAsALogOfFramesAndReturnsEveryPage(@ForAll long seed) {
        Random random = new Random(seed);
        PagePool pool = new PagePool(Slab.Source.HEAP, 1 << 20);
        PageChain input = new PageChain(pool);
        Backlog backlog = new Backlog(pool, new BacklogReader());
        Model model = new Model();
        for (int step = 0; step < 60; step++) {
            // Sizes around a page's, so that frames often start and end exactly on a boundary.
            int size = random.nextBoolean()
                    ? 1 + random.nextInt(9000)
                    : Page.BYTES - FrameHeader.BYTES * random.nextInt(2);
            byte[] frame = Frames.broadcast(Frames.noise(size, step));
            long somewhereSent = random.nextBoolean() ? model.sent : random.nextLong(model.start, model.sent + 1);
            switch (random.nextInt(12)) {
                case 0, 1 -> {
                    backlog.add(frame, 0, frame.length);
                    model.add(frame);
                }
                case 2, 3 -> {
                    addShared(backlog, input, frame, Frames.noise(random.nextInt(3) * random.nextInt(5000), -step));
                    model.add(frame);
                }
                case 4 -> {
                    backlog.dropUnstarted();
                    model.dropUnstarted();
                }
                case 5, 6 -> {
                    backlog.release(somewhereSent);
                    model.start = somewhereSent;
                }
                case 7 -> {
                    long boundary = model.boundaries.floor(somewhereSent);
                    long position = random.nextBoolean() && boundary >= model.start ? boundary : somewhereSent;
                    assertThat(backlog.rewind(position)).isEqualTo(position == boundary);
                    model.sent = position == boundary ? position : model.sent;
                }
                default -> {
                    long count = Math.min(backlog.end() - model.sent, random.nextBoolean() ? random.nextInt(60) : size);
                    backlog.markSent(count);
                    model.sent += count;
                }
            }
            assertThat(Arrays.equals(contents(backlog, model.start), model.from(model.start)))
                    .as("step %d", step)
                    .isTrue();
            assertThat(Arrays.equals(contents(backlog, backlog.sent()), model.from(model.sent)))
                    .as("step %d", step)
                    .isTrue();
            assertThat(backlog.frameEnd()).isEqualTo(model.boundaries.ceiling(model.sent));
            assertThat(backlog.heldBytes()).isEqualTo(pool.used());
        }
        backlog.clear();
        assertThat(pool.used()).isZero();
    }

    private static void addShared(Backlog backlog, PageChain input, byte[] frame, byte[] following) {
        input.append(ByteBuffer.wrap(Frames.join(frame, following)));
        input.skip(FrameHeader.BYTES);
        SharedBody body = input.detach(frame.length - FrameHeader.BYTES);
        backlog.add(new FrameHeader().wrap(frame, 0), body);
        body.release();

        input.append(new byte[] {42}, 0, 1);
        byte[] rest = new byte[(int) input.size()];
        input.peek(0, rest, rest.length);
        assertThat(rest).isEqualTo(Frames.join(following, new byte[] {42}));
        input.clear();
    }

    private static byte[] contents(Backlog backlog, long from) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BacklogReader reader = new BacklogReader();
        reader.seek(backlog, from);
        reader.show(backlog.end() - from, (slab, offset, length) -> {
            bytes.write(slab.bytes().array(), offset, length);
            return true;
        });
        return bytes.toByteArray();
    }
}
