package dev.waystation.relay;

class InProcessContractTest extends LinkContract {
    @Override
    protected Venue newVenue() {
        return new InProcessVenue();
    }
}
