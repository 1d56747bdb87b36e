package dev.waystation.relay.internal.session;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The handles of a roster, each with the start of its owner added if another player has one that reads the same. */
final class DistinctHandles {
    private static final int OWNER_CHARS = 8;

    private final Map<String, String> chosen;
    private String own = "";
    private @Nullable Map<String, String> shown;

    /** The map is the roster's own, and {@link #invalidate} follows each change to it. */
    DistinctHandles(Map<String, String> chosen) {
        this.chosen = chosen;
    }

    void setOwn(String handle) {
        own = handle;
        invalidate();
    }

    void invalidate() {
        shown = null;
    }

    Map<String, String> byOwner() {
        if (shown == null) {
            Map<String, Integer> uses = new HashMap<>(Map.of(reading(own), 1));
            chosen.values().forEach(handle -> uses.merge(reading(handle), 1, Integer::sum));
            shown = new HashMap<>(chosen);
            // A handle that ends like a marked one is marked too, or it could pass for that player's.
            shown.replaceAll((owner, handle) ->
                    uses.getOrDefault(reading(handle), 0) > 1 || handle.matches("(?s).*\\(\\w{8}\\)\\s*")
                            ? handle + " (" + owner.substring(0, Math.min(owner.length(), OWNER_CHARS)) + ")"
                            : handle);
        }
        return shown;
    }

    private static String reading(String handle) {
        return Normalizer.normalize(handle, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
