package dev.waystation.router.client.internal.platform;

import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import javax.net.ssl.SSLException;

/** The router's certificate was not accepted. */
public final class UntrustedRouterException extends SSLException {
    private UntrustedRouterException(String problem, SSLException failure) {
        super(problem, failure);
    }

    /** The failure of a handshake, as one of these if the certificate was to blame. */
    public static SSLException explain(SSLException failure) {
        Throwable innermost = failure;
        boolean certificate = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            certificate |= cause instanceof CertificateException;
            innermost = cause.getMessage() == null ? innermost : cause;
        }
        return certificate
                ? new UntrustedRouterException(wording(innermost), failure)
                : new SSLException("TLS failed; does it offer TLS on that port? " + failure.getMessage(), failure);
    }

    private static String wording(Throwable cause) {
        if (cause instanceof CertPathBuilderException) {
            return "no trusted authority has signed its certificate; for a self-signed one, use the address with ?pin=";
        }
        if (cause instanceof CertificateExpiredException || cause instanceof CertificateNotYetValidException) {
            return "its certificate is out of date, or this machine's clock is wrong (" + cause.getMessage() + ")";
        }
        return String.valueOf(cause.getMessage());
    }
}
