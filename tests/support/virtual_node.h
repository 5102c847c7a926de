/// The parts of the virtual network: virtual_net.c carries packets between nodes, and
/// virtual_node.c makes connections of them.
#pragma once

#include "tests/support/virtual_net.h"

typedef enum PacketType {
    PACKET_OUTSIDE,
    PACKET_UNSEQUENCED,
    PACKET_PING,
    PACKET_ACKNOWLEDGE,
    // These are numbered, and sent until they are acknowledged.
    PACKET_CONNECT,
    PACKET_ACCEPT,
    PACKET_RELIABLE,
    PACKET_DISCONNECT,
} PacketType;

typedef struct Packet Packet;

struct Packet {
    Packet *previous;
    Packet *next;
    PacketType type;
    Address from;
    PeerId from_peer;
    PeerId to_peer;
    uint32_t connection; ///< Tells a peer's present connection from its earlier ones.
    uint32_t number;
    uint32_t code;
    Micros sent;    ///< An acknowledgement repeats that of its packet.
    Micros due;     ///< In an inbox, when it arrives; at its sender, when to send it again.
    Micros timeout; ///< Zero until it is first sent.
    size_t size;
    uint8_t bytes[];
};

typedef struct PacketList {
    Packet *first;
    Packet *last;
    size_t count;
} PacketList;

typedef enum PeerState {
    PEER_FREE,
    PEER_CONNECTING,
    PEER_HALF_OPEN,
    PEER_OPEN,
    PEER_CLOSING,
} PeerState;

typedef struct Peer {
    PeerState state;
    Address address;
    PeerId remote;
    uint32_t connection;
    uint32_t next_out;
    uint32_t next_in;
    Micros gives_up; ///< When it times out.
    Micros last_sent;
    Micros round_trip;
    Micros variance;
    bool measured;
    size_t backlog;
    PacketList unsequenced; ///< Waiting for a flush.
    PacketList numbered;    ///< Not yet acknowledged, oldest first.
    PacketList received;    ///< Not yet delivered, in order.
} Peer;

typedef struct Node Node;

struct Node {
    Transport transport;
    VirtualNet *net;
    Node *next;
    Address address;
    bool server;
    Link link;
    Random random;
    Traffic traffic;
    PacketList inbox; ///< In order of arrival, including what is still on its way.
    Packet *lent;     ///< Holds the bytes of the last event.
    Peer *delivering; ///< May have more of `received` ready.
    Peer peers[];
};

struct VirtualNet {
    Micros now;
    Random random;
    uint32_t clients;
    uint32_t connections;
    Node *nodes;
};

/// A copy of `header` with these bytes.
Packet *packet_create(const Packet *header, const uint8_t *bytes, size_t size);
/// At the front if `after` is NULL.
void packets_insert(PacketList *list, Packet *after, Packet *packet);
Packet *packets_remove(PacketList *list, Packet *packet);
void packets_clear(PacketList *list);

/// Puts copies of the packet on their way, as the link sees fit.
void node_transmit(Node *node, Address to, const Packet *packet);
/// The next packet that has arrived, for the caller to free; or NULL.
Packet *node_receive(Node *node);
/// Takes the node off the network and frees it.
void node_destroy(Node *node);

/// The functions of a node.
Transport node_transport(uint32_t peer_count);
