package dev.waystation.it.support;

import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a class of tests that cannot have a browser, and says so. With the variable CI set, it fails them. */
public final class NeedsChromium implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
        Tools.require("chromium", "chromium");
        Tools.require("chromedriver", "chromium-driver");
    }
}
