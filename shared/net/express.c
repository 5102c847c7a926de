#include "shared/net/express.h"

#include "shared/net/filter.h"

#include <string.h>

/// What comes before the message, in network byte order.
typedef struct Header {
    enet_uint16 peer_and_session;
    ENetProtocolSendUnsequenced command;
} Header;

_Static_assert(sizeof(Header) == 10, "no padding");

enum {
    COMMAND = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
};

static enet_uint16 peer_and_session(enet_uint16 peer, enet_uint8 session) {
    return ENET_HOST_TO_NET_16((enet_uint16)(peer | session << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
}

static bool add(Express *queue, ENetPeer *peer, const uint8_t *bytes, size_t size) {
    if (queue->count == EXPRESS_MESSAGES || queue->used_bytes + size > EXPRESS_BYTES) {
        return false;
    }
    queue->messages[queue->count++] =
        (ExpressMessage){peer, peer->connectID, queue->used_bytes, (uint16_t)size};
    memcpy(queue->bytes + queue->used_bytes, bytes, size);
    queue->used_bytes += (uint16_t)size;
    return true;
}

const ExpressMessage *express_take(Express *queue) {
    while (queue->taken < queue->count) {
        const ExpressMessage *message = &queue->messages[queue->taken++];
        if (message->peer->state == ENET_PEER_STATE_CONNECTED &&
            message->peer->connectID == message->connection) {
            return message;
        }
    }
    queue->count = queue->taken = queue->used_bytes = 0;
    return NULL;
}

void express_flush(Express *outgoing) {
    for (const ExpressMessage *message; (message = express_take(outgoing)) != NULL;) {
        ENetPeer *peer = message->peer;
        peer->outgoingUnsequencedGroup++;
        Header header = {peer_and_session(peer->outgoingPeerID, peer->outgoingSessionID),
                         {.header = {COMMAND, CHANNEL_UNSEQUENCED, 0},
                          .unsequencedGroup = ENET_HOST_TO_NET_16(peer->outgoingUnsequencedGroup),
                          .dataLength = ENET_HOST_TO_NET_16(message->size)}};
        ENetBuffer parts[] = {
            {.data = &header, .dataLength = sizeof header},
            {.data = outgoing->bytes + message->offset, .dataLength = message->size}};
        enet_socket_send(peer->host->socket, &peer->address, parts, 2);
    }
}

void express_send(Express *outgoing, ENetPeer *peer, const uint8_t *bytes, size_t size) {
    if (!add(outgoing, peer, bytes, size)) {
        express_flush(outgoing);
        add(outgoing, peer, bytes, size);
    }
}

/// ENet still gets the messages that share a datagram, and drops any whose number is far from the
/// last that it saw.
static void move_window(ENetPeer *peer, enet_uint16 number) {
    enet_uint16 start = (enet_uint16)(number - number % ENET_PEER_UNSEQUENCED_WINDOW_SIZE);
    if (start != peer->incomingUnsequencedGroup) {
        peer->incomingUnsequencedGroup = start;
        memset(peer->unsequencedWindow, 0, sizeof peer->unsequencedWindow);
    }
}

bool express_receive(Express *incoming, ENetPeer *peer) {
    const ENetHost *host = peer->host;
    Header header;
    if (host->receivedDataLength <= sizeof header || peer->state != ENET_PEER_STATE_CONNECTED ||
        host->receivedAddress.host != peer->address.host ||
        host->receivedAddress.port != peer->address.port) {
        return false;
    }
    memcpy(&header, host->receivedData, sizeof header);
    size_t size = host->receivedDataLength - sizeof header;
    if (header.peer_and_session !=
            peer_and_session(peer->incomingPeerID, peer->incomingSessionID) ||
        header.command.header.command != COMMAND ||
        header.command.header.channelID != CHANNEL_UNSEQUENCED || size > MAX_PAYLOAD ||
        ENET_NET_TO_HOST_16(header.command.dataLength) != size) {
        return false;
    }
    move_window(peer, ENET_NET_TO_HOST_16(header.command.unsequencedGroup));
    return add(incoming, peer, host->receivedData + sizeof header, size);
}
