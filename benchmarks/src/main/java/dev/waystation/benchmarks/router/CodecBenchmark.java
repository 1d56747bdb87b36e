package dev.waystation.benchmarks.router;

import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.lz4.Lz4Dictionary;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.WireException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The cost of one frame, and of one LZ4 block that holds a mebibyte. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class CodecBenchmark {
    private final byte[] frame = Payloads.frame(FrameType.GAME_DATA, 64).array();
    private final FrameHeader header = new FrameHeader();
    private final byte[] large = Payloads.halfCompressible(1 << 20);
    private final byte[] block = new byte[Lz4Block.maxSize(large.length)];
    private final int blockSize = Lz4Block.compress(large, 0, large.length, block, 0);
    private final byte[] output = new byte[block.length];
    private byte[] decoded = {};
    private final FrameDecoder decoder = new FrameDecoder((kind, unused, payload) -> decoded = payload);

    @Benchmark
    public int checkHeader() throws FramingException {
        return header.wrap(frame, 0).checkSize() + header.checkFields().code();
    }

    @Benchmark
    public byte[] decodeSmallFrame() throws WireException {
        decoder.feed(frame, 0, frame.length);
        return decoded;
    }

    @Benchmark
    public void checkBlock() throws FramingException {
        Lz4Block.check(block, 0, blockSize, large.length);
    }

    @Benchmark
    public boolean decodeBlock() throws FramingException {
        return Lz4Block.decode(block, 0, blockSize, Lz4Dictionary.NONE, output, 0, large.length);
    }

    @Benchmark
    public int compressBlock() {
        return Lz4Block.compress(large, 0, large.length, output, 0);
    }
}
