package dev.waystation.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleCharsetTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sun.stdout.encoding=cp850                      | true  | cp850 | cp850
            sun.stdout.encoding=cp850                      | false | UTF-8 | cp850
            sun.stdout.encoding=ANSI_X3.4-1968             | true  | UTF-8 | UTF-8
            sun.stdout.encoding=cp65001                    | true  | UTF-8 | UTF-8
            native.encoding=Cp1252                         | false | UTF-8 | UTF-8
            native.encoding=Cp1252;stdout.encoding=Cp1252  | false | UTF-8 | UTF-8
            native.encoding=Cp1252;stdout.encoding=cp437   | false | UTF-8 | cp437
            native.encoding=MS932;stdout.encoding=ms932    | true  | MS932 | MS932
            """)
    void aConsoleHasItsOwnAndAPipeHasUtf8(String properties, boolean interactive, Charset in, Charset out)
            throws IOException {
        Properties jvm = new Properties();
        jvm.load(new StringReader(properties.replace(';', '\n')));

        assertThat(ConsoleCharset.of("stdin", jvm, () -> interactive)).isEqualTo(in);
        assertThat(ConsoleCharset.of("stdout", jvm, () -> interactive)).isEqualTo(out);
    }
}
