package dev.waystation.router.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressRangeTest {
    @ParameterizedTest
    @CsvSource({
        "10.0.0.0/8, 10.255.255.255, 11.0.0.0",
        "172.16.0.0/12, 172.31.0.1, 172.15.255.255",
        "192.0.2.7, ::ffff:192.0.2.7, 192.0.2.6",
        "::ffff:192.0.2.7, 192.0.2.7, ::192.0.2.7",
        "1:2:3:4:5:6:7:8, 1:2:3:4:5:6:7:8, 1:2:3:4:5:6:7::",
        "0.0.0.0/0, 255.255.255.255, ::1",
        "::/0, ffff::1, 127.0.0.1",
        "2001:DB8::/33, 2001:db8:7fff::1, 2001:db8:8000::",
    })
    void holdsTheAddressesUnderItsPrefix(String text, String inside, String outside) throws UnknownHostException {
        AddressRange range = AddressRange.parse(text);
        assertThat(range.contains(InetAddress.getByName(inside))).isTrue();
        assertThat(range.contains(InetAddress.getByName(outside))).isFalse();
        assertThat(AddressRange.parse(range.toString())).isEqualTo(range);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "localhost",
                "cafe",
                "10/8",
                "10.0.0.0/",
                "10.0.0.0/33",
                "10.1.2.3/8",
                "010.0.0.1",
                "::/129",
                "1::2::3",
                "1:2:3",
                ":::",
                "1.2.3.4::"
            })
    void refusesWhatIsNoRangeOrIsAmbiguous(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AddressRange.parse(text))
                .withMessageContaining("is not an address range");
    }
}
