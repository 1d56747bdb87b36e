package dev.waystation.router.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AddressFilterTest {
    @Test
    void agreesWithAskingEveryRangeWhenTheyNestAndTouch() throws UnknownHostException {
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            List<AddressRange> ranges = new ArrayList<>();
            while (ranges.size() < 8) {
                int free = random.nextInt(7);
                ranges.add(AddressRange.parse("10.0.0." + (random.nextInt(256) >> free << free) + "/" + (32 - free)));
            }
            AddressFilter filter = AddressFilter.of(ranges, ranges);
            for (int last = 0; last < 256; last++) {
                InetAddress address = InetAddress.getByAddress(new byte[] {10, 0, 0, (byte) last});
                boolean covered = ranges.stream().anyMatch(range -> range.contains(address));

                assertThat(filter.isAllowed(address)).isEqualTo(covered);
                assertThat(filter.isDenied(address)).isEqualTo(covered);
            }
        }
    }

    @Test
    void keepsIpv4AndIpv6Apart() throws UnknownHostException {
        AddressFilter filter =
                AddressFilter.of(List.of(AddressRange.parse("::/0")), List.of(AddressRange.parse("0.0.0.0/0")));
        InetAddress four = InetAddress.getAllByName("0.0.0.1")[0];
        InetAddress six = InetAddress.getAllByName("::1")[0];

        assertThat(List.of(filter.isAllowed(four), filter.isDenied(four))).containsExactly(false, true);
        assertThat(List.of(filter.isAllowed(six), filter.isDenied(six))).containsExactly(true, false);
        assertThat(AddressFilter.anyone().isAllowed(four)).isTrue();
    }
}
