/// salvo-bench net --only real: one thread runs a host and its clients on ENet, in real time, with
/// a relay between them for the link.
#include "shared/net/udp.h"
#include "shared/os/clock.h"
#include "tests/bench/net.h"
#include "tests/support/relay.h"

#include <stdio.h>

enum {
    TEAM = 4,
    /// Enough to take a thousand hits in a few minutes. The last team does not predict.
    PLAYERS = 7 * TEAM,
    DEFAULT_SECONDS = 180,
};

static const Micros UPDATE_INTERVAL = MILLISECONDS(8);

typedef struct Player {
    Transport *transport;
    Client *client;
    Brain *brain;
    Micros due;
} Player;

typedef struct Site {
    const Content *content;
    Transport *transport;
    Host *host;
    Relay *relay;
    Micros longest_step; ///< A stall of over two ticks makes every player's input late.
    size_t player_count;
    Player players[PLAYERS];
} Site;

static Transport *open_transport(uint32_t peer_count, uint32_t peers_per_address) {
    char error[NET_ERROR_SIZE];
    Transport *transport =
        udp_open(&(UdpConfig){{IP_LOOPBACK, 0}, peer_count, peers_per_address, false}, error);
    if (transport == NULL) {
        fprintf(stderr, "salvo-bench: %s\n", error);
    }
    return transport;
}

static bool site_open(Site *site, const char *stage, Link link) {
    const uint32_t peers = 2 * RELAY_MAX_CLIENTS;
    site->transport = open_transport(peers, peers);
    if (site->transport == NULL) {
        return false;
    }
    const HostConfig config = {.content = site->content,
                               .stage = stage,
                               .max_players = RELAY_MAX_CLIENTS,
                               .max_per_address = RELAY_MAX_CLIENTS,
                               .room_seats = TEAM};
    site->host = host_create(&config, site->transport, os_now());
    site->relay = relay_start(udp_address(site->transport), link, 1);
    return site->host != NULL && site->relay != NULL;
}

static bool site_add(Site *site, ClientConfig config) {
    Player *player = &site->players[site->player_count];
    *player = (Player){.transport = open_transport(2, 0)};
    if (player->transport == NULL) {
        return false;
    }
    config.server = relay_address(site->relay);
    config.bot = true;
    player->client = client_create(&config, player->transport, os_now());
    player->brain = brain_create(STYLE_WANDER, ++site->player_count);
    return player->client != NULL && player->brain != NULL;
}

static void site_remove_last(Site *site) {
    const Player *player = &site->players[--site->player_count];
    client_destroy(player->client);
    brain_destroy(player->brain);
    player->transport->destroy(player->transport);
}

static void site_close(Site *site) {
    while (site->player_count > 0) {
        site_remove_last(site);
    }
    if (site->relay != NULL) {
        relay_stop(site->relay);
    }
    host_destroy(site->host);
    if (site->transport != NULL) {
        site->transport->destroy(site->transport);
    }
    *site = (Site){.content = site->content};
}

/// About a millisecond, in which the first player is always updated.
static void site_step(Site *site) {
    const Micros began = os_now();
    host_update(site->host, began);
    for (size_t i = 0; i < site->player_count; i++) {
        Player *player = &site->players[i];
        const Micros now = os_now();
        if (i == 0 || now >= player->due) {
            player->due = now + UPDATE_INTERVAL;
            const Tick tick = client_stats(player->client)->frames;
            client_update(player->client, brain_wander(player->brain, tick), now);
        }
    }
    os_sleep_until(began + MILLISECONDS(1));
    const Micros took = os_now() - began;
    site->longest_step = took > site->longest_step ? took : site->longest_step;
}

static void site_run(Site *site, Micros duration) {
    for (const Micros end = os_now() + duration; os_now() < end;) {
        site_step(site);
    }
}

static Tick server_tick(const Site *site) {
    uint32_t cursor = 0;
    RoomInfo room = {.board = NULL};
    return host_next_room(site->host, &cursor, &room) ? room.board->tick : 0;
}

static bool confirm_hits(Site *site, NetReport *report, const char *setting, Link link) {
    bool ready = site_open(site, "drill", link) && site_add(site, (ClientConfig){.name = NULL});
    if (ready) {
        site_run(site, SECONDS(3)); // So that the first player's room is the oldest.
    }
    for (size_t i = 1; ready && i < PLAYERS; i++) {
        ready = site_add(site, (ClientConfig){.no_predict = i >= PLAYERS - TEAM});
    }
    const Picture *picture = ready ? client_picture(site->players[0].client, os_now()) : NULL;
    if (picture == NULL) {
        return false;
    }
    const uint32_t seconds =
        report->options->seconds != 0 ? report->options->seconds : DEFAULT_SECONDS;
    DelayWatch watch = {.count = 0};
    for (const Micros end = os_now() + SECONDS(seconds); os_now() < end;) {
        site_step(site);
        if (link.loss_percent > 0) {
            delay_watch(&watch, server_tick(site), picture->board->tick, os_now());
        }
    }
    ClientStats sums[2] = {{0}};
    for (size_t i = 0; i < PLAYERS; i++) {
        net_add_stats(&sums[i >= PLAYERS - TEAM], site->players[i].client);
    }
    net_report_hits(report, setting, &sums[0], &sums[1], link.loss_percent > 0 ? 1 : 0);
    net_report(report, "longest stall of this machine, ms", setting,
               (double)site->longest_step / 1000, NO_LIMIT);
    net_report(report, "hash mismatches", setting, sums[0].hash_mismatches, 0);
    net_report(report, "bytes a second to each of four", setting,
               (double)relay_traffic(site->relay).bytes[TO_CLIENT] / seconds / PLAYERS,
               BUDGET_BYTES_PER_SECOND);
    if (watch.count > 0) {
        delay_report(&watch, report, setting);
    }
    site_close(site);
    return true;
}

static bool is_flying(const Player *player) {
    const Picture *picture = client_picture(player->client, os_now());
    return picture != NULL && picture->ships[picture->own_seat].ship.status == SHIP_FLYING;
}

static bool confirm_storm(Site *site, NetReport *report) {
    const char *setting = "ENet, storm, bad link";
    bool ready = site_open(site, "storm", BAD_LINK);
    for (size_t i = 0; ready && i < TEAM - 1; i++) {
        ready = site_add(site, (ClientConfig){.no_replica = true});
    }
    double times_ms[JOINS];
    for (size_t i = 0; ready && i < JOINS; i++) {
        site_run(site, i == 0 ? SECONDS(10) : SECONDS(1));
        const Micros start = os_now();
        ready = site_add(site, (ClientConfig){.room = "public-1"});
        while (ready && !is_flying(&site->players[TEAM - 1]) && os_now() - start < SECONDS(30)) {
            site_run(site, MILLISECONDS(10));
        }
        times_ms[i] = (double)(os_now() - start) / 1000;
        if (ready && i < JOINS - 1) {
            client_leave(site->players[TEAM - 1].client);
            site_run(site, SECONDS(2));
            site_remove_last(site);
        }
    }
    if (!ready) {
        return false;
    }
    net_report(report, "join until flying, median, ms", setting, bench_median(times_ms, JOINS),
               JOIN_LIMIT_MS);
    const RelayTraffic before = relay_traffic(site->relay);
    site_run(site, SECONDS(20));
    const uint64_t sent = relay_traffic(site->relay).bytes[TO_CLIENT] - before.bytes[TO_CLIENT];
    net_report(report, "bytes a second to each of four", setting, (double)sent / 20 / TEAM,
               BUDGET_BYTES_PER_SECOND);
    net_report(report, "largest datagram, bytes", setting, (double)before.largest, 1232);
    return true;
}

bool net_real(NetReport *report) {
    char error[CONTENT_ERROR_SIZE];
    Content *content = content_load(NULL, 0, error);
    Site site = {.content = content};
    const bool done =
        content != NULL &&
        confirm_hits(&site, report, "ENet, clean, 200 ms", (Link){.delay = MILLISECONDS(100)}) &&
        confirm_hits(&site, report, "ENet, bad link", BAD_LINK) && confirm_storm(&site, report);
    site_close(&site);
    content_destroy(content);
    return done;
}
