/// What the transport needs of the system beyond ENet. Only this folder and tests use it.
#pragma once

#include "shared/core/tick.h"
#include "shared/net/address.h"

#include <enet/enet.h>

enum {
    MAX_INTERFACES = 64,
};

typedef enum BindResult {
    BIND_DONE,
    BIND_IN_USE,
    BIND_NOT_LOCAL,
    BIND_FORBIDDEN,
    BIND_FAILED,
} BindResult;

static inline Address address_from_enet(ENetAddress address) {
    return (Address){ENET_NET_TO_HOST_32(address.host), address.port};
}

static inline ENetAddress address_to_enet(Address address) {
    return (ENetAddress){ENET_HOST_TO_NET_32(address.ip), address.port};
}

/// Also keeps the socket from the programs that this one starts.
BindResult socket_bind(ENetSocket socket, Address address);

/// Whether a datagram is waiting, or came within `timeout`. ENet's own wait counts milliseconds,
/// which is too coarse for a tick.
bool socket_wait(ENetSocket socket, Micros timeout);

/// The interfaces that are up, without loopback, in the system's order.
size_t socket_interfaces(LocalAddress out[MAX_INTERFACES]);
