package dev.waystation.router.client.web.internal.compiler;

import java.util.List;
import org.teavm.extension.spi.substitution.SubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Has the compiler take these types of the JDK's from the package {@code jdk}. */
public final class MissingTypes implements SubstitutionPolicy {
    private static final String OURS = "dev.waystation.router.client.web.internal.jdk";

    private static final List<String> NAMES = List.of(
            "java.net.InetAddress",
            "java.net.InetSocketAddress",
            "java.util.concurrent.Future",
            "java.util.concurrent.RejectedExecutionException",
            "javax.net.ssl.SSLException");

    @Override
    public void contribute(SubstitutionSink sink) {
        for (String name : NAMES) {
            sink.selectClasses(name::equals).replacePackage(name.substring(0, name.lastIndexOf('.')), OURS);
        }
    }
}
