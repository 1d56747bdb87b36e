package dev.waystation.router.core.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.FrameHeader;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class BacklogTest {
    @Property(tries = 200, seed = "47800", shrinking = ShrinkingMode.OFF)
    void behavesAsAQueueOfFramesAndReturnsEveryPage(@ForAll long seed) {
        Random random = new Random(seed);
        PagePool pool = new PagePool(Slab.Source.HEAP, 1 << 20);
        PageChain input = new PageChain(pool);
        Backlog backlog = new Backlog(pool, new Backlog.Scratch());
        Deque<ByteBuffer> expected = new ArrayDeque<>();
        for (int step = 0; step < 60; step++) {
            // Sizes around a page's, so that frames often start and end exactly on a boundary.
            int size = random.nextBoolean()
                    ? 1 + random.nextInt(9000)
                    : Page.BYTES - FrameHeader.BYTES * random.nextInt(2);
            byte[] frame = Frames.broadcast(Frames.noise(size, step));
            switch (random.nextInt(8)) {
                case 0, 1 -> {
                    backlog.add(frame, 0, frame.length);
                    expected.add(ByteBuffer.wrap(frame));
                }
                case 2, 3 -> {
                    addShared(backlog, input, frame, Frames.noise(random.nextInt(3) * random.nextInt(5000), -step));
                    expected.add(ByteBuffer.wrap(frame));
                }
                case 4 -> {
                    backlog.dropUnstarted();
                    expected.removeIf(waiting -> waiting.position() == 0);
                }
                default -> {
                    int count = (int) Math.min(backlog.size(), random.nextBoolean() ? random.nextInt(60) : size);
                    backlog.remove(count);
                    removeFrom(expected, count);
                }
            }
            assertThat(Arrays.equals(contents(backlog), contents(expected)))
                    .as("step %d", step)
                    .isTrue();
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

    private static void removeFrom(Deque<ByteBuffer> frames, int count) {
        for (int left = count; left > 0; ) {
            ByteBuffer first = frames.getFirst();
            int part = Math.min(left, first.remaining());
            first.position(first.position() + part);
            left -= part;
            frames.removeIf(frame -> !frame.hasRemaining());
        }
    }

    private static byte[] contents(Backlog backlog) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        backlog.visit((slab, offset, length) -> {
            bytes.write(slab.bytes().array(), offset, length);
            return true;
        });
        assertThat(backlog.size()).isEqualTo(bytes.size());
        return bytes.toByteArray();
    }

    private static byte[] contents(Deque<ByteBuffer> frames) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        frames.forEach(frame -> bytes.write(frame.array(), frame.arrayOffset() + frame.position(), frame.remaining()));
        return bytes.toByteArray();
    }
}
