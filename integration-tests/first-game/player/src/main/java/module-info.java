/** A game that links the client and nothing else. */
module org.example.player {
    requires transitive dev.waystation.router.client;

    exports org.example.player;
}
