#include "shared/net/udp.h"

#include "shared/net/express.h"
#include "shared/net/filter.h"
#include "shared/net/socket.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /// ENet's default of 1400 is lost on many VPNs.
    MTU = 1200,
    /// Holds a few ticks of a thousand players' inputs. The system may grant less.
    SOCKET_BUFFER_SIZE = 4 << 20,
    /// Above all that the filter lets wait: at this limit ENet would refuse even the message that
    /// the others are waiting for.
    MAX_WAITING_BYTES = 1 << 20,

    /// ENet's own timeouts end healthy connections on a lossy link, so its users judge silence.
    SILENCE_MS = 30000,
    CONNECT_MS = 5000,
    /// The wait before a request to connect is first repeated. It doubles each time.
    CONNECT_RETRY_MS = 250,
    HALF_OPEN_MS = 3000,
    CLOSE_MS = 3000,
    SWEEP_MS = 100,
    /// Pings only keep ENet's resend timer fresh, and each costs two datagrams.
    PING_MS = 2000,

    // A round of polls may read this many datagrams, and then gives its caller a turn.
    ROUND_BUDGET = 2048,
    ROUND_BUDGET_PER_PEER = 4,
    /// Each pass visits every peer. Visiting this many costs as much as reading a datagram.
    PEERS_PER_DATAGRAM = 128,
};

_Static_assert(MAX_PAYLOAD == MTU - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment),
               "ENet turns anything larger into reliable fragments");
_Static_assert((int)UDP_MAX_PEERS == (int)ENET_PROTOCOL_MAXIMUM_PEER_ID, "ENet's limit");

typedef enum SlotState {
    SLOT_UNUSED, ///< Free, or half-open: the user has not heard of it.
    SLOT_IN_USE,
    SLOT_CLOSING,
} SlotState;

/// What we know of the ENet peer with the same index.
typedef struct Slot {
    SlotState state;
    enet_uint32 closed_ms;
    size_t backlog;
} Slot;

typedef struct Udp {
    Transport transport;
    ENetHost *host;
    Address address;
    ENetEvent event;  ///< Where ENet reports, by which intercept finds the rest of this.
    ENetPacket *lent; ///< Holds the bytes of the last event.
    bool in_round;
    enet_uint32 round_began; ///< The host's count of datagrams then.
    uint32_t round_passes;
    enet_uint32 swept_ms;
    Express incoming;
    Express outgoing;
    Slot slots[];
} Udp;

// Receiving.

static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    const uint8_t *bytes = host->receivedData;
    size_t size = host->receivedDataLength;
    if (filter_is_outside(bytes, size)) {
        // An event with no peer. It ends the pass, so the bytes stay in the host's buffer.
        event->type = ENET_EVENT_TYPE_RECEIVE;
        return 1;
    }
    PeerId id = filter_peer(bytes, size);
    ENetPeer *peer = id < host->peerCount ? &host->peers[id] : NULL;
    Udp *udp = (Udp *)((char *)event - offsetof(Udp, event));
    if (peer && express_receive(&udp->incoming, peer)) {
        return 1;
    }
    uint16_t delivered = peer && peer->channelCount == CHANNELS
                             ? peer->channels[CHANNEL_RELIABLE].incomingReliableSequenceNumber
                             : 0;
    host->receivedDataLength = filter_accept(bytes, size, delivered);
    return host->receivedDataLength == 0;
}

/// Only a connected peer can be told these things.
static void configure_peer(ENetPeer *peer) {
    peer->mtu = MTU; // ENet 1.3.17 takes the caller's word for it.
    // With no deceleration the throttle never drops frames after a rise in latency.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(peer, 0, SILENCE_MS, SILENCE_MS);
    enet_peer_ping_interval(peer, PING_MS);
}

/// False for an event that the user should not see.
static bool translate(Udp *udp, NetEvent *event) {
    const ENetEvent *from = &udp->event;
    const ENetHost *host = udp->host;
    if (!from->peer) {
        *event = (NetEvent){.type = NET_DATAGRAM,
                            .address = address_from_enet(host->receivedAddress),
                            .bytes = host->receivedData + OUTSIDE_PREFIX_SIZE,
                            .size = host->receivedDataLength - OUTSIDE_PREFIX_SIZE};
        return true;
    }
    *event = (NetEvent){.peer = from->peer->incomingPeerID,
                        .address = address_from_enet(from->peer->address)};
    Slot *slot = &udp->slots[event->peer];
    bool in_use = slot->state == SLOT_IN_USE;
    switch (from->type) {
    case ENET_EVENT_TYPE_CONNECT:
        configure_peer(from->peer);
        slot->state = SLOT_IN_USE;
        event->type = NET_CONNECT;
        return true;
    case ENET_EVENT_TYPE_RECEIVE:
        udp->lent = from->packet;
        event->type = NET_MESSAGE;
        event->bytes = from->packet->data;
        event->size = from->packet->dataLength;
        return in_use;
    default:
        slot->state = SLOT_UNUSED;
        event->type = NET_DISCONNECT;
        event->code = from->data;
        return in_use;
    }
}

static void udp_drop(Transport *self, PeerId peer) {
    Udp *udp = (Udp *)self;
    enet_peer_reset(&udp->host->peers[peer]);
    udp->slots[peer].state = SLOT_UNUSED;
}

/// Bounds how long a peer that the user does not hold can keep its slot.
static void sweep(Udp *udp) {
    enet_uint32 now_ms = enet_time_get();
    if (now_ms - udp->swept_ms < SWEEP_MS) {
        return;
    }
    udp->swept_ms = now_ms;
    for (PeerId id = 0; id < udp->transport.peer_count; id++) {
        const Slot *slot = &udp->slots[id];
        if (slot->state == SLOT_CLOSING && now_ms - slot->closed_ms >= CLOSE_MS) {
            udp_drop(&udp->transport, id);
        } else if (slot->state == SLOT_UNUSED &&
                   udp->host->peers[id].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            enet_peer_timeout(&udp->host->peers[id], 0, HALF_OPEN_MS, HALF_OPEN_MS);
        }
    }
}

/// A round is the polls up to one that returns false. Its first pass runs ENet's timers. A pass
/// may stop short, at an empty or oversized datagram for one, so only the socket knows if more
/// are due.
static bool begin_pass(Udp *udp) {
    if (!udp->in_round) {
        sweep(udp);
        udp->in_round = true;
        udp->round_began = udp->host->totalReceivedPackets;
        udp->round_passes = 1;
        return true;
    }
    uint32_t peers = udp->transport.peer_count;
    uint32_t spent = udp->host->totalReceivedPackets - udp->round_began +
                     udp->round_passes++ * (1 + peers / PEERS_PER_DATAGRAM);
    udp->in_round =
        spent < ROUND_BUDGET + peers * ROUND_BUDGET_PER_PEER && socket_wait(udp->host->socket, 0);
    return udp->in_round;
}

static void take_back_packet(Udp *udp) {
    enet_packet_destroy(udp->lent);
    udp->lent = NULL;
}

static bool take_express(Udp *udp, NetEvent *event) {
    const ExpressMessage *message = express_take(&udp->incoming);
    if (message) {
        *event = (NetEvent){NET_MESSAGE, message->peer->incomingPeerID,
                            address_from_enet(message->peer->address),
                            .bytes = udp->incoming.bytes + message->offset, .size = message->size};
    }
    return message != NULL;
}

static bool udp_poll(Transport *self, NetEvent *event) {
    Udp *udp = (Udp *)self;
    for (;;) {
        take_back_packet(udp);
        // All that has been read goes first: a peer's goodbye would discard its last messages.
        if (enet_host_check_events(udp->host, &udp->event) <= 0) {
            if (take_express(udp, event)) {
                return true;
            }
            express_flush(&udp->outgoing);
            if (!begin_pass(udp)) {
                return false;
            }
            // An error is one stranger's datagram or one unreachable peer, and passes.
            if (enet_host_service(udp->host, &udp->event, 0) <= 0) {
                continue;
            }
        }
        if (translate(udp, event)) {
            return true;
        }
    }
}

static void udp_wait(Transport *self, Micros timeout) {
    Udp *udp = (Udp *)self;
    if (timeout > 0 && enet_list_empty(&udp->host->dispatchQueue) && udp->incoming.count == 0) {
        socket_wait(udp->host->socket, timeout);
    }
}

// Sending.

static void ENET_CALLBACK leave_backlog(ENetPacket *packet) {
    Slot *slot = packet->userData;
    slot->backlog -= packet->dataLength;
}

static void send_reliable(Slot *slot, ENetPeer *peer, const uint8_t *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet) {
        return;
    }
    slot->backlog += size;
    packet->userData = slot;
    packet->freeCallback = leave_backlog;
    if (enet_peer_send(peer, CHANNEL_RELIABLE, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static void udp_send(Transport *self, PeerId id, Delivery delivery, const uint8_t *bytes,
                     size_t size) {
    assert(id < self->peer_count && size >= 1 && size <= MAX_PAYLOAD);
    Udp *udp = (Udp *)self;
    ENetPeer *peer = &udp->host->peers[id];
    if (delivery == DELIVERY_RELIABLE) {
        send_reliable(&udp->slots[id], peer, bytes, size);
    } else {
        express_send(&udp->outgoing, peer, bytes, size);
    }
}

static void udp_send_datagram(Transport *self, Address address, const uint8_t *bytes, size_t size) {
    assert(size >= 1 && size <= MAX_PAYLOAD);
    ENetAddress to = address_to_enet(address);
    ENetBuffer parts[] = {{.data = (void *)OUTSIDE_PREFIX, .dataLength = OUTSIDE_PREFIX_SIZE},
                          {.data = (void *)bytes, .dataLength = size}};
    enet_socket_send(((Udp *)self)->host->socket, &to, parts, 2);
}

static void udp_flush(Transport *self) {
    Udp *udp = (Udp *)self;
    // One unreachable peer ends a pass; the second serves those after it.
    enet_host_flush(udp->host);
    enet_host_flush(udp->host);
    express_flush(&udp->outgoing);
}

static size_t udp_backlog(const Transport *self, PeerId peer) {
    return ((const Udp *)self)->slots[peer].backlog;
}

// Opening and closing.

static bool udp_connect(Transport *self, Address address, PeerId *id) {
    Udp *udp = (Udp *)self;
    ENetAddress to = address_to_enet(address);
    ENetPeer *peer = enet_host_connect(udp->host, &to, CHANNELS, 0);
    if (!peer) {
        return false;
    }
    peer->roundTripTime = CONNECT_RETRY_MS;
    enet_peer_timeout(peer, 0, CONNECT_MS, CONNECT_MS);
    *id = peer->incomingPeerID;
    udp->slots[*id].state = SLOT_IN_USE;
    return true;
}

static void udp_close(Transport *self, PeerId id, uint32_t code) {
    assert(id < self->peer_count && code != 0);
    Udp *udp = (Udp *)self;
    Slot *slot = &udp->slots[id];
    if (slot->state != SLOT_IN_USE) {
        return;
    }
    ENetPeer *peer = &udp->host->peers[id];
    express_flush(&udp->outgoing);
    enet_peer_disconnect_later(peer, code);
    // One that was still connecting is gone already.
    slot->state = peer->state == ENET_PEER_STATE_DISCONNECTED ? SLOT_UNUSED : SLOT_CLOSING;
    slot->closed_ms = enet_time_get();
}

static bool udp_closing(const Transport *self) {
    for (PeerId id = 0; id < self->peer_count; id++) {
        if (((const Udp *)self)->slots[id].state == SLOT_CLOSING) {
            return true;
        }
    }
    return false;
}

static void udp_destroy(Transport *self) {
    Udp *udp = (Udp *)self;
    take_back_packet(udp);
    enet_host_destroy(udp->host);
    enet_deinitialize();
    free(udp);
}

static void configure_host(ENetHost *host, const UdpConfig *config) {
    host->intercept = intercept;
    host->duplicatePeers = config->peers_per_address;
    host->maximumPacketSize = MAX_PAYLOAD;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    host->mtu = MTU;
    for (size_t i = 0; i < host->peerCount; i++) {
        enet_peer_reset(&host->peers[i]); // Copies the MTU.
    }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, config->broadcast);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_SIZE);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_SIZE);
}

static bool bind_host(Udp *udp, Address address, char error[NET_ERROR_SIZE]) {
    static const char *const reasons[] = {
        [BIND_IN_USE] = "the port is in use. Stop the other server, or choose another port",
        [BIND_NOT_LOCAL] = "this machine has no such address. 0.0.0.0 means all that it has",
        [BIND_FORBIDDEN] = "permission denied. Ports below 1024 need privileges",
        [BIND_FAILED] = "the system refused",
    };
    BindResult result = socket_bind(udp->host->socket, address);
    if (result != BIND_DONE) {
        char text[ADDRESS_TEXT_SIZE];
        address_format(address, text);
        snprintf(error, NET_ERROR_SIZE, "Cannot listen on %s (UDP): %s.", text, reasons[result]);
        return false;
    }
    ENetAddress bound = address_to_enet(address);
    enet_socket_get_address(udp->host->socket, &bound);
    udp->address = address_from_enet(bound);
    return true;
}

Transport *udp_open(const UdpConfig *config, char error[NET_ERROR_SIZE]) {
    assert(config->peer_count <= UDP_MAX_PEERS);
    uint32_t peer_count = config->peer_count > 0 ? config->peer_count : 1;
    Udp *udp = calloc(1, sizeof(Udp) + peer_count * sizeof(Slot));
    if (!udp || enet_initialize() != 0) {
        snprintf(error, NET_ERROR_SIZE, "Cannot start networking.");
        free(udp);
        return NULL;
    }
    udp->transport = (Transport){.peer_count = peer_count,
                                 .connect = udp_connect,
                                 .poll = udp_poll,
                                 .send = udp_send,
                                 .send_datagram = udp_send_datagram,
                                 .flush = udp_flush,
                                 .close = udp_close,
                                 .drop = udp_drop,
                                 .backlog = udp_backlog,
                                 .closing = udp_closing,
                                 .wait = udp_wait,
                                 .destroy = udp_destroy};
    // Bound apart, since ENet would not say why that failed.
    udp->host = enet_host_create(NULL, peer_count, CHANNELS, 0, 0);
    if (!udp->host) {
        snprintf(error, NET_ERROR_SIZE, "Cannot open a UDP socket: too many files may be open.");
    }
    if (!udp->host || !bind_host(udp, config->bind, error)) {
        udp_destroy(&udp->transport);
        return NULL;
    }
    configure_host(udp->host, config);
    return &udp->transport;
}

Address udp_address(const Transport *transport) {
    return ((const Udp *)transport)->address;
}
