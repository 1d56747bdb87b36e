package dev.waystation.relay.transport.json;

import com.fasterxml.jackson.core.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One parsed JSON object. Keys match in any case, the last duplicate wins, unknown keys are ignored and {@code null} is
 * the same as absent. A getter without a fallback requires its field. Every failure names the field by its whole path.
 */
public final class JsonIn {
    static final int NO_INDEX = -1;

    /** Builds a value. An {@link IllegalArgumentException} from its constructor is blamed on the object. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(JsonIn in) throws BadJsonException;
    }

    private final @Nullable JsonIn parent;
    private final String nameInParent;
    private final int index;
    private final List<@Nullable Object> namesAndValues = new ArrayList<>(16);

    JsonIn(@Nullable JsonIn parent, String nameInParent, int index) {
        this.parent = parent;
        this.nameInParent = nameInParent;
        this.index = index;
    }

    /** Reads one message or stored value, in UTF-8. */
    public static <T> T read(byte[] json, Reader<T> reader) throws BadJsonException {
        return read(json, 0, json.length, reader);
    }

    public static <T> T read(byte[] json, int offset, int length, Reader<T> reader) throws BadJsonException {
        try (JsonParser parser = JsonTree.MESSAGES.createParser(json, offset, length)) {
            return JsonTree.parse(parser).as(reader);
        } catch (BadJsonException e) {
            throw e;
        } catch (IOException e) {
            throw new BadJsonException("", "not valid JSON: " + e.getMessage());
        }
    }

    /** As {@link #read(InputStream, Reader)}, but a syntax error does not quote the input. */
    public static <T> T readSecret(byte[] json, Reader<T> reader) throws BadJsonException {
        JsonIn root;
        try {
            root = read(new ByteArrayInputStream(json), in -> in);
        } catch (IOException e) {
            throw new BadJsonException("", "not a valid JSON object");
        }
        return root.as(reader);
    }

    /** Reads a file of any length, in UTF-8 or UTF-16, into memory, and leaves the stream open. */
    public static <T> T read(InputStream json, Reader<T> reader) throws IOException {
        try (JsonParser parser = JsonTree.FILES.createParser(JsonTree.asUtf8(json))) {
            return JsonTree.parse(parser).as(reader);
        }
    }

    void add(String name, @Nullable Object value) {
        namesAndValues.add(name);
        namesAndValues.add(value);
    }

    public boolean has(String name) {
        return find(name) != null;
    }

    /** Half a surrogate pair becomes U+FFFD. */
    public String text(String name) throws BadJsonException {
        return wellFormed(get(name, String.class, "a string"));
    }

    public String text(String name, String fallback) throws BadJsonException {
        return has(name) ? text(name) : fallback;
    }

    /** False if absent. */
    public boolean flag(String name) throws BadJsonException {
        return has(name) && get(name, Boolean.class, "true or false");
    }

    /** An unsigned 64-bit integer. */
    public long id(String name) throws BadJsonException {
        Object value = get(name, Object.class, "");
        if (value instanceof Long small && small >= 0) {
            return small;
        }
        if (value instanceof BigInteger large && large.signum() > 0 && large.bitLength() <= Long.SIZE) {
            return large.longValue();
        }
        throw bad(name, "expected a whole number from 0 to " + Long.toUnsignedString(-1));
    }

    public long id(String name, long fallback) throws BadJsonException {
        return has(name) ? id(name) : fallback;
    }

    public int integer(String name) throws BadJsonException {
        if (get(name, Object.class, "") instanceof Long value && value == value.intValue()) {
            return value.intValue();
        }
        throw bad(name, "expected a whole number of 32 bits");
    }

    /** A finite number; 0 if absent. */
    public double number(String name) throws BadJsonException {
        Object value = find(name);
        if (value == null) {
            return 0;
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw bad(name, "expected a finite number");
    }

    public Instant time(String name) throws BadJsonException {
        try {
            return Rfc3339.parse(get(name, String.class, Rfc3339.EXPECTED));
        } catch (DateTimeException e) {
            throw bad(name, "expected " + Rfc3339.EXPECTED);
        }
    }

    public @Nullable Instant optionalTime(String name) throws BadJsonException {
        return has(name) ? time(name) : null;
    }

    public byte[] bytes(String name) throws BadJsonException {
        try {
            return Base64.getDecoder().decode(get(name, String.class, "base64"));
        } catch (IllegalArgumentException e) {
            throw bad(name, "expected base64");
        }
    }

    public byte[] bytes(String name, int length) throws BadJsonException {
        byte[] bytes = bytes(name);
        if (bytes.length != length) {
            throw bad(name, "has " + bytes.length + " bytes; expected " + length);
        }
        return bytes;
    }

    /** The constant whose name this is in lower case. */
    public <E extends Enum<E>> E choice(String name, Class<E> type) throws BadJsonException {
        return constant(name, text(name), type);
    }

    public <E extends Enum<E>> List<E> choices(String name, Class<E> type) throws BadJsonException {
        List<E> constants = new ArrayList<>();
        for (String word : texts(name)) {
            constants.add(constant(name, word, type));
        }
        return constants;
    }

    public <T> T object(String name, Reader<T> reader) throws BadJsonException {
        return get(name, JsonIn.class, "an object").as(reader);
    }

    public <T> @Nullable T optionalObject(String name, Reader<T> reader) throws BadJsonException {
        return has(name) ? object(name, reader) : null;
    }

    /** Empty if absent. An entry that is {@code null} reads as an empty object. */
    public <T> List<T> objects(String name, Reader<T> reader) throws BadJsonException {
        List<T> values = new ArrayList<>();
        for (Object entry : array(name)) {
            if (entry != null && !(entry instanceof JsonIn)) {
                throw bad(name + "[" + values.size() + "]", "expected an object");
            }
            values.add((entry instanceof JsonIn object ? object : new JsonIn(this, name, values.size())).as(reader));
        }
        return values;
    }

    /** Empty if absent. */
    public List<String> texts(String name) throws BadJsonException {
        List<String> values = new ArrayList<>();
        for (Object entry : array(name)) {
            if (!(entry instanceof String text)) {
                throw bad(name + "[" + values.size() + "]", "expected a string");
            }
            values.add(wellFormed(text));
        }
        return values;
    }

    /** A failure that is blamed on one of this object's fields. */
    public BadJsonException bad(String name, String problem) {
        return new BadJsonException(join(path(), name), problem);
    }

    static String join(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    private String path() {
        return parent == null ? "" : join(parent.path(), nameInParent) + (index == NO_INDEX ? "" : "[" + index + "]");
    }

    private <T> T as(Reader<T> reader) throws BadJsonException {
        try {
            return reader.read(this);
        } catch (IllegalArgumentException e) {
            throw new BadJsonException(path(), String.valueOf(e.getMessage()));
        }
    }

    private @Nullable Object find(String name) {
        for (int i = namesAndValues.size() - 2; i >= 0; i -= 2) {
            if (name.equalsIgnoreCase((String) namesAndValues.get(i))) {
                return namesAndValues.get(i + 1);
            }
        }
        return null;
    }

    private <T> T get(String name, Class<T> type, String expected) throws BadJsonException {
        Object value = find(name);
        if (value == null) {
            throw bad(name, "is missing");
        }
        if (!type.isInstance(value)) {
            throw bad(name, "expected " + expected);
        }
        return type.cast(value);
    }

    private List<?> array(String name) throws BadJsonException {
        return has(name) ? get(name, List.class, "an array") : List.of();
    }

    private <E extends Enum<E>> E constant(String name, String word, Class<E> type) throws BadJsonException {
        try {
            return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw bad(name, "\"" + word + "\" is not known");
        }
    }

    private static String wellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return text.replaceAll("\\p{Cs}", "\uFFFD");
            }
        }
        return text;
    }
}
