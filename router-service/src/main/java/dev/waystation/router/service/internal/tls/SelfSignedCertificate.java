package dev.waystation.router.service.internal.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.files.internal.PrivateFiles;
import dev.waystation.protocol.internal.crypto.Pem;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;

/** Makes a P-256 key and a certificate for it, to be pinned. It never expires, as a new one would break every link. */
public final class SelfSignedCertificate {
    private static final byte[] ECDSA_WITH_SHA256 = Der.sequence(Der.objectId("2a8648ce3d040302"));
    private static final byte[] COMMON_NAME = Der.objectId("550403");
    private static final byte[] ALTERNATIVE_NAMES = Der.objectId("551d11");
    private static final int SERIAL_BITS = 120;

    // The tags that RFC 5280 gives these fields.
    private static final int VERSION = 0xA0;
    private static final int EXTENSIONS = 0xA3;
    private static final int DNS_NAME = 0x82;
    private static final int IP_ADDRESS = 0x87;

    private SelfSignedCertificate() {}

    /** The certificate, and then its key. */
    public static String newPem() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair pair = generator.generateKeyPair();
            byte[] claims = claims(pair.getPublic().getEncoded());
            Signature signature = Signature.getInstance("SHA256withECDSA");
            signature.initSign(pair.getPrivate());
            signature.update(claims);
            byte[] certificate =
                    Der.sequence(claims, ECDSA_WITH_SHA256, Der.value(Der.BIT_STRING, new byte[1], signature.sign()));
            return Pem.encode("CERTIFICATE", certificate)
                    + Pem.encode("PRIVATE KEY", pair.getPrivate().getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no elliptic curves; add the module jdk.crypto.ec", e);
        }
    }

    /** The file appears whole or not at all, and only its owner can read it. */
    static void createIfMissing(Path file) throws IOException {
        if (Files.exists(file)) {
            return;
        }
        try {
            Files.createDirectories(PrivateFiles.folderOf(file));
            // If another router has just made the file, both use that one.
            PrivateFiles.create(file, stream -> stream.write(newPem().getBytes(US_ASCII)));
        } catch (IOException e) {
            throw new IOException("cannot make the certificate " + file + ": " + PrivateFiles.explain(e), e);
        }
    }

    private static byte[] claims(byte[] publicKey) {
        byte[] name =
                Der.sequence(Der.value(Der.SET, Der.sequence(COMMON_NAME, text(Der.UTF8_STRING, "Waystation router"))));
        byte[] hosts = Der.sequence(text(DNS_NAME, "localhost"), Der.value(IP_ADDRESS, new byte[] {127, 0, 0, 1}));
        return Der.sequence(
                Der.value(VERSION, Der.value(Der.INTEGER, new byte[] {2})),
                Der.value(Der.INTEGER, new BigInteger(SERIAL_BITS, new SecureRandom()).toByteArray()),
                ECDSA_WITH_SHA256,
                name,
                Der.sequence(text(Der.UTC_TIME, "200101000000Z"), text(Der.GENERALIZED_TIME, "99991231235959Z")),
                name,
                publicKey,
                Der.value(
                        EXTENSIONS, Der.sequence(Der.sequence(ALTERNATIVE_NAMES, Der.value(Der.OCTET_STRING, hosts)))));
    }

    private static byte[] text(int tag, String text) {
        return Der.value(tag, text.getBytes(US_ASCII));
    }
}
