package dev.waystation.it.proxies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Project;
import dev.waystation.protocol.Fingerprint;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class CertbotHookTest {
    private static final Path SAMPLES = Project.ROOT.resolve("router-service/src/test/resources/tls");

    @TempDir
    Path folder;

    @Test
    void eachRenewalReplacesOneFileThatOnlyItsGroupCanReadAndOneThatFailsChangesNothing() throws IOException {
        Path copy = folder.resolve("tls/router.pem");
        TlsIdentity served = TlsIdentity.files(copy, copy);

        assertThat(renew("ec-sec1", copy)).isEqualTo(served.check());
        Fingerprint second = renew("rsa-pkcs8", copy);
        Files.delete(folder.resolve("rsa-pkcs8/privkey.pem"));
        assertThatIOException().isThrownBy(() -> runHook(folder.resolve("rsa-pkcs8"), copy));

        assertThat(served.check()).isEqualTo(second);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)))
                .isEqualTo("rw-r-----");
        assertThat(folder.resolve("tls").toFile().list()).containsExactly("router.pem");
    }

    private Fingerprint renew(String sample, Path copy) throws IOException {
        Path lineage = Files.createDirectory(folder.resolve(sample));
        Path chain = Files.createSymbolicLink(lineage.resolve("fullchain.pem"), SAMPLES.resolve(sample + ".crt"));
        Path key = Files.createSymbolicLink(lineage.resolve("privkey.pem"), SAMPLES.resolve(sample + ".key"));
        runHook(lineage, copy);
        return TlsIdentity.files(chain, key).check();
    }

    private static void runHook(Path lineage, Path copy) throws IOException {
        String group = Commands.run("id", "-g").strip();
        ProcessBuilder hook =
                new ProcessBuilder(Project.ROOT.resolve("deploy/certbot-hook").toString(), copy.toString(), group);
        hook.environment().put("RENEWED_LINEAGE", lineage.toString());
        Commands.run(hook);
    }
}
