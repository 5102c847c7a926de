/// Connections that carry small messages. ENet is one implementation; tests have another that runs
/// in virtual time over a bad link. One thread at a time may use a transport.
#pragma once

#include "shared/core/tick.h"
#include "shared/net/address.h"

#include <stddef.h>

enum {
    /// The largest message or datagram. With headers it passes a VPN without being fragmented.
    MAX_PAYLOAD = 1172,
    /// What IP, UDP and ENet add to a datagram that holds one unsequenced message.
    DATAGRAM_OVERHEAD = 38,
};

/// Below the transport's `peer_count`. It is used again after a disconnect or a drop.
typedef uint32_t PeerId;

typedef enum Delivery {
    DELIVERY_UNSEQUENCED, ///< May be lost, repeated or overtaken, and waits for nothing.
    DELIVERY_RELIABLE,    ///< Arrives once, in order with the other reliable messages.
} Delivery;

typedef enum NetEventType {
    NET_CONNECT,
    NET_MESSAGE,
    NET_DISCONNECT, ///< Never for a peer that this side has closed or dropped.
    NET_DATAGRAM,   ///< From outside any connection: status, discovery and admin.
} NetEventType;

typedef struct NetEvent {
    NetEventType type;
    PeerId peer; ///< Not for a datagram.
    Address address;
    uint32_t code;        ///< What the other side closed with; 0 for a timeout.
    const uint8_t *bytes; ///< 1 to MAX_PAYLOAD of them, valid until the next poll.
    size_t size;
} NetEvent;

typedef struct Transport Transport;

/// An implementation has this as its first member.
struct Transport {
    uint32_t peer_count;

    /// Starts connecting; NET_CONNECT or NET_DISCONNECT follows. False if no peer is free.
    bool (*connect)(Transport *self, Address address, PeerId *peer);
    /// Takes the next event, and never blocks. Under a flood it returns false now and then, so
    /// that a loop over it ends.
    bool (*poll)(Transport *self, NetEvent *event);
    /// Queues a message, until the next flush or poll at the latest.
    void (*send)(Transport *self, PeerId peer, Delivery delivery, const uint8_t *bytes,
                 size_t size);
    void (*send_datagram)(Transport *self, Address address, const uint8_t *bytes, size_t size);
    void (*flush)(Transport *self);
    /// Delivers what is queued and then `code`, which is not 0, giving up after a few seconds.
    /// The peer gives no more events.
    void (*close)(Transport *self, PeerId peer, uint32_t code);
    /// Forgets the peer and all that is queued for it, at once and without a word.
    void (*drop)(Transport *self, PeerId peer);
    /// Reliable bytes that the peer has not yet acknowledged.
    size_t (*backlog)(const Transport *self, PeerId peer);
    /// Whether any closed peer is still being told.
    bool (*closing)(const Transport *self);
    /// Blocks until something arrives, a signal is caught, or `timeout` has passed.
    void (*wait)(Transport *self, Micros timeout);
    void (*destroy)(Transport *self);
};
