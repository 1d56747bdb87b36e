package dev.waystation.router.core.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.port.Slab;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class BacklogTest {
    private static final BacklogReader READER = new BacklogReader(Slab.Source.HEAP);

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
        MemoryAccount account = new MemoryAccount(pool);
        PageChain input = new PageChain(account);
        SharedLog log = new SharedLog(account);
        Backlog backlog = new Backlog(account, READER);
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
                    addShared(
                            backlog, log, input, frame, Frames.noise(random.nextInt(3) * random.nextInt(5000), -step));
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

    @Property(tries = 100, seed = "47800", shrinking = ShrinkingMode.OFF)
    void eachMemberReadsItsPartOfOneLogAddressedToItself(@ForAll long seed) {
        Random random = new Random(seed);
        PagePool pool = new PagePool(Slab.Source.HEAP, 1 << 20);
        MemoryAccount account = new MemoryAccount(pool);
        SharedLog log = new SharedLog(account);
        List<Backlog> backlogs =
                Stream.generate(() -> new Backlog(account, READER)).limit(3).toList();
        List<Model> models = Stream.generate(Model::new).limit(3).toList();

        for (int step = 0; step < 200; step++) {
            byte[] frame = Frames.broadcast(Frames.noise(random.nextInt(1 << random.nextInt(13)), step));
            Chunk chunk = log.addFrames(Frames.join(frame, frame), 0, 2 * frame.length, 2);
            for (int id = 0; id < 3; id++) {
                Backlog backlog = backlogs.get(id);
                Model model = models.get(id);
                backlog.setRecipient(id);
                new FrameHeader().wrap(frame, 0).target(id);
                if (random.nextInt(5) > 0) {
                    backlog.add(chunk);
                    model.add(frame);
                    model.add(frame);
                } else if (random.nextBoolean()) {
                    backlog.add(frame, 0, frame.length);
                    model.add(frame);
                }
                if (random.nextInt(4) == 0 || backlog.size() > 100_000) {
                    long count = random.nextLong(backlog.end() - model.sent + 1);
                    backlog.markSent(count);
                    model.sent += count;
                    model.start = random.nextLong(model.start, model.sent + 1);
                    backlog.release(model.start);
                    assertThat(Arrays.equals(contents(backlog, model.sent), model.from(model.sent)))
                            .isTrue();
                    assertThat(Arrays.equals(contents(backlog, model.start), model.from(model.start)))
                            .isTrue();
                }
            }
            chunk.release();
        }
        backlogs.get(0).dropUnstarted();
        backlogs.forEach(Backlog::clear);
        assertThat(pool.used()).isZero();
    }

    private static void addShared(Backlog backlog, SharedLog log, PageChain input, byte[] frame, byte[] following) {
        input.append(ByteBuffer.wrap(Frames.join(frame, following)));
        input.skip(FrameHeader.BYTES);
        Chunk body = log.adoptBody(input, frame.length - FrameHeader.BYTES);
        backlog.add(frame, 0, FrameHeader.BYTES);
        backlog.add(body);
        body.release();

        input.append(new byte[] {42}, 0, 1);
        byte[] rest = new byte[(int) input.size()];
        input.peek(0, rest, rest.length);
        assertThat(rest).isEqualTo(Frames.join(following, new byte[] {42}));
        input.clear();
    }

    private static byte[] contents(Backlog backlog, long from) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        READER.seek(backlog, from);
        READER.show(backlog.end() - from, (slab, offset, length) -> {
            bytes.write(slab.bytes().array(), offset, length);
            return true;
        });
        return bytes.toByteArray();
    }
}
