package dev.waystation.it.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The machine's own Chromium, headless, driven through WebDriver. Elements are named by CSS selectors. */
public final class Chromium implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("started successfully on port (\\d+)");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> FLAGS = List.of(
            "--headless",
            "--window-size=1100,800",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path log = Files.createTempFile("waystation-chromedriver", ".log");
    private final Process driver;
    private String base;

    /** Starts a browser with a new profile, which looks up no host but this machine. */
    public Chromium(String... moreFlags) throws IOException {
        driver = new ProcessBuilder(Tools.find("chromedriver").orElseThrow().toString(), "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            base = "http://127.0.0.1:" + awaitPort() + "/session";
            base += "/" + post("", capabilities(moreFlags)).get("sessionId").asText();
        } catch (IOException | RuntimeException e) {
            stopDriver();
            throw e;
        }
    }

    /** Returns when the page has loaded. */
    public void open(String url) throws IOException {
        post("/url", Map.of("url", url));
    }

    /** Waits for the element, and clicks it. */
    public void click(String selector) throws IOException {
        post(element(selector) + "/click", Map.of());
    }

    /** Replaces what the field holds by pressing keys. A line break presses Enter. */
    public void type(String selector, String text) throws IOException {
        post(element(selector) + "/clear", Map.of());
        post(element(selector) + "/value", Map.of("text", text));
    }

    /** The text of each element that matches now. */
    public List<String> texts(String selector) throws IOException {
        List<String> texts = new ArrayList<>();
        run("return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)", selector)
                .forEach(text -> texts.add(text.asText()));
        return texts;
    }

    /** Runs the body of a function in the page, and waits for a promise that it returns. */
    @CanIgnoreReturnValue
    public JsonNode run(String script, Object... arguments) throws IOException {
        return post("/execute/sync", Map.of("script", script, "args", List.of(arguments)));
    }

    /** Runs the body of an async function in the page. */
    @CanIgnoreReturnValue
    public JsonNode runAsync(String script, Object... arguments) throws IOException {
        return run("return (async () => {" + script + "})()", arguments);
    }

    public void reload() throws IOException {
        post("/refresh", Map.of());
    }

    /** Opens a tab in front of the present one, which is then hidden. Returns what {@link #closeTab} takes. */
    public String openTab() throws IOException {
        String previous = send(request("/window")).asText();
        post(
                "/window",
                Map.of("handle", post("/window/new", Map.of("type", "tab")).get("handle")));
        return previous;
    }

    public void closeTab(String previous) throws IOException {
        send(request("/window").DELETE());
        post("/window", Map.of("handle", previous));
    }

    /** Gives the tab a screen of this size. */
    public void resize(int width, int height) throws IOException {
        Map<String, ?> screen = Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false);
        post("/goog/cdp/execute", Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", screen));
    }

    public void screenshot(Path png) throws IOException {
        Files.write(png, Base64.getDecoder().decode(send(request("/screenshot")).asText()));
    }

    @Override
    public void close() throws IOException {
        try {
            send(request("").DELETE());
        } finally {
            stopDriver();
        }
    }

    private String awaitPort() throws IOException {
        Patience.await("chromedriver's port")
                .until(() ->
                        !driver.isAlive() || PORT.matcher(Files.readString(log)).find());
        Matcher announced = PORT.matcher(Files.readString(log));
        if (!announced.find()) {
            throw new IOException("chromedriver did not start: " + Files.readString(log));
        }
        return announced.group(1);
    }

    private static Map<String, ?> capabilities(String... moreFlags) {
        List<String> flags = new ArrayList<>(FLAGS);
        flags.addAll(List.of(moreFlags));
        if ("root".equals(System.getProperty("user.name"))) {
            flags.add("--no-sandbox"); // Chromium does not start as root without it.
        }
        // The driver would otherwise spare a hidden tab what a player's browser does to it.
        List<String> unwanted = List.of(
                "disable-background-timer-throttling",
                "disable-backgrounding-occluded-windows",
                "disable-renderer-backgrounding");
        Map<String, ?> options = Map.of(
                "binary", Tools.find("chromium").orElseThrow().toString(), "args", flags, "excludeSwitches", unwanted);
        Map<String, ?> timeouts =
                Map.of("implicit", Patience.DEADLINE.toMillis(), "script", Patience.DEADLINE.toMillis());
        return Map.of(
                "capabilities", Map.of("alwaysMatch", Map.of("goog:chromeOptions", options, "timeouts", timeouts)));
    }

    private String element(String selector) throws IOException {
        JsonNode reference = post("/element", Map.of("using", "css selector", "value", selector));
        return "/element/" + reference.elements().next().asText();
    }

    @CanIgnoreReturnValue
    private JsonNode post(String path, Object body) throws IOException {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body))));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(base + path)).timeout(Patience.DEADLINE.multipliedBy(2));
    }

    @CanIgnoreReturnValue
    private JsonNode send(HttpRequest.Builder request) throws IOException {
        try {
            HttpResponse<byte[]> response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            JsonNode value = JSON.readTree(response.body()).get("value");
            if (response.statusCode() != 200) {
                throw new IOException(value.path("message").asText());
            }
            return value;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for Chromium");
        }
    }

    private void stopDriver() throws IOException {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly().onExit().join();
        Files.deleteIfExists(log);
    }
}
