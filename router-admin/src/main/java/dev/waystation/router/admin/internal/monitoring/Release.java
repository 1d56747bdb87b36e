package dev.waystation.router.admin.internal.monitoring;

import java.lang.module.ModuleDescriptor;
import java.util.Optional;

/** The version of Waystation that is running. */
public final class Release {
    /** A module has it in its descriptor, and a JAR on the class path in its manifest. */
    public static final String VERSION = Optional.ofNullable(
                    Release.class.getModule().getDescriptor())
            .flatMap(ModuleDescriptor::rawVersion)
            .or(() -> Optional.ofNullable(Release.class.getPackage().getImplementationVersion()))
            .orElse("(unpackaged)");

    private Release() {}
}
