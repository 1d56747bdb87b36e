package dev.waystation.relay.transport.json;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses text into {@link JsonIn}, lists, strings, booleans and numbers, within bounds on depth and token size. */
final class JsonTree {
    static final int MAX_DEPTH = 16;
    /** Over the base64 of the largest cargo. */
    static final int MAX_STRING_CHARS = 2 << 20;

    private static final int MAX_NUMBER_CHARS = 400;
    private static final int MAX_NAME_CHARS = 256;

    /** A value costs far more memory than its two bytes of text, so a message has a bound on their number. */
    static final JsonFactory MESSAGES = factory(100_000);

    static final JsonFactory FILES = factory(Long.MAX_VALUE);

    private JsonTree() {}

    private static JsonFactory factory(long maxTokens) {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxStringLength(MAX_STRING_CHARS)
                        .maxNumberLength(MAX_NUMBER_CHARS)
                        .maxNameLength(MAX_NAME_CHARS)
                        .maxTokenCount(maxTokens)
                        .build())
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .build();
    }

    /** Windows' editors add a byte order mark, and PowerShell redirects output as UTF-16. */
    static InputStream asUtf8(InputStream stream) throws IOException {
        PushbackInputStream input = new PushbackInputStream(stream, 3);
        byte[] start = input.readNBytes(3);
        String mark = HexFormat.of().formatHex(start);
        if (mark.equals("efbbbf")) {
            return input;
        }
        input.unread(start);
        if (mark.startsWith("fffe") || mark.startsWith("feff")) {
            return new ByteArrayInputStream(new String(input.readAllBytes(), UTF_16).getBytes(UTF_8));
        }
        return input;
    }

    static JsonIn parse(JsonParser parser) throws IOException {
        try {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new BadJsonException("", "expected a JSON object");
            }
            JsonIn root = object(parser, new JsonIn(null, "", JsonIn.NO_INDEX));
            if (parser.nextToken() != null) {
                throw new BadJsonException("", "text follows the end of the object");
            }
            return root;
        } catch (JsonProcessingException e) {
            // What follows a bracket is advice on Jackson's settings, or a position that the path gives better.
            String problem = e.getOriginalMessage().split(", from `|: enable `| \\(start marker| \\(for ", 2)[0];
            throw new BadJsonException(path(parser.getParsingContext()), "not valid JSON: " + problem);
        }
    }

    private static JsonIn object(JsonParser parser, JsonIn object) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            object.add(name, value(parser, object, name, JsonIn.NO_INDEX));
        }
        return object;
    }

    private static @Nullable Object value(JsonParser parser, JsonIn parent, String name, int index) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser, new JsonIn(parent, name, index));
            case START_ARRAY -> array(parser, parent, name);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT -> integer(parser);
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private static List<@Nullable Object> array(JsonParser parser, JsonIn parent, String name) throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            values.add(value(parser, parent, name, values.size()));
        }
        return values;
    }

    private static Number integer(JsonParser parser) throws IOException {
        if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            return parser.getBigIntegerValue();
        }
        long value = parser.getLongValue();
        if (value == 0 && parser.getTextLength() > 1) {
            return -0.0;
        }
        return value;
    }

    private static String path(@Nullable JsonStreamContext context) {
        if (context == null || context.inRoot()) {
            return "";
        }
        String outer = path(context.getParent());
        if (context.inArray()) {
            return outer + "[" + context.getCurrentIndex() + "]";
        }
        return context.hasCurrentName() ? JsonIn.join(outer, context.getCurrentName()) : outer;
    }
}
