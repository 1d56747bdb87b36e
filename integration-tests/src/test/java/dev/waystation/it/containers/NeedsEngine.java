package dev.waystation.it.containers;

import static org.junit.jupiter.api.Assumptions.abort;

import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.testcontainers.DockerClientFactory;

/** Skips a test that cannot have containers, and says so. With the variable CI set, it fails the test. */
final class NeedsEngine implements BeforeEachCallback {
    @Override
    public void beforeEach(ExtensionContext context) {
        if (!OS.LINUX.isCurrentOs()) {
            giveUp(context, "the image is made from this machine's JDK, so this needs Linux");
        } else if (Image.find("ip").isEmpty()) {
            giveUp(context, "this needs the ip command; install iproute2");
        } else if (!DockerClientFactory.instance().isDockerAvailable()) {
            giveUp(context, "no Docker engine is running; start one, or run Maven through .ci/engine");
        }
    }

    private static void giveUp(ExtensionContext context, String reason) {
        if (System.getenv("CI") != null) {
            throw new AssertionError("CI is set, but " + reason);
        }
        System.out.println("Skipping " + context.getDisplayName() + ": " + reason);
        abort(reason);
    }
}
