#include "tests/support/packet.h"

#include <stdlib.h>
#include <string.h>

void *allocate_or_abort(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

Packet *packet_create(const Packet *header, const uint8_t *bytes, size_t size) {
    Packet *packet = allocate_or_abort(sizeof(Packet) + size);
    *packet = *header;
    packet->size = size;
    if (size > 0) {
        memcpy(packet->bytes, bytes, size);
    }
    return packet;
}

void packets_insert(PacketList *list, Packet *after, Packet *packet) {
    packet->previous = after;
    packet->next = after ? after->next : list->first;
    *(packet->previous ? &packet->previous->next : &list->first) = packet;
    *(packet->next ? &packet->next->previous : &list->last) = packet;
    list->count++;
}

Packet *packets_remove(PacketList *list, Packet *packet) {
    *(packet->previous ? &packet->previous->next : &list->first) = packet->next;
    *(packet->next ? &packet->next->previous : &list->last) = packet->previous;
    list->count--;
    return packet;
}

void packets_clear(PacketList *list) {
    for (Packet *packet = list->first, *next = NULL; packet; packet = next) {
        next = packet->next;
        free(packet);
    }
    *list = (PacketList){0};
}

void packets_schedule(PacketList *list, Packet *packet) {
    Packet *after = list->last;
    while (after && after->due > packet->due) {
        after = after->previous;
    }
    packets_insert(list, after, packet);
}
