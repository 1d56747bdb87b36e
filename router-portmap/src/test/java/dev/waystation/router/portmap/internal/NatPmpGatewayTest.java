package dev.waystation.router.portmap.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NatPmpGatewayTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final Port UDP = new Port(Port.Protocol.UDP, 47801);

    private static NatPmpGateway at(FakeUdpServer server) {
        return new NatPmpGateway(InetAddress.getLoopbackAddress(), server.address());
    }

    @Test
    void aLostRequestIsRepeatedAndTheGatewayHasTheLastWord() throws IOException {
        try (FakeUdpServer server =
                new FakeUdpServer(List.of(List.of(), List.of(HEX.parseHex("0081000000000007bab9c35000000078"))))) {
            assertThat(at(server).map(UDP, 47801)).isEqualTo(new Gateway.Lease(50_000, Duration.ofMinutes(2)));
            assertThat(server.requests).extracting(HEX::formatHex).containsOnly("00010000bab9bab900000258");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0081000200000007, its settings forbid that",
        "0081000400000007bab9000000000000, it answered with error 4",
        "0081000000000007bab9, its answer is cut short",
        "0081000000000007bab9000000000078, it granted nothing",
        "0082000000000007bab9c35000000078, it does not answer",
        "00, it does not answer"
    })
    void aWrongAnswerIsAnErrorThatSaysWhy(String answer, String message) throws IOException {
        try (FakeUdpServer server = new FakeUdpServer(List.of(List.of(HEX.parseHex(answer))))) {
            assertThatIOException().isThrownBy(() -> at(server).map(UDP, 47801)).withMessage(message);
        }
    }
}
