package dev.waystation.router.service.internal.tls;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Holds the certificate in use, and replaces it when its files are renewed. It compares their contents, since certbot and
 * Kubernetes swap links and keep dates. Only {@link #current} may be called on the event loop.
 */
public final class CertificateReloader {
    static final int CHECK_SECONDS = 1;

    /** How far an authority's clock may be ahead of this machine's. */
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);

    /** What one reading of the files found. */
    private record Reading(
            CertificateSource.@Nullable Texts texts,
            @Nullable String problem) {}

    private final CertificateSource source;
    private final Logger log;
    private volatile ServerCertificate current;

    @GuardedBy("this")
    private Reading last;

    /** The last reading that was adopted or refused, so that a bad pair is logged only once. */
    @GuardedBy("this")
    private Reading judged;

    CertificateReloader(CertificateSource source, Logger log) throws IOException {
        CertificateSource.Texts texts = source.readAtStart();
        this.source = source;
        this.log = log;
        this.current = ServerCertificate.of(texts);
        this.last = new Reading(texts, null);
        this.judged = last;
        if (!current.usesBoringSsl()) {
            log.info(
                    "TLS is the JDK's, which is slower than BoringSSL: that is missing, did not load, or lacks this kind of key");
        }
        if (!current.isValidAt(Instant.now())) {
            log.warn("{} is {}, so only clients that pin it can connect", texts.certificate(), current.validity());
        }
    }

    public ServerCertificate current() {
        return current;
    }

    /** Acts on a change once the files have stood still since the last check: a renewal writes them one after the other. */
    synchronized void check() {
        Reading reading = read();
        boolean settled = reading.equals(last);
        last = reading;
        if (settled && !reading.equals(judged)) {
            try {
                adopt(reading);
            } catch (IOException e) {
                log.warn("keeping the certificate in use: {}", e.getMessage());
            }
        }
    }

    public synchronized void reload() throws IOException {
        adopt(read());
    }

    private Reading read() {
        try {
            return new Reading(source.read(), null);
        } catch (IOException e) {
            return new Reading(null, e.getMessage());
        }
    }

    @GuardedBy("this")
    private void adopt(Reading reading) throws IOException {
        judged = reading;
        if (reading.texts() == null) {
            throw new IOException(reading.problem());
        }
        ServerCertificate renewed = ServerCertificate.of(reading.texts());
        Instant now = Instant.now();
        if (!renewed.isValidAt(now.plus(CLOCK_SKEW)) && !renewed.isValidAt(now) && current.isValidAt(now)) {
            throw reading.texts().certificate().problem("is " + renewed.validity() + ", and not now");
        }
        current = renewed;
        log.info("using the certificate {}, {}", renewed.fingerprint(), renewed.validity());
    }
}
