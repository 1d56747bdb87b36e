package dev.waystation.it.support;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Linux says of a process in {@code /proc/PID/status}. */
public record ProcessStatus(String text) {
    public long residentKib() {
        return field("VmRSS");
    }

    public long peakResidentKib() {
        return field("VmHWM");
    }

    private long field(String name) {
        Matcher line = Pattern.compile(name + ":\\s+(\\d+)").matcher(text);
        if (!line.find()) {
            throw new IllegalArgumentException("there is no " + name + " in " + text);
        }
        return Long.parseLong(line.group(1));
    }
}
