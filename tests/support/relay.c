#include "tests/support/relay.h"

#include "shared/net/socket.h"
#include "shared/os/clock.h"
#include "shared/os/thread.h"
#include "tests/support/packet.h"

#include <stdlib.h>

enum {
    BUFFER_SIZE = 1 << 20,
    READS_A_TURN = 1024,
};

/// Each client has a socket of its own towards the server, which tells them apart by its port.
typedef struct Route {
    Address client;
    ENetSocket socket;
} Route;

struct Relay {
    Address server;
    Address address;
    ENetSocket front;
    Micros started;
    Thread *thread;

    Mutex *mutex; ///< Guards the rest.
    bool stopping;
    Link link;
    Random random;
    RelayTraffic traffic;
    uint32_t route_count;
    Route routes[RELAY_MAX_CLIENTS];
    PacketList in_flight[2]; ///< For each Direction; `to_peer` is the route.
};

static ENetSocket open_socket(void) {
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket_bind(socket, (Address){IP_LOOPBACK, 0}) != BIND_DONE) {
        enet_socket_destroy(socket);
        return ENET_SOCKET_NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, BUFFER_SIZE);
    return socket;
}

/// Adds one for a new client. Past the last route if there is no room.
static uint32_t route_of(Relay *relay, Address client) {
    uint32_t index = 0;
    while (index < relay->route_count && !address_equal(relay->routes[index].client, client)) {
        index++;
    }
    if (index == relay->route_count && index < RELAY_MAX_CLIENTS) {
        relay->routes[index] = (Route){client, open_socket()};
        relay->route_count += relay->routes[index].socket != ENET_SOCKET_NULL;
    }
    return index;
}

static void carry(Relay *relay, Direction direction, uint32_t route, const uint8_t *bytes,
                  size_t size) {
    size_t whole = size + IP_UDP_HEADERS;
    relay->traffic.bytes[direction] += whole;
    relay->traffic.largest = whole > relay->traffic.largest ? whole : relay->traffic.largest;
    Micros arrivals[LINK_MAX_COPIES];
    size_t copies = link_carry(&relay->link, &relay->random, direction, whole,
                               os_now() - relay->started, arrivals);
    for (size_t i = 0; i < copies; i++) {
        Packet header = {.to_peer = route, .due = arrivals[i]};
        packets_schedule(&relay->in_flight[direction], packet_create(&header, bytes, size));
    }
}

/// `route` is NULL for the socket that all clients send to.
static void read_socket(Relay *relay, const Route *route) {
    for (int reads = 0; reads < READS_A_TURN; reads++) {
        uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
        ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
        ENetAddress from;
        int size = enet_socket_receive(route ? route->socket : relay->front, &from, &buffer, 1);
        if (size <= 0) {
            return;
        }
        uint32_t index =
            route ? (uint32_t)(route - relay->routes) : route_of(relay, address_from_enet(from));
        if (index < relay->route_count) {
            carry(relay, route ? TO_CLIENT : TO_SERVER, index, bytes, (size_t)size);
        }
    }
}

static void send_due(Relay *relay, Direction direction) {
    PacketList *list = &relay->in_flight[direction];
    for (Packet *packet = list->first, *next = NULL;
         packet && packet->due <= os_now() - relay->started; packet = next) {
        const Route *route = &relay->routes[packet->to_peer];
        ENetAddress to = address_to_enet(direction == TO_SERVER ? relay->server : route->client);
        ENetBuffer buffer = {.data = packet->bytes, .dataLength = packet->size};
        enet_socket_send(direction == TO_SERVER ? route->socket : relay->front, &to, &buffer, 1);
        next = packet->next;
        free(packets_remove(list, packet));
    }
}

static void run(void *context) {
    Relay *relay = context;
    mutex_lock(relay->mutex);
    while (!relay->stopping) {
        read_socket(relay, NULL);
        for (uint32_t i = 0; i < relay->route_count; i++) {
            read_socket(relay, &relay->routes[i]);
        }
        send_due(relay, TO_SERVER);
        send_due(relay, TO_CLIENT);
        mutex_wait(relay->mutex, os_now() + MILLISECONDS(1) / 2);
    }
    mutex_unlock(relay->mutex);
}

Relay *relay_start(Address server, Link link, uint64_t seed) {
    if (enet_initialize() != 0) {
        return NULL;
    }
    Relay *relay = allocate_or_abort(sizeof(Relay));
    *relay = (Relay){.server = server, .started = os_now(), .link = link, .random = {seed}};
    relay->front = open_socket();
    relay->mutex = mutex_create();
    ENetAddress bound;
    if (relay->mutex && enet_socket_get_address(relay->front, &bound) == 0) {
        relay->address = address_from_enet(bound);
        relay->thread = thread_start(run, relay);
    }
    if (!relay->thread) {
        relay_stop(relay);
        return NULL;
    }
    return relay;
}

void relay_stop(Relay *relay) {
    if (relay->thread) {
        mutex_lock(relay->mutex);
        relay->stopping = true;
        mutex_unlock(relay->mutex);
        thread_join(relay->thread);
    }
    if (relay->mutex) {
        mutex_destroy(relay->mutex);
    }
    for (uint32_t i = 0; i < relay->route_count; i++) {
        enet_socket_destroy(relay->routes[i].socket);
    }
    enet_socket_destroy(relay->front);
    packets_clear(&relay->in_flight[TO_SERVER]);
    packets_clear(&relay->in_flight[TO_CLIENT]);
    free(relay);
    enet_deinitialize();
}

Address relay_address(const Relay *relay) {
    return relay->address;
}

void relay_set_link(Relay *relay, Link link) {
    mutex_lock(relay->mutex);
    relay->link = link;
    mutex_unlock(relay->mutex);
}

RelayTraffic relay_traffic(Relay *relay) {
    mutex_lock(relay->mutex);
    RelayTraffic traffic = relay->traffic;
    mutex_unlock(relay->mutex);
    return traffic;
}
