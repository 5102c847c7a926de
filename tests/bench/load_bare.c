#include "tests/bench/load_bare.h"

#include "shared/net/filter.h"
#include "shared/net/socket.h"
#include "shared/net/udp.h"
#include "shared/os/clock.h"
#include "shared/os/thread.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define TICK_TIME (SECONDS(1) / TICK_RATE)

enum {
    // As Salvo's transport has them, so that the two do the same work in the kernel.
    SOCKET_BUFFER_SIZE = 4 << 20,
    PING_MS = 2000,

    CALLS_A_TICK = 16,
    WARM_UP_TICKS = 2 * TICK_RATE,
    PATIENCE_TICKS = 60 * TICK_RATE,
};

static const uint8_t PAYLOAD[MAX_PAYLOAD];

typedef struct Bare {
    const BareConfig *config;
    ENetHost *host;
    double tick_us;
    atomic_bool done;
} Bare;

static void sleep_to_next_tick(Micros offset) {
    Micros now = os_now() - offset;
    os_sleep_until(now - now % TICK_TIME + TICK_TIME + offset);
}

static void serve_tick(const Bare *bare) {
    ENetHost *host = bare->host;
    sleep_to_next_tick(TICK_TIME / 2);
    do {
        ENetEvent event;
        for (int got = enet_host_service(host, &event, 0); got > 0;
             got = enet_host_check_events(host, &event)) {
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                enet_peer_ping_interval(event.peer, PING_MS);
            }
            enet_packet_destroy(event.packet);
        }
    } while (socket_wait(host->socket, 0));

    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_CONNECTED) {
            enet_peer_send(
                peer, CHANNEL_UNSEQUENCED,
                enet_packet_create(PAYLOAD, bare->config->size_out, ENET_PACKET_FLAG_UNSEQUENCED));
        }
    }
    enet_host_flush(host);
}

static void serve(void *context) {
    Bare *bare = context;
    const BareConfig *config = bare->config;
    for (int i = 0; i < PATIENCE_TICKS && bare->host->connectedPeers < config->peers; i++) {
        serve_tick(bare);
    }
    for (int i = 0; i < WARM_UP_TICKS; i++) {
        serve_tick(bare);
    }
    Micros began = os_thread_time();
    for (uint32_t i = 0; i < config->ticks; i++) {
        serve_tick(bare);
    }
    if (bare->host->connectedPeers == config->peers) {
        bare->tick_us = (double)(os_thread_time() - began) / config->ticks;
    }
    bare->done = true;
}

static Transport *call(const Bare *bare) {
    char error[NET_ERROR_SIZE];
    Transport *peer = udp_open(&(UdpConfig){.peer_count = 1}, error);
    if (peer) {
        peer->connect(peer, address_from_enet(bare->host->address), &(PeerId){0});
    }
    return peer;
}

/// The peers do with their sockets just what salvo-bot does.
static void run_peers(const Bare *bare, Transport **peers) {
    uint32_t count = 0;
    while (!bare->done) {
        sleep_to_next_tick(0);
        for (int i = 0; i < CALLS_A_TICK && count < bare->config->peers; i++) {
            peers[count] = call(bare);
            count += peers[count] != NULL;
        }
        for (uint32_t i = 0; i < count; i++) {
            for (NetEvent event; peers[i]->poll(peers[i], &event);) {
            }
            peers[i]->send(peers[i], 0, DELIVERY_UNSEQUENCED, PAYLOAD, bare->config->size_in);
            peers[i]->flush(peers[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        peers[i]->destroy(peers[i]);
    }
}

double bare_measure(const BareConfig *config) {
    ENetAddress loopback = address_to_enet((Address){IP_LOOPBACK, 0});
    Bare bare = {config, .host = enet_host_create(&loopback, config->peers, CHANNELS, 0, 0)};
    Transport **peers = calloc(config->peers, sizeof(Transport *));
    if (bare.host && peers) {
        enet_socket_set_option(bare.host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_SIZE);
        enet_socket_set_option(bare.host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_SIZE);
        Thread *server = thread_start(serve, &bare);
        if (server) {
            run_peers(&bare, peers);
            thread_join(server);
        }
    }
    free(peers);
    enet_host_destroy(bare.host);
    if (bare.tick_us == 0) {
        fputs("salvo-bench: the bare server did not get all its peers; see ulimit -n\n", stderr);
    }
    return bare.tick_us;
}
