#include "server/host/connection.h"

enum {
    PART_BYTES = MAX_PAYLOAD - 7,
};

static void send_packet(Host *host, const Connection *connection, Delivery delivery,
                        const Stream *stream) {
    host->stats.bytes_out += stream_size(stream) + DATAGRAM_OVERHEAD;
    host->transport->send(host->transport, connection->peer, delivery, stream->bytes,
                          stream_size(stream));
}

void connection_send(Host *host, const Connection *connection, Delivery delivery,
                     const Stream *stream) {
    const size_t size = stream_size(stream);
    if (size <= MAX_PAYLOAD) {
        send_packet(host, connection, delivery, stream);
        return;
    }
    for (size_t done = 0; done < size; done += PART_BYTES) {
        const size_t left = size - done;
        Part part = {(uint32_t)size, (uint16_t)(left < PART_BYTES ? left : PART_BYTES),
                     stream->bytes + done};
        uint8_t bytes[MAX_PAYLOAD];
        Stream packet = message_writer(bytes, sizeof bytes, MESSAGE_PART);
        serialize_part(&packet, &part);
        send_packet(host, connection, DELIVERY_RELIABLE, &packet);
    }
}

size_t connection_backlog(const Host *host, const Connection *connection) {
    return host->transport->backlog(host->transport, connection->peer);
}

void connection_forget(Host *host, Connection *connection) {
    if (connection->member != NULL) {
        connection->member->connection = NULL;
        connection->member->dropped = host->now;
    }
    *connection = (Connection){.state = CONNECTION_FREE};
    host->connection_count--;
}

void connection_close(Host *host, Connection *connection, Refusal reason) {
    if (reason == REFUSAL_TOO_SLOW) {
        // It is not listening, and a polite close would keep its backlog.
        host->transport->drop(host->transport, connection->peer);
    } else {
        Rejection rejection = {reason, own_versions()};
        uint8_t bytes[MAX_PAYLOAD];
        Stream stream = message_writer(bytes, sizeof bytes, MESSAGE_REFUSAL);
        serialize_rejection(&stream, &rejection);
        connection_send(host, connection, DELIVERY_RELIABLE, &stream);
        host->transport->close(host->transport, connection->peer, reason);
    }
    connection_forget(host, connection);
}
