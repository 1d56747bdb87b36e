package dev.waystation.router.service.internal.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a chain as people paste one together: in any order, and with repeats. The JDK takes only a tidy one. */
final class CertificateChain {
    private CertificateChain() {}

    /** The router's own certificate, and then the issuer of each. One that is no part of that path is left out. */
    static List<X509Certificate> read(PemFile file) throws IOException {
        Set<X509Certificate> unused = new LinkedHashSet<>(certificatesIn(file));
        List<X509Certificate> chain = new ArrayList<>();
        Optional<X509Certificate> next = Optional.of(leafOf(unused));
        while (next.isPresent()) {
            X509Certificate last = next.get();
            chain.add(last);
            unused.remove(last);
            next = unused.stream().filter(issuer -> issued(issuer, last)).findFirst();
        }
        return chain;
    }

    /** One that issued none of the others; of several, the first that is no authority's. */
    private static X509Certificate leafOf(Set<X509Certificate> all) {
        Comparator<X509Certificate> issuersLast =
                Comparator.comparing(one -> all.stream().anyMatch(other -> !other.equals(one) && issued(one, other)));
        return Collections.min(all, issuersLast.thenComparing(one -> one.getBasicConstraints() >= 0));
    }

    private static boolean issued(X509Certificate issuer, X509Certificate subject) {
        return issuer.getSubjectX500Principal().equals(subject.getIssuerX500Principal());
    }

    private static List<X509Certificate> certificatesIn(PemFile file) throws IOException {
        List<X509Certificate> all = new ArrayList<>();
        for (byte[] der : file.blocks("CERTIFICATE")) {
            try {
                all.add((X509Certificate)
                        CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der)));
            } catch (CertificateException e) {
                throw file.problem("is damaged: its certificate number " + (all.size() + 1) + " cannot be read");
            }
        }
        if (all.isEmpty()) {
            throw file.problem("holds no certificate in PEM form; certbot's is fullchain.pem");
        }
        return all;
    }
}
