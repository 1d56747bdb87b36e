package dev.waystation.router.client.codec;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Composes a codec from those of its parts. The compiler checks that they fit, and nothing uses reflection. All are immutable.
 *
 * <pre>{@code
 * record Move(int turn, String square) {}
 * BufferCodec<Move> codec = record(Move::new, INT, Move::turn, STRING, Move::square);
 * }</pre>
 */
public final class Codecs {
    public static final BufferCodec<Boolean> BOOLEAN =
            BufferCodec.of((value, out) -> out.writeBoolean(value), MessageReader::readBoolean);
    public static final BufferCodec<Byte> BYTE =
            BufferCodec.of((value, out) -> out.writeByte(value), MessageReader::readByte);
    public static final BufferCodec<Short> SHORT =
            BufferCodec.of((value, out) -> out.writeShort(value), MessageReader::readShort);
    public static final BufferCodec<Integer> INT =
            BufferCodec.of((value, out) -> out.writeInt(value), MessageReader::readInt);
    public static final BufferCodec<Long> LONG =
            BufferCodec.of((value, out) -> out.writeLong(value), MessageReader::readLong);
    public static final BufferCodec<Float> FLOAT =
            BufferCodec.of((value, out) -> out.writeFloat(value), MessageReader::readFloat);
    public static final BufferCodec<Double> DOUBLE =
            BufferCodec.of((value, out) -> out.writeDouble(value), MessageReader::readDouble);
    public static final BufferCodec<String> STRING =
            BufferCodec.of((value, out) -> out.writeString(value), MessageReader::readString);
    public static final BufferCodec<byte[]> BYTES =
            BufferCodec.of((value, out) -> out.writeBytes(value), MessageReader::readBytes);
    public static final BufferCodec<Character> CHAR =
            BufferCodec.of((value, out) -> out.writeShort(value), in -> (char) in.readShort());

    /** To the nanosecond, as for the session's time. Writing one of over 292 years throws {@link ArithmeticException}. */
    public static final BufferCodec<Duration> DURATION =
            BufferCodec.of((value, out) -> out.writeLong(value.toNanos()), in -> Duration.ofNanos(in.readLong()));

    private Codecs() {}

    /** One of these constants, as in {@code oneOf(Colour.values())}. It travels as its place among them, so add new ones last. */
    public static <E extends Enum<E>> BufferCodec<E> oneOf(E[] constants) {
        List<E> all = List.of(constants);
        return BufferCodec.of(
                (value, out) -> {
                    int index = all.indexOf(value);
                    if (index < 0) {
                        throw new IllegalArgumentException(value + " is not one of " + all);
                    }
                    out.writeCount(index);
                },
                in -> all.get(in.readCount(all.size() - 1)));
    }

    /**
     * A list of at most {@code maxSize} elements, which is unmodifiable when it has been read. There has to be a bound, since
     * one byte from another player can stand for an object of any size. Writing a longer list throws {@link
     * IllegalArgumentException}.
     */
    public static <T extends @Nullable Object> BufferCodec<List<T>> list(BufferCodec<T> element, int maxSize) {
        if (maxSize < 0) {
            throw new IllegalArgumentException("a list cannot have at most " + maxSize + " elements");
        }
        return BufferCodec.of(
                (values, out) -> {
                    if (values.size() > maxSize) {
                        throw new IllegalArgumentException(
                                "a list of " + values.size() + " is over its codec's limit of " + maxSize);
                    }
                    out.writeCount(values.size());
                    for (T value : values) {
                        element.write(value, out);
                    }
                },
                in -> {
                    int count = in.readCount(maxSize);
                    List<T> values = new ArrayList<>(Math.min(count, in.remaining()));
                    for (int i = 0; i < count; i++) {
                        values.add(element.read(in));
                    }
                    return Collections.unmodifiableList(values);
                });
    }

    public static <T> BufferCodec<Optional<T>> optional(BufferCodec<T> present) {
        return BufferCodec.of(
                (value, out) -> {
                    out.writeBoolean(value.isPresent());
                    value.ifPresent(content -> present.write(content, out));
                },
                in -> in.readBoolean() ? Optional.of(present.read(in)) : Optional.empty());
    }

    /** For a field that may be null. It has the form of an {@link #optional}. */
    @SuppressWarnings("NullAway") // It does not follow nullable type arguments.
    public static <T> BufferCodec<@Nullable T> nullable(BufferCodec<T> present) {
        return new BufferCodec<@Nullable T>() {
            @Override
            public void write(@Nullable T value, MessageWriter out) {
                out.writeBoolean(value != null);
                if (value != null) {
                    present.write(value, out);
                }
            }

            @Override
            public @Nullable T read(MessageReader in) throws IOException {
                return in.readBoolean() ? present.read(in) : null;
            }
        };
    }

    /** A record with no fields, which takes no bytes. */
    public static <R> BufferCodec<R> record(Supplier<R> constructor) {
        return BufferCodec.of((value, out) -> {}, in -> constructor.get());
    }

    /**
     * A record, or any class, from its constructor and then the codec and the accessor of each field, in the constructor's
     * order. A constructor that throws makes the message unreadable. For more than eight fields, nest records.
     */
    public static <R, A extends @Nullable Object> BufferCodec<R> record(
            Function<A, R> constructor, BufferCodec<A> a, Function<R, A> getA) {
        return BufferCodec.of((value, out) -> a.write(getA.apply(value), out), in -> constructor.apply(a.read(in)));
    }

    public static <R, A extends @Nullable Object, B extends @Nullable Object> BufferCodec<R> record(
            BiFunction<A, B, R> constructor,
            BufferCodec<A> a,
            Function<R, A> getA,
            BufferCodec<B> b,
            Function<R, B> getB) {
        return BufferCodec.of(
                (value, out) -> {
                    a.write(getA.apply(value), out);
                    b.write(getB.apply(value), out);
                },
                in -> constructor.apply(a.read(in), b.read(in)));
    }

    public static <R, A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>
            BufferCodec<R> record(
                    Constructor3<A, B, C, R> constructor,
                    BufferCodec<A> a,
                    Function<R, A> getA,
                    BufferCodec<B> b,
                    Function<R, B> getB,
                    BufferCodec<C> c,
                    Function<R, C> getC) {
        return BufferCodec.of(
                (value, out) -> {
                    a.write(getA.apply(value), out);
                    b.write(getB.apply(value), out);
                    c.write(getC.apply(value), out);
                },
                in -> constructor.apply(a.read(in), b.read(in), c.read(in)));
    }

    public static <
                    R,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object>
            BufferCodec<R> record(
                    Constructor4<A, B, C, D, R> constructor,
                    BufferCodec<A> a,
                    Function<R, A> getA,
                    BufferCodec<B> b,
                    Function<R, B> getB,
                    BufferCodec<C> c,
                    Function<R, C> getC,
                    BufferCodec<D> d,
                    Function<R, D> getD) {
        return BufferCodec.of(
                (value, out) -> {
                    a.write(getA.apply(value), out);
                    b.write(getB.apply(value), out);
                    c.write(getC.apply(value), out);
                    d.write(getD.apply(value), out);
                },
                in -> constructor.apply(a.read(in), b.read(in), c.read(in), d.read(in)));
    }

    public static <
                    R,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object>
            BufferCodec<R> record(
                    Constructor5<A, B, C, D, E, R> constructor,
                    BufferCodec<A> a,
                    Function<R, A> getA,
                    BufferCodec<B> b,
                    Function<R, B> getB,
                    BufferCodec<C> c,
                    Function<R, C> getC,
                    BufferCodec<D> d,
                    Function<R, D> getD,
                    BufferCodec<E> e,
                    Function<R, E> getE) {
        return BufferCodec.of(
                (value, out) -> {
                    a.write(getA.apply(value), out);
                    b.write(getB.apply(value), out);
                    c.write(getC.apply(value), out);
                    d.write(getD.apply(value), out);
                    e.write(getE.apply(value), out);
                },
                in -> constructor.apply(a.read(in), b.read(in), c.read(in), d.read(in), e.read(in)));
    }

    public static <
                    R,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    F extends @Nullable Object>
            BufferCodec<R> record(
                    Constructor6<A, B, C, D, E, F, R> constructor,
                    BufferCodec<A> a,
                    Function<R, A> getA,
                    BufferCodec<B> b,
                    Function<R, B> getB,
                    BufferCodec<C> c,
                    Function<R, C> getC,
                    BufferCodec<D> d,
                    Function<R, D> getD,
                    BufferCodec<E> e,
                    Function<R, E> getE,
                    BufferCodec<F> f,
                    Function<R, F> getF) {
        return BufferCodec.of(
                (value, out) -> {
                    a.write(getA.apply(value), out);
                    b.write(getB.apply(value), out);
                    c.write(getC.apply(value), out);
                    d.write(getD.apply(value), out);
                    e.write(getE.apply(value), out);
                    f.write(getF.apply(value), out);
                },
                in -> constructor.apply(a.read(in), b.read(in), c.read(in), d.read(in), e.read(in), f.read(in)));
    }

    public static <
                    R,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    F extends @Nullable Object,
                    G extends @Nullable Object>
            BufferCodec<R> record(
                    Constructor7<A, B, C, D, E, F, G, R> constructor,
                    BufferCodec<A> a,
                    Function<R, A> getA,
                    BufferCodec<B> b,
                    Function<R, B> getB,
                    BufferCodec<C> c,
                    Function<R, C> getC,
                    BufferCodec<D> d,
                    Function<R, D> getD,
                    BufferCodec<E> e,
                    Function<R, E> getE,
                    BufferCodec<F> f,
                    Function<R, F> getF,
                    BufferCodec<G> g,
                    Function<R, G> getG) {
        return BufferCodec.of(
                (value, out) -> {
                    a.write(getA.apply(value), out);
                    b.write(getB.apply(value), out);
                    c.write(getC.apply(value), out);
                    d.write(getD.apply(value), out);
                    e.write(getE.apply(value), out);
                    f.write(getF.apply(value), out);
                    g.write(getG.apply(value), out);
                },
                in -> constructor.apply(
                        a.read(in), b.read(in), c.read(in), d.read(in), e.read(in), f.read(in), g.read(in)));
    }

    public static <
                    R,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    E extends @Nullable Object,
                    F extends @Nullable Object,
                    G extends @Nullable Object,
                    H extends @Nullable Object>
            BufferCodec<R> record(
                    Constructor8<A, B, C, D, E, F, G, H, R> constructor,
                    BufferCodec<A> a,
                    Function<R, A> getA,
                    BufferCodec<B> b,
                    Function<R, B> getB,
                    BufferCodec<C> c,
                    Function<R, C> getC,
                    BufferCodec<D> d,
                    Function<R, D> getD,
                    BufferCodec<E> e,
                    Function<R, E> getE,
                    BufferCodec<F> f,
                    Function<R, F> getF,
                    BufferCodec<G> g,
                    Function<R, G> getG,
                    BufferCodec<H> h,
                    Function<R, H> getH) {
        return BufferCodec.of(
                (value, out) -> {
                    a.write(getA.apply(value), out);
                    b.write(getB.apply(value), out);
                    c.write(getC.apply(value), out);
                    d.write(getD.apply(value), out);
                    e.write(getE.apply(value), out);
                    f.write(getF.apply(value), out);
                    g.write(getG.apply(value), out);
                    h.write(getH.apply(value), out);
                },
                in -> constructor.apply(
                        a.read(in),
                        b.read(in),
                        c.read(in),
                        d.read(in),
                        e.read(in),
                        f.read(in),
                        g.read(in),
                        h.read(in)));
    }

    /** A constructor with 3 parameters. */
    @FunctionalInterface
    public interface Constructor3<
            A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object, R> {
        R apply(A a, B b, C c);
    }

    /** A constructor with 4 parameters. */
    @FunctionalInterface
    public interface Constructor4<
            A extends @Nullable Object,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object,
            R> {
        R apply(A a, B b, C c, D d);
    }

    /** A constructor with 5 parameters. */
    @FunctionalInterface
    public interface Constructor5<
            A extends @Nullable Object,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object,
            E extends @Nullable Object,
            R> {
        R apply(A a, B b, C c, D d, E e);
    }

    /** A constructor with 6 parameters. */
    @FunctionalInterface
    public interface Constructor6<
            A extends @Nullable Object,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object,
            E extends @Nullable Object,
            F extends @Nullable Object,
            R> {
        R apply(A a, B b, C c, D d, E e, F f);
    }

    /** A constructor with 7 parameters. */
    @FunctionalInterface
    public interface Constructor7<
            A extends @Nullable Object,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object,
            E extends @Nullable Object,
            F extends @Nullable Object,
            G extends @Nullable Object,
            R> {
        R apply(A a, B b, C c, D d, E e, F f, G g);
    }

    /** A constructor with 8 parameters. */
    @FunctionalInterface
    public interface Constructor8<
            A extends @Nullable Object,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object,
            E extends @Nullable Object,
            F extends @Nullable Object,
            G extends @Nullable Object,
            H extends @Nullable Object,
            R> {
        R apply(A a, B b, C c, D d, E e, F f, G g, H h);
    }
}
