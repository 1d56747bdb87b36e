package dev.waystation.router.service.internal.tls;

import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a private key in the forms that OpenSSL and certbot write, and checks that it belongs to its certificate. */
final class PrivateKeys {
    private static final List<String> ALGORITHMS = List.of("EC", "RSA", "RSASSA-PSS", "EdDSA");
    private static final byte[] RSA = Der.objectId("2a864886f70d010101");
    private static final byte[] EC = Der.objectId("2a8648ce3d0201");
    private static final byte[] NO_PARAMETERS = {0x05, 0x00};

    private PrivateKeys() {}

    static PrivateKey read(PemFile file, PublicKey certified, PemFile certificate) throws IOException {
        if (file.text().contains("BEGIN ENCRYPTED PRIVATE KEY") || file.text().contains("Proc-Type: 4,ENCRYPTED")) {
            throw file.problem("holds a key that is encrypted with a passphrase; write a copy without one:"
                    + " openssl pkey -in ENCRYPTED.pem -out KEY.pem");
        }
        try {
            byte[] pkcs8 = asPkcs8(file, certified);
            PrivateKey key = pkcs8 == null ? null : decode(file, pkcs8);
            if (key != null && arePair(key, certified)) {
                return key;
            }
        } catch (GeneralSecurityException e) {
            throw file.problem("holds a key that this Java cannot use: " + e.getMessage());
        }
        throw file.problem("holds a key that does not belong to the certificate in " + certificate.name());
    }

    /** The JDK reads only PKCS #8, which is an older form wrapped with the name of its algorithm. Null if that cannot fit. */
    private static byte @Nullable [] asPkcs8(PemFile file, PublicKey certified)
            throws IOException, GeneralSecurityException {
        List<byte[]> pkcs8 = file.blocks("PRIVATE KEY");
        List<byte[]> pkcs1 = file.blocks("RSA PRIVATE KEY");
        List<byte[]> sec1 = file.blocks("EC PRIVATE KEY");
        if (!pkcs8.isEmpty()) {
            return pkcs8.get(0);
        } else if (!pkcs1.isEmpty()) {
            return wrap(RSA, NO_PARAMETERS, pkcs1.get(0));
        } else if (sec1.isEmpty()) {
            throw file.problem("holds no private key in PEM form; certbot's is privkey.pem");
        } else if (certified instanceof ECKey ec) {
            AlgorithmParameters curve = AlgorithmParameters.getInstance("EC");
            curve.init(ec.getParams());
            return wrap(EC, curve.getEncoded(), sec1.get(0));
        }
        return null;
    }

    private static byte[] wrap(byte[] algorithm, byte[] parameters, byte[] key) {
        return Der.sequence(
                Der.value(Der.INTEGER, new byte[1]),
                Der.sequence(algorithm, parameters),
                Der.value(Der.OCTET_STRING, key));
    }

    private static PrivateKey decode(PemFile file, byte[] pkcs8) throws IOException {
        for (String algorithm : ALGORITHMS) {
            try {
                return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            } catch (GeneralSecurityException e) {
                // It may be a key of the next kind.
            }
        }
        throw file.problem("holds a key that is damaged, or is none of RSA, EC, Ed25519 and Ed448");
    }

    private static boolean arePair(PrivateKey key, PublicKey certified) throws GeneralSecurityException {
        if (!key.getAlgorithm().equals(certified.getAlgorithm())) {
            return false;
        }
        if (key.getAlgorithm().equals("RSASSA-PSS")) {
            return ((RSAKey) key).getModulus().equals(((RSAKey) certified).getModulus());
        }
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        signature.update(certified.getEncoded());
        byte[] signed = signature.sign();
        try {
            signature.initVerify(certified);
            signature.update(certified.getEncoded());
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false; // A key of another size gives a signature of another size.
        }
    }
}
