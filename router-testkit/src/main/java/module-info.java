import org.jspecify.annotations.NullMarked;

/** The real client and router in memory, in virtual time. Start at {@link dev.waystation.router.testkit.TestNetwork}. */
@NullMarked
module dev.waystation.router.testkit {
    requires static com.google.errorprone.annotations;
    requires static org.jspecify;
    requires transitive dev.waystation.router.client;
    requires transitive dev.waystation.router.core;

    exports dev.waystation.router.testkit;
}
