package dev.waystation.router.admin.internal.http;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What a request gives in its query, or in its body as {@code curl -d} sends it. */
public final class Parameters {
    static final Parameters NONE = new Parameters(Map.of());

    private final Map<String, List<String>> values;

    private Parameters(Map<String, List<String>> values) {
        this.values = values;
    }

    /** An unknown name is refused: a drain whose time limit was misspelt must not start without one. */
    static Parameters of(FullHttpRequest request, List<String> known) throws HttpException {
        Map<String, List<String>> values = new HashMap<>();
        try {
            values.putAll(new QueryStringDecoder(request.uri()).parameters());
            values.putAll(new QueryStringDecoder(request.content().toString(UTF_8), false).parameters());
        } catch (IllegalArgumentException e) {
            throw new HttpException(BAD_REQUEST, "the parameters are not URL-encoded");
        }
        for (String name : values.keySet()) {
            if (!known.contains(name)) {
                throw new HttpException(
                        BAD_REQUEST, "unknown parameter '" + name + "'; this takes " + known + " as name=value");
            }
        }
        return new Parameters(values);
    }

    public Optional<String> text(String name) {
        return values.getOrDefault(name, List.of()).stream()
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    public String requiredText(String name) throws HttpException {
        return text(name).orElseThrow(() -> missing(name));
    }

    public OptionalLong number(String name, long min, long max) throws HttpException {
        String text = text(name).orElse(null);
        if (text == null) {
            return OptionalLong.empty();
        }
        if (!text.matches("[0-9]{1,18}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
            throw new HttpException(BAD_REQUEST, "%s is '%s'; use %s to %s".formatted(name, text, min, max));
        }
        return OptionalLong.of(Long.parseLong(text));
    }

    /** Ids are unsigned. */
    public int id(String name) throws HttpException {
        return (int) number(name, 1, 0xFFFF_FFFFL).orElseThrow(() -> missing(name));
    }

    private static HttpException missing(String name) {
        return new HttpException(BAD_REQUEST, "the parameter '" + name + "' is missing");
    }
}
