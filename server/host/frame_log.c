#include "server/host/frame_log.h"

#include <string.h>

enum {
    COPIES = 3,
};

void frame_log_append(FrameLog *log, const uint8_t *frame, size_t size) {
    do {
        StoredPiece *piece = &log->pieces[log->next++ % PIECES_KEPT];
        piece->last = size <= MAX_PIECE_BYTES;
        piece->size = (uint8_t)(piece->last ? size : MAX_PIECE_BYTES);
        memcpy(piece->bytes, frame, piece->size);
        frame += piece->size;
        size -= piece->size;
    } while (size > 0);
}

void feed_start(Feed *feed, const FrameLog *log) {
    feed->next = feed->known = log->next;
    feed->beyond = 0;
}

void feed_acknowledge(Feed *feed, Ack ack) {
    const uint32_t gain = widen(ack.next, feed->next) - feed->next;
    if (gain == 0) {
        feed->beyond |= ack.beyond;
    } else if (gain <= feed->known - feed->next) {
        feed->next += gain;
        feed->beyond = ack.beyond;
    }
}

bool feed_is_lost(const Feed *feed, const FrameLog *log) {
    return log->next - feed->next > PIECES_KEPT;
}

void feed_next_round(Feed *feed) {
    feed->round++;
}

static bool is_acknowledged(const Feed *feed, uint32_t number) {
    const uint32_t bit = number - feed->next - 1;
    return bit < ACK_BITS && (feed->beyond >> bit & 1) != 0;
}

static bool is_due(const Feed *feed, const Sending *sending, uint8_t resend_ticks) {
    const uint8_t waited = (uint8_t)(feed->round - sending->sent_at);
    if (sending->copies < COPIES) {
        return sending->copies == 0 || waited > 0;
    }
    return resend_ticks != NEVER_RESEND && waited >= resend_ticks;
}

bool feed_fill(Feed *feed, const FrameLog *log, uint8_t resend_ticks, size_t packet_bytes,
               Pieces *packet) {
    for (; feed->known != log->next; feed->known++) {
        feed->sendings[feed->known % PIECES_KEPT].copies = 0;
    }
    size_t used = PIECES_HEADER_BYTES;
    packet->count = 0;
    for (uint32_t number = feed->next; number != log->next; number++) {
        Sending *sending = &feed->sendings[number % PIECES_KEPT];
        if (is_acknowledged(feed, number) || !is_due(feed, sending, resend_ticks)) {
            continue;
        }
        const StoredPiece *piece = &log->pieces[number % PIECES_KEPT];
        used += PIECE_HEADER_BYTES + piece->size;
        if (used > packet_bytes || packet->count == MAX_PACKET_PIECES) {
            return true;
        }
        packet->items[packet->count++] =
            (Piece){(uint16_t)number, piece->last, piece->size, piece->bytes};
        // A link that lost three copies is a bad one, so a resend is three copies too.
        *sending = (Sending){(uint8_t)(sending->copies % COPIES + 1), feed->round};
    }
    return false;
}
