import org.jspecify.annotations.NullMarked;

/** What a game links. Start at {@link dev.waystation.router.client.Multiplayer}. */
@NullMarked
module dev.waystation.router.client {
    requires static com.google.errorprone.annotations;
    requires static org.jspecify;
    requires transitive dev.waystation.protocol;

    exports dev.waystation.router.client;
    exports dev.waystation.router.client.codec;
    exports dev.waystation.router.client.game;
    exports dev.waystation.router.client.internal.api to
            dev.waystation.router.testkit;
    exports dev.waystation.router.client.internal.platform to
            dev.waystation.router.testkit;
}
