package dev.waystation.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Asks a router's admin port. Each call blocks for a few seconds at most, and its IOException is fit to print. */
public final class AdminClient {
    private record Answer(int status, String body) {}

    private static final int TIMEOUT_MILLIS = 8000;
    private static final int MAX_ANSWER_BYTES = 16 << 20;

    private final String url;
    private final @Nullable String token;

    AdminClient(String url, @Nullable String token) {
        this.url = url;
        this.token = token;
    }

    public void checkHealth() throws IOException {
        bodyOf(ask("GET", "/healthz", null));
    }

    public JsonNode get(String path) throws IOException {
        return parse(bodyOf(ask("GET", path, token)));
    }

    public JsonNode post(String path) throws IOException {
        return parse(bodyOf(ask("POST", path, token)));
    }

    /** Returns the port to which the holder has moved. Only one that says that it drains is shown the token. */
    OptionalInt askToMakeWay() {
        try {
            return ask("GET", "/readyz", null).body().equals("draining")
                    ? OptionalInt.of(post("/api/make-way").path("adminPort").asInt())
                    : OptionalInt.empty();
        } catch (IOException e) {
            return OptionalInt.empty(); // Another program, or a router with another token. The port stays taken.
        }
    }

    private Answer ask(String method, String path, @Nullable String bearer) throws IOException {
        var http = (HttpURLConnection) URI.create(url + path).toURL().openConnection(Proxy.NO_PROXY);
        try {
            http.setRequestMethod(method);
            http.setInstanceFollowRedirects(false);
            http.setConnectTimeout(TIMEOUT_MILLIS);
            http.setReadTimeout(TIMEOUT_MILLIS);
            if (bearer != null) {
                http.setRequestProperty("Authorization", "Bearer " + bearer);
            }
            int status = http.getResponseCode();
            try (InputStream in =
                    status < HttpURLConnection.HTTP_BAD_REQUEST ? http.getInputStream() : http.getErrorStream()) {
                return new Answer(status, in == null ? "" : new String(in.readNBytes(MAX_ANSWER_BYTES), UTF_8).strip());
            }
        } catch (IOException e) {
            throw new IOException("no admin port answers at " + url + " (" + e.getMessage() + ")", e);
        } finally {
            http.disconnect();
        }
    }

    private String bodyOf(Answer answer) throws IOException {
        return switch (answer.status()) {
            case HttpURLConnection.HTTP_OK -> answer.body();
            case HttpURLConnection.HTTP_UNAUTHORIZED ->
                throw new IOException((token == null ? "the router needs its admin token" : "the admin token is wrong")
                        + "; set WAYSTATION_ADMIN_TOKEN, or give the router's --config");
            default ->
                throw new IOException(url + " answered " + answer.status() + ": "
                        + answer.body().lines().findFirst().orElse(""));
        };
    }

    private JsonNode parse(String body) throws IOException {
        String problem = "what answers at " + url + " is not a router's admin port";
        try {
            JsonNode json = new ObjectMapper().readTree(body);
            if (!json.has("version")) {
                throw new IOException(problem);
            }
            return json;
        } catch (JacksonException e) {
            throw new IOException(problem, e);
        }
    }
}
