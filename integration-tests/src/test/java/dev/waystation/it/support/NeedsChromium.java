package dev.waystation.it.support;

import static org.junit.jupiter.api.Assumptions.abort;

import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a class of tests that cannot have a browser, and says so. With the variable CI set, it fails them. */
public final class NeedsChromium implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
        if (Chromium.find("chromium").isPresent()
                && Chromium.find("chromedriver").isPresent()) {
            return;
        }
        String reason = "this needs chromium and chromedriver on the PATH; on Debian, install chromium-driver";
        if (System.getenv("CI") != null) {
            throw new AssertionError("CI is set, but " + reason);
        }
        System.out.println("Skipping " + context.getDisplayName() + ": " + reason);
        abort(reason);
    }
}
