package dev.waystation.router.service.internal.loop;

import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.port.Slab;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.util.internal.PlatformDependent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** The memory outside the heap that a router keeps until it stops, from which sockets read and write without a copy. */
public final class NativeMemory implements Slab.Source {
    /** The budget can be passed for a moment by the message being routed, and the sockets have buffers of their own. */
    private static final long HEADROOM_BYTES = 32 << 20;

    private final ByteBufAllocator allocator = new UnpooledByteBufAllocator(true);
    private final List<ByteBuf> blocks = new ArrayList<>();
    private final ToLongFunction<ByteBuffer> addressOf;

    public NativeMemory(ToLongFunction<ByteBuffer> addressOf) {
        this.addressOf = addressOf;
    }

    /** Lowers the default budget to what this JVM can give, and refuses a chosen one that it cannot. */
    public static Limits fit(Limits limits) {
        return fit(limits, PlatformDependent.maxDirectMemory());
    }

    public static Limits fit(Limits limits, long available) {
        long wanted = limits.get(Limit.MEMORY);
        long possible = Math.max(available / 2, available - HEADROOM_BYTES);
        if (wanted <= possible) {
            return limits;
        }
        if (!limits.isSet(Limit.MEMORY)) {
            return limits.with(Limit.MEMORY, possible);
        }
        throw new IllegalArgumentException(
                "memory (%s) does not fit in this JVM; lower it to %s MiB, or start Java with -XX:MaxDirectMemorySize=%sm"
                        .formatted(Limit.MEMORY.format(wanted), possible >> 20, ((wanted + HEADROOM_BYTES) >> 20) + 1));
    }

    @Override
    public Slab allocate(int size) {
        ByteBuf block = allocator.directBuffer(size, size);
        blocks.add(block);
        ByteBuffer bytes = block.nioBuffer(0, size);
        return new Slab(bytes, addressOf.applyAsLong(bytes));
    }

    /** Only once the event loop has ended. */
    public void release() {
        blocks.forEach(ByteBuf::release);
        blocks.clear();
    }
}
