/** A shared world, with its hub and the hub's router inside the game. */
module org.example.world {
    requires dev.waystation.relay.transport;
    requires dev.waystation.router.service;
}
