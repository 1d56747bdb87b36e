import org.jspecify.annotations.NullMarked;

/** Checks the JSON Web Tokens of a game's login service for a router. */
@NullMarked
module dev.waystation.router.jwt {
    requires static com.google.errorprone.annotations;
    requires static org.jspecify;
    requires transitive dev.waystation.router.core;
    requires com.nimbusds.jose.jwt;
    requires dev.waystation.files;
    requires org.slf4j;

    exports dev.waystation.router.jwt;
}
