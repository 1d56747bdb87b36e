package dev.waystation.router.client.game;

import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.codec.BufferCodec;
import dev.waystation.router.client.codec.MessageReader;
import dev.waystation.router.client.codec.MessageWriter;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * A codec for a game with several kinds of message. Each travels as its id, in two bytes with the high one first, and then
 * whatever its codec wrote. A message that is unknown, cut short, too long or refused by its reader becomes {@link
 * SessionListener#onUnreadable}. Immutable.
 *
 * <pre>{@code
 * MessageTypes<Message> types = MessageTypes.of(Message.class)
 *         .with(1, Chat.class, record(Chat::new, STRING, Chat::text))
 *         .with(2, Move.class, record(Move::new, INT, Move::turn, STRING, Move::square));
 * }</pre>
 *
 * @param <M> the type that all the messages share
 */
public final class MessageTypes<M> implements BufferCodec<M> {
    private static final int MAX_ID = 0xFFFF;
    private static final int ID_BYTES = 2;

    /** Writes the fields of one kind of message. */
    @FunctionalInterface
    public interface Writer<T> {
        void write(T message, DataOutputStream out) throws IOException;
    }

    /** Reads back what the {@link Writer} wrote. */
    @FunctionalInterface
    public interface Reader<T> {
        /** Another player chose these bytes: check a count against {@code in.available()} before allocating for it. */
        T read(DataInputStream in) throws IOException;
    }

    private record Type<T>(int id, Class<T> javaClass, BufferCodec<T> codec) {
        void write(Object message, MessageWriter out) {
            codec.write(javaClass.cast(message), out.writeShort(id));
        }

        @Override
        public String toString() {
            return describe(id, javaClass);
        }
    }

    private final Class<M> base;
    private final List<Type<? extends M>> types;

    /** Those of the types, in the same order, which is ascending. A map would box each id that arrives. */
    private final int[] ids;

    private final Map<Class<?>, Type<? extends M>> byClass = new HashMap<>();

    private MessageTypes(Class<M> base, List<Type<? extends M>> types) {
        this.base = base;
        this.types = types;
        this.ids = types.stream().mapToInt(Type::id).toArray();
        types.forEach(type -> byClass.put(type.javaClass(), type));
    }

    /** A codec that knows no kind of message yet. */
    public static <M> MessageTypes<M> of(Class<M> base) {
        return new MessageTypes<>(base, List.of());
    }

    /**
     * A copy that also knows this kind of message.
     *
     * @param id from 0 to 65535; it must mean the same to every player
     * @param type the exact class of the messages, or their enum
     * @throws IllegalArgumentException if the id is out of range, or the id or the class is taken
     */
    public <T extends M> MessageTypes<M> with(int id, Class<T> type, BufferCodec<T> codec) {
        Type<T> added = new Type<>(id, type, codec);
        if (id < 0 || id > MAX_ID) {
            throw new IllegalArgumentException("cannot add " + added + "; use an id from 0 to " + MAX_ID);
        }
        int place = Arrays.binarySearch(ids, id);
        Type<? extends M> taken = place >= 0 ? types.get(place) : byClass.get(type);
        if (taken != null) {
            throw new IllegalArgumentException("cannot add " + added + ", because there is " + taken + " already");
        }
        List<Type<? extends M>> more = new ArrayList<>(types);
        more.add(-place - 1, added);
        return new MessageTypes<>(base, more);
    }

    /** Like {@link #with(int, Class, BufferCodec)}, for a kind that is written to and read from streams. */
    public <T extends M> MessageTypes<M> with(
            int id, Class<T> type, Writer<? super T> writer, Reader<? extends T> reader) {
        BiConsumer<T, MessageWriter> throughStream = (message, out) -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try {
                writer.write(message, new DataOutputStream(bytes));
            } catch (IOException e) {
                throw new UncheckedIOException("cannot write " + describe(id, type) + ": " + e.getMessage(), e);
            }
            out.writeRaw(bytes.toByteArray(), 0, bytes.size());
        };
        return with(id, type, BufferCodec.of(throughStream, in -> reader.read(new DataInputStream(in.asStream()))));
    }

    /**
     * The id that this message travels under.
     *
     * @throws IllegalArgumentException if its class was not added
     */
    public int idOf(M message) {
        return typeOf(message).id();
    }

    /**
     * Writes the id and then the message.
     *
     * @throws IllegalArgumentException if the message's class was not added
     * @throws UncheckedIOException if its writer fails
     */
    @Override
    public void write(M message, MessageWriter out) {
        typeOf(message).write(message, out);
    }

    /**
     * Reads the id and then the message.
     *
     * @throws UnknownMessageException if no kind of message has that id
     */
    @Override
    public M read(MessageReader in) throws IOException {
        return read(in, false);
    }

    @Override
    public M readWhole(MessageReader in) throws IOException {
        return read(in, true);
    }

    private M read(MessageReader in, boolean whole) throws IOException {
        int size = in.remaining();
        if (size < ID_BYTES) {
            throw new IOException("the message is too short to hold an id");
        }
        int id = in.readShort() & MAX_ID;
        int place = Arrays.binarySearch(ids, id);
        if (place < 0) {
            throw new UnknownMessageException(id);
        }
        Type<? extends M> type = types.get(place);
        M message;
        try {
            message = type.codec().read(in);
        } catch (EOFException e) {
            throw new IOException(type + " ends too soon, after " + size + " bytes", e);
        } catch (IOException | RuntimeException e) {
            throw new IOException("cannot read " + type + ": " + e, e);
        }
        if (whole && in.remaining() > 0) {
            throw new IOException(type + " has " + in.remaining() + " more bytes than its reader took");
        }
        return message;
    }

    private static String describe(int id, Class<?> type) {
        return "message " + id + " (" + type.getSimpleName() + ")";
    }

    private Type<? extends M> typeOf(M message) {
        // An enum constant with a body has a class of its own.
        Class<?> javaClass = message instanceof Enum<?> constant ? constant.getDeclaringClass() : message.getClass();
        Type<? extends M> type = byClass.get(javaClass);
        if (type == null) {
            throw new IllegalArgumentException(
                    javaClass.getName() + " has no id; add it to the MessageTypes of " + base.getSimpleName());
        }
        return type;
    }
}
