# R8 finds these rules by itself. ProGuard must be given them.

# Netty reaches its own classes and members by name, also from native code, and has optional dependencies.
-keep class io.netty.** { *; }
-keepattributes Signature,*Annotation*
-dontwarn io.netty.**

# SLF4J finds its provider through ServiceLoader.
-keep class * implements org.slf4j.spi.SLF4JServiceProvider { <init>(); }
