import org.jspecify.annotations.NullMarked;

/** The directory that several routers share, on PostgreSQL. */
@NullMarked
module dev.waystation.router.fleet {
    requires static com.google.errorprone.annotations;
    requires static org.jspecify;
    requires transitive dev.waystation.router.core;
    requires com.zaxxer.hikari;
    requires dev.waystation.files;
    requires java.sql;
    requires org.slf4j;

    exports dev.waystation.router.fleet;
}
