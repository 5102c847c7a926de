#define _GNU_SOURCE
#include "tests/bench/load_server.h"

#include "shared/net/udp.h"
#include "shared/os/clock.h"

#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define QUERY_INTERVAL MILLISECONDS(250)

typedef struct Number {
    char text[sizeof("4294967295")];
} Number;

static Number number(uint32_t value) {
    Number result;
    snprintf(result.text, sizeof result.text, "%u", value);
    return result;
}

static void look_beside_this_program(void) {
    char path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) > 0) {
        setenv("SALVO_BIN", dirname(path), 0);
    }
}

static Transport *open_loopback(void) {
    char error[NET_ERROR_SIZE];
    Transport *transport = udp_open(&(UdpConfig){.bind = {IP_LOOPBACK, 0}}, error);
    if (!transport) {
        fprintf(stderr, "salvo-bench: %s\n", error);
    }
    return transport;
}

bool load_server_start(LoadServer *server, uint32_t max_players) {
    *server = (LoadServer){.probe = open_loopback(), .data_folder = "/tmp/salvo-bench-XXXXXX"};
    Transport *free_port = server->probe && mkdtemp(server->data_folder) ? open_loopback() : NULL;
    if (!free_port) {
        return false;
    }
    server->address = udp_address(free_port);
    free_port->destroy(free_port);

    look_beside_this_program();
    Number port = number(server->address.port);
    Number players = number(max_players);
    server->process = process_start(&(ProcessConfig){
        "salvo-server",
        STRINGS("--config=", "--bind", "127.0.0.1", "--port", port.text, "--max-players",
                players.text, "--max-per-address", players.text, "--stage", "drill", "--seed", "1",
                "--data-dir", server->data_folder),
        .input = INPUT_EMPTY});
    if (!process_await(&server->process, port.text)) {
        fprintf(stderr, "salvo-bench: salvo-server did not start: %s\n", server->process.text);
        return false;
    }
    return true;
}

void load_server_stop(LoadServer *server) {
    if (server->process.id != 0) {
        process_signal(&server->process, SIGTERM);
        process_finish(&server->process);
        process_free(&server->process);
    }
    if (server->probe) {
        server->probe->destroy(server->probe);
        rmdir(server->data_folder); // Nothing is saved in `drill`.
    }
}

Process load_server_join(const LoadServer *server, const char *style, uint32_t count,
                         uint32_t seconds, const char *room) {
    char address[ADDRESS_TEXT_SIZE];
    address_format(server->address, address);
    Number bots = number(count);
    Number duration = number(seconds);
    return process_start(&(ProcessConfig){"salvo-bot",
                                          STRINGS(address, "--style", style, "--count", bots.text,
                                                  "--seconds", duration.text, "--room", room),
                                          .input = INPUT_EMPTY});
}

void load_server_wait(LoadServer *server, Micros span) {
    for (Micros until = os_now() + span; os_now() < until;) {
        os_sleep_until(until < os_now() + QUERY_INTERVAL ? until : os_now() + QUERY_INTERVAL);
        char discarded[1 << 16];
        struct pollfd log = {.fd = server->process.output, .events = POLLIN};
        if (poll(&log, 1, 0) > 0 && read(log.fd, discarded, sizeof discarded) <= 0) {
            return; // It has died, as the next reading will say.
        }
    }
}

static bool ask_status(const LoadServer *server, ServerStatus *status) {
    Transport *probe = server->probe;
    uint32_t nonce = (uint32_t)os_now();
    for (Micros gives_up = os_now() + SECONDS(5); os_now() < gives_up;) {
        uint8_t query[STATUS_QUERY_SIZE];
        probe->send_datagram(probe, server->address, query, status_query_write(nonce, query));
        probe->wait(probe, QUERY_INTERVAL);
        for (NetEvent event; probe->poll(probe, &event);) {
            if (status_reply_read(event.bytes, event.size, status) && status->nonce == nonce) {
                return true;
            }
        }
    }
    return false;
}

/// A line of /proc/ID/status, such as "VmRSS:".
static double memory_mb(int id, const char *field) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", id);
    FILE *file = fopen(line, "r");
    double kilobytes = 0;
    while (file && fgets(line, sizeof line, file)) {
        if (strncmp(line, field, strlen(field)) == 0) {
            kilobytes = strtod(line + strlen(field), NULL);
        }
    }
    if (file) {
        fclose(file);
    }
    return kilobytes * 1024 / 1e6;
}

bool load_server_read(LoadServer *server, Reading *reading) {
    if (!ask_status(server, &reading->status)) {
        fputs("salvo-bench: salvo-server does not answer\n", stderr);
        return false;
    }
    reading->processor_time = process_time(&server->process);
    reading->resident_mb = memory_mb(server->process.id, "VmRSS:");
    reading->allocated_mb = memory_mb(server->process.id, "VmData:");
    return true;
}
