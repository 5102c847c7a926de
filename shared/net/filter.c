#include "shared/net/filter.h"

#include <enet/enet.h>
#include <string.h>

static uint16_t read_16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

bool filter_is_outside(const uint8_t *bytes, size_t size) {
    return size > OUTSIDE_PREFIX_SIZE && size <= OUTSIDE_PREFIX_SIZE + MAX_PAYLOAD &&
           memcmp(bytes, OUTSIDE_PREFIX, OUTSIDE_PREFIX_SIZE) == 0;
}

PeerId filter_peer(const uint8_t *bytes, size_t size) {
    uint16_t first = size >= sizeof first ? read_16(bytes) : UINT16_MAX;
    return first & ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

/// The size of a message's command with its payload, whose length ends the command; 0 to refuse.
static size_t message_size(const uint8_t *command, size_t left, size_t fixed, uint8_t channel) {
    if (left < fixed || command[offsetof(ENetProtocolCommandHeader, channelID)] != channel) {
        return 0;
    }
    size_t payload = read_16(command + fixed - sizeof(uint16_t));
    return payload >= 1 && payload <= MAX_PAYLOAD ? fixed + payload : 0;
}

/// 0 to refuse the command. At least its header is there, but it may be longer than `left`.
static size_t command_size(const uint8_t *command, size_t left, uint16_t delivered) {
    uint16_t number =
        read_16(command + offsetof(ENetProtocolCommandHeader, reliableSequenceNumber));
    switch (command[0] & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return message_size(command, left, sizeof(ENetProtocolSendUnsequenced),
                            CHANNEL_UNSEQUENCED);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        // An old number passes: its acknowledgement was lost, and ENet sends that again.
        if ((int16_t)(uint16_t)(number - delivered) > MAX_RELIABLE_AHEAD) {
            return 0;
        }
        return message_size(command, left, sizeof(ENetProtocolSendReliable), CHANNEL_RELIABLE);
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        return sizeof(ENetProtocolAcknowledge);
    case ENET_PROTOCOL_COMMAND_CONNECT:
        return sizeof(ENetProtocolConnect);
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        return sizeof(ENetProtocolVerifyConnect);
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        return sizeof(ENetProtocolDisconnect);
    case ENET_PROTOCOL_COMMAND_PING:
        return sizeof(ENetProtocolPing);
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        return sizeof(ENetProtocolBandwidthLimit);
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        return sizeof(ENetProtocolThrottleConfigure);
    default: // Fragments, and sequenced unreliable messages.
        return 0;
    }
}

size_t filter_accept(const uint8_t *bytes, size_t size, uint16_t delivered) {
    if (size < sizeof(ENetProtocolHeader) ||
        (read_16(bytes) & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED)) {
        return 0;
    }
    size_t header = read_16(bytes) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                        ? sizeof(ENetProtocolHeader)
                        : offsetof(ENetProtocolHeader, sentTime);
    size_t end = header;
    for (int count = 0; count < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS; count++) {
        size_t left = size - end;
        if (left < sizeof(ENetProtocolCommandHeader)) {
            break;
        }
        size_t next = command_size(bytes + end, left, delivered);
        if (next == 0 || next > left) {
            break;
        }
        end += next;
    }
    return end > header ? end : 0;
}
