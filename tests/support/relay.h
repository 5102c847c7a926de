/// A bad link for real sockets: clients send to the relay on loopback, and a thread of its own
/// passes their datagrams to and from the server as the link sees fit. It adds up to a millisecond.
#pragma once

#include "shared/net/address.h"
#include "tests/support/link.h"

typedef struct Relay Relay;

enum {
    RELAY_MAX_CLIENTS = 32,
};

/// What has been sent into the relay for all its clients, lost or not, with headers.
typedef struct RelayTraffic {
    uint64_t bytes[2]; ///< For each Direction.
    size_t largest;
} RelayTraffic;

/// NULL if the system refuses a socket or a thread.
Relay *relay_start(Address server, Link link, uint64_t seed);
void relay_stop(Relay *relay);

/// What clients connect to.
Address relay_address(const Relay *relay);

/// Its blackouts count from the relay's start.
void relay_set_link(Relay *relay, Link link);
RelayTraffic relay_traffic(Relay *relay);
