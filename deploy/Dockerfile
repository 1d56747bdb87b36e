# Build this with bin/image, which gathers the files that it copies.
FROM scratch

COPY system /
# /data is for --state, a self-signed certificate and a relay's world.
COPY --chown=65532:65532 writable /
COPY waystation.jar /

USER 65532:65532
WORKDIR /data
ENV LANG=C.UTF-8 WAYSTATION_ADMIN_PORT=47801 WAYSTATION_RELAY_ADMIN_PORT=47801
EXPOSE 47800 47801 47801/udp

# `serve` and `relay` both answer on the admin port, so one check serves for either.
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["/jre/bin/java", "-Xmx24m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", "/waystation.jar", "status", "--health"]

# The percentage also caps memory outside the heap, so the router refuses a --memory that the container cannot hold.
ENTRYPOINT ["/jre/bin/java", "-XX:MaxRAMPercentage=65", "-Xms16m", "-Xmn4m", "-XX:+UseSerialGC", \
    "-Dorg.sqlite.lib.path=/usr/lib", "-jar", "/waystation.jar"]
CMD ["serve"]
