/// The real transport: ENet on one UDP socket.
#pragma once

#include "shared/net/transport.h"

enum {
    UDP_MAX_PEERS = 4095,
};

typedef struct UdpConfig {
    Address bind;        ///< Zero for every interface, and for a port that the system picks.
    uint32_t peer_count; ///< Up to UDP_MAX_PEERS; zero will do for datagrams alone.
    /// How many connections one address may open here, half-open ones too. Zero, as for a client,
    /// takes none. Past it a caller hears nothing, so set it above any limit that should be told.
    uint32_t peers_per_address;
    bool broadcast; ///< Lets send_datagram reach a whole network.
} UdpConfig;

/// On failure it returns NULL, and `error` is a sentence with what to try.
Transport *udp_open(const UdpConfig *config, char error[NET_ERROR_SIZE]);

/// Where a transport from udp_open is bound, with the port that the system picked.
Address udp_address(const Transport *transport);
