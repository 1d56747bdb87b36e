package dev.waystation.router.service;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds the certificate in use, and replaces it when its files change. It compares their contents, since certbot and
 * Kubernetes swap links and keep dates. Only {@link #current} may be called on the event loop.
 */
final class Renewals {
    static final int CHECK_SECONDS = 1;

    /** How far an authority's clock may be ahead of this machine's. */
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);

    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    /** What one look at the files found. */
    private record Look(
            TlsIdentity.@Nullable Texts texts, @Nullable String problem) {}

    private final TlsIdentity identity;
    private volatile Credentials current;
    private Look last;
    private Look judged;

    Renewals(TlsIdentity identity) throws IOException {
        TlsIdentity.Texts texts = identity.readFirst();
        this.identity = identity;
        this.current = Credentials.of(texts);
        this.last = new Look(texts, null);
        this.judged = last;
        if (!current.isValidAt(Instant.now())) {
            LOG.warn("{} is {}, so only clients that pin it can connect", texts.certificate(), current.validity());
        }
    }

    Credentials current() {
        return current;
    }

    /** Acts on a change once the files have stood still since the last check: a renewal writes them one after the other. */
    synchronized void check() {
        Look look = look();
        boolean settled = look.equals(last);
        last = look;
        if (settled && !look.equals(judged)) {
            try {
                adopt(look);
            } catch (IOException e) {
                LOG.warn("keeping the certificate in use: {}", e.getMessage());
            }
        }
    }

    synchronized void reload() throws IOException {
        adopt(look());
    }

    private Look look() {
        try {
            return new Look(identity.readAgain(), null);
        } catch (IOException e) {
            return new Look(null, e.getMessage());
        }
    }

    private void adopt(Look look) throws IOException {
        judged = look;
        if (look.texts() == null) {
            throw new IOException(look.problem());
        }
        Credentials renewed = Credentials.of(look.texts());
        Instant now = Instant.now();
        if (!renewed.isValidAt(now.plus(CLOCK_SKEW)) && !renewed.isValidAt(now) && current.isValidAt(now)) {
            throw look.texts().certificate().problem("is " + renewed.validity() + ", and not now");
        }
        current = renewed;
        LOG.info("using the certificate {}, {}", renewed.fingerprint(), renewed.validity());
    }
}
