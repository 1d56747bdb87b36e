package dev.waystation.router.client.game;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.SessionListener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/**
 * A codec for a game with several kinds of message. Each travels as its id, in two bytes with the high one first, and then
 * whatever its writer wrote. A message that is unknown, cut short, too long or refused by its reader becomes {@link
 * SessionListener#onUnreadable}. Immutable.
 *
 * <pre>{@code
 * MessageTypes<Message> types = MessageTypes.of(Message.class)
 *         .with(1, Chat.class, (chat, out) -> out.writeUTF(chat.text()), in -> new Chat(in.readUTF()))
 *         .with(2, Move.class, Move::write, Move::read);
 * }</pre>
 *
 * @param <M> the type that all the messages share
 */
public final class MessageTypes<M> implements Codec<M> {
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

    private record Type<T>(int id, Class<T> javaClass, Writer<? super T> writer, Reader<? extends T> reader) {
        void write(Object message, DataOutputStream out) throws IOException {
            out.writeShort(id);
            writer.write(javaClass.cast(message), out);
        }

        @Override
        public String toString() {
            return "message " + id + " (" + javaClass.getSimpleName() + ")";
        }
    }

    private final Class<M> base;
    private final Map<Integer, Type<? extends M>> byId;
    private final Map<Class<?>, Type<? extends M>> byClass = new HashMap<>();

    private MessageTypes(Class<M> base, Map<Integer, Type<? extends M>> byId) {
        this.base = base;
        this.byId = byId;
        byId.values().forEach(type -> byClass.put(type.javaClass(), type));
    }

    /** A codec that knows no kind of message yet. */
    public static <M> MessageTypes<M> of(Class<M> base) {
        return new MessageTypes<>(base, Map.of());
    }

    /**
     * A copy that also knows this kind of message.
     *
     * @param id from 0 to 65535; it must mean the same to every player
     * @param type the exact class of the messages, or their enum
     * @throws IllegalArgumentException if the id is out of range, or the id or the class is taken
     */
    public <T extends M> MessageTypes<M> with(
            int id, Class<T> type, Writer<? super T> writer, Reader<? extends T> reader) {
        Type<T> added = new Type<>(id, type, writer, reader);
        if (id < 0 || id > MAX_ID) {
            throw new IllegalArgumentException("cannot add " + added + "; use an id from 0 to " + MAX_ID);
        }
        Type<? extends M> taken = byId.containsKey(id) ? byId.get(id) : byClass.get(type);
        if (taken != null) {
            throw new IllegalArgumentException("cannot add " + added + ", because there is " + taken + " already");
        }
        Map<Integer, Type<? extends M>> more = new HashMap<>(byId);
        more.put(id, added);
        return new MessageTypes<>(base, more);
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
     * {@inheritDoc}
     *
     * @throws IllegalArgumentException if the message's class was not added
     * @throws UncheckedIOException if its writer fails
     */
    @Override
    public byte[] encode(M message) {
        Type<? extends M> type = typeOf(message);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            type.write(message, new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + type + ": " + e.getMessage(), e);
        }
        return bytes.toByteArray();
    }

    /**
     * {@inheritDoc}
     *
     * @throws UnknownMessageException if no kind of message has the payload's id
     */
    @Override
    public M decode(byte[] payload) throws IOException {
        if (payload.length < ID_BYTES) {
            throw new IOException("the message is too short to hold an id");
        }
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(payload));
        int id = in.readUnsignedShort();
        Type<? extends M> type = byId.get(id);
        if (type == null) {
            throw new UnknownMessageException(id);
        }
        M message;
        try {
            message = type.reader().read(in);
        } catch (EOFException e) {
            throw new IOException(type + " ends too soon, after " + payload.length + " bytes", e);
        } catch (IOException | RuntimeException e) {
            throw new IOException("cannot read " + type + ": " + e, e);
        }
        if (in.available() > 0) {
            throw new IOException(type + " has " + in.available() + " more bytes than its reader took");
        }
        return message;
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
