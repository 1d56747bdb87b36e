# R8 finds these rules by itself. ProGuard must be given them.

# lz4-java loads these by name. Without them, messages are sent uncompressed.
-keep class net.jpountz.lz4.LZ4*JavaSafe* {
    public static final ** INSTANCE;
    <init>(int);
}

# Annotations that only the compiler needs, and the parts of lz4-java that Waystation never runs.
-dontwarn com.google.errorprone.annotations.**
-dontwarn org.jspecify.annotations.**
-dontwarn net.jpountz.**

# The JDK finds an enum's constants by name.
-keepclassmembers enum dev.waystation.** {
    public static **[] values();
}
