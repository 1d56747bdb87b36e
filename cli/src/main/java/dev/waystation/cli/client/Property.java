package dev.waystation.cli.client;

import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A property of a session or a member, as it is typed and shown. */
public record Property(String key, String value) {
    /** Not escaped. */
    public static String describe(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(property -> property.getKey() + "=" + property.getValue())
                .collect(Collectors.joining(", "));
    }

    public static final class Converter implements ITypeConverter<Property> {
        @Override
        public Property convert(String text) {
            String[] parts = text.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new TypeConversionException("'" + text + "' is not KEY=VALUE, such as topic=games");
            }
            return new Property(parts[0].strip(), parts[1].strip());
        }
    }
}
