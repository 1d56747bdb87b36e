package dev.waystation.router.service.internal.epoll;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.epoll.Epoll;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.SubstituteLogger;

class EpollSupportTest {
    private final Queue<SubstituteLoggingEvent> logged = new ArrayDeque<>();
    private final Logger log = new EventRecordingLogger(new SubstituteLogger("test", logged, false), logged);

    @BeforeEach
    void needEpoll() {
        assumeTrue(Epoll.isAvailable(), "this machine has no epoll");
    }

    @Test
    void theNettyOfThisBuildFits() {
        assertThat(EpollSupport.sockets(log)).isPresent();
        assertThat(logged).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"writevAddresses", "recvAddress", "EPOLLRDHUP", "EpollIoHandle", "EpollIoEvent"})
    void aNettyThatLacksOneOfItsUnstablePartsLeadsToNioAndALineInTheLog(String part) throws Exception {
        Class<?> support = new Misspelling(part).loadClass(EpollSupport.class.getName());

        assertThat(support.getMethod("sockets", Logger.class).invoke(null, log)).isEqualTo(Optional.empty());
        assertThat(logged).singleElement().satisfies(line -> {
            assertThat(line.getMessage()).startsWith("using NIO");
            assertThat(line.getArgumentArray()[0]).asString().contains(Misspelling.of(part));
        });
    }

    /** Loads the epoll package with one name changed, which is as if Netty had changed it. */
    private static final class Misspelling extends ClassLoader {
        private final String word;

        Misspelling(String word) {
            super(EpollSupportTest.class.getClassLoader());
            this.word = word;
        }

        static String of(String word) {
            return "X" + word.substring(1);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(EpollSupport.class.getPackageName())) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] code = new String(in.readAllBytes(), ISO_8859_1)
                        .replace(word, of(word))
                        .getBytes(ISO_8859_1);
                return defineClass(name, code, 0, code.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
