import org.jspecify.annotations.NullMarked;

/** Has a home's gateway forward a router's port. Start at {@link dev.waystation.router.portmap.MappedRouter}. */
@NullMarked
module dev.waystation.router.portmap {
    requires static org.jspecify;
    requires transitive dev.waystation.protocol;
    requires java.xml;
    requires org.slf4j;

    exports dev.waystation.router.portmap;
}
