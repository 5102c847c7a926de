/// A short cut past ENet's queues for unsequenced messages, which are nearly all of the traffic.
/// The datagrams are ENet's own, so the other side may be plain ENet. A message that is never sent
/// again or put in order gains nothing from those queues, and they cost three allocations each way.
#pragma once

#include "shared/net/transport.h"

#include <enet/enet.h>

enum {
    /// As many as ENet reads in one pass.
    EXPRESS_MESSAGES = 256,
    EXPRESS_BYTES = 16 * 1024,
};

typedef struct ExpressMessage {
    ENetPeer *peer;
    enet_uint32 connection; ///< The peer's slot may have changed hands since.
    uint16_t offset;
    uint16_t size;
} ExpressMessage;

/// Messages that go one way. Zero is empty.
typedef struct Express {
    uint16_t count;
    uint16_t taken;
    uint16_t used_bytes;
    ExpressMessage messages[EXPRESS_MESSAGES];
    uint8_t bytes[EXPRESS_BYTES];
} Express;

/// Queues the message, after sending the others if it would not fit.
void express_send(Express *outgoing, ENetPeer *peer, const uint8_t *bytes, size_t size);
void express_flush(Express *outgoing);

/// Keeps the message in the datagram that the peer's host has just read. False if that is anything
/// but one unsequenced message from the peer, or if the queue is full.
bool express_receive(Express *incoming, ENetPeer *peer);

/// The oldest message whose peer is still connected; NULL, and the queue is empty, if there is
/// none. Its bytes last until a message is next added.
const ExpressMessage *express_take(Express *queue);
