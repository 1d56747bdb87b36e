/** The game, with a router inside it. */
module org.example.host {
    requires dev.waystation.router.service;
    requires org.example.player;
}
