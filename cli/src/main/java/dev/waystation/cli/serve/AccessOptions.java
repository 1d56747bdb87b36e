package dev.waystation.cli.serve;

import dev.waystation.cli.config.Converters;
import dev.waystation.cli.config.Secret;
import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** Who may use the router. */
final class AccessOptions {
    @Secret
    @Option(
            names = "--access-key",
            order = 60,
            paramLabel = "KEY",
            converter = Key.class,
            description = "Serve only clients that know this key, which orion2re's cannot.")
    @Nullable
    String key;

    @Option(
            names = "--allow",
            order = 61,
            paramLabel = "RANGE",
            split = ",",
            converter = Converters.Range.class,
            description = "Serve only these addresses, such as 10.0.0.0/8. Default: all.")
    List<AddressRange> allowed = new ArrayList<>();

    @Option(
            names = "--deny",
            order = 62,
            paramLabel = "RANGE",
            split = ",",
            converter = Converters.Range.class,
            description = "Never serve these addresses, even if they are allowed.")
    List<AddressRange> denied = new ArrayList<>();

    RouterConfig applyTo(RouterConfig config) {
        return (key == null ? config : config.accessKey(key)).restrict(filter());
    }

    AddressFilter filter() {
        return AddressFilter.of(allowed, denied);
    }

    /** Has the router judge it here, where the error can still say which variable or line is at fault. */
    static final class Key implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            Converters.explained(() -> Router.onLoopback().accessKey(text));
            return text;
        }
    }
}
