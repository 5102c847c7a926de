#include "shared/net/address.h"

#include "shared/core/program.h"
#include "shared/core/text.h"
#include "shared/net/socket.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"
#define SPACES " \t\r\n"
#define NAME_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_"

enum {
    QUOTED_LETTERS = 32, ///< How much of a bad address a message repeats.
};

void ip_format(uint32_t ip, char out[ADDRESS_TEXT_SIZE]) {
    snprintf(out, ADDRESS_TEXT_SIZE, "%u.%u.%u.%u", ip >> 24, (ip >> 16) & 0xFF, (ip >> 8) & 0xFF,
             ip & 0xFF);
}

void address_format(Address address, char out[ADDRESS_TEXT_SIZE]) {
    ip_format(address.ip, out);
    size_t length = strlen(out);
    snprintf(out + length, ADDRESS_TEXT_SIZE - length, ":%u", address.port);
}

/// Moves `*text` past the digits. A leading zero is refused: some tools read it as octal.
static bool read_number(const char **text, uint32_t largest, uint32_t *number) {
    size_t digits = strspn(*text, DIGITS);
    if (digits == 0 || digits > 5 || (digits > 1 && **text == '0')) {
        return false;
    }
    for (*number = 0; digits > 0; digits--, (*text)++) {
        *number = *number * 10 + (uint32_t)(**text - '0');
    }
    return *number <= largest;
}

bool ip_parse(const char *text, uint32_t *ip) {
    uint32_t value = 0;
    for (int part = 0; part < 4; part++) {
        uint32_t number = 0;
        if (!read_number(&text, UINT8_MAX, &number) || *text != (part < 3 ? '.' : '\0')) {
            return false;
        }
        value = value << 8 | number;
        text++;
    }
    *ip = value;
    return true;
}

static bool only_spaces(const char *text) {
    return text[strspn(text, SPACES)] == '\0';
}

/// NULL, or what is wrong with it.
static const char *read_endpoint(const char *text, Endpoint *endpoint) {
    if (strstr(text, "://")) {
        return "leave out the part up to ://";
    }
    if (text[0] == '[' || strchr(text, ':') != strrchr(text, ':')) {
        return "it looks like IPv6, and only IPv4 is supported";
    }
    size_t length = strspn(text, NAME_CHARACTERS);
    const char *rest = text + length;
    if (length == 0 || length >= HOST_NAME_SIZE || (*rest != ':' && !only_spaces(rest))) {
        return "write HOST or HOST:PORT, such as 192.168.1.20:27820";
    }
    memcpy(endpoint->host, text, length);
    endpoint->host[length] = '\0';

    uint32_t ip = 0;
    if (strspn(text, DIGITS ".") == length && !ip_parse(endpoint->host, &ip)) {
        return "an IPv4 address is four numbers from 0 to 255, such as 192.168.1.20";
    }
    uint32_t port = DEFAULT_PORT;
    if (*rest == ':') {
        rest++;
        if (!read_number(&rest, UINT16_MAX, &port) || port == 0 || !only_spaces(rest)) {
            return "the port must be a number from 1 to 65535";
        }
    }
    endpoint->port = (uint16_t)port;
    return NULL;
}

bool endpoint_parse(const char *text, Endpoint *endpoint, char error[NET_ERROR_SIZE]) {
    const char *fault = read_endpoint(text + strspn(text, SPACES), endpoint);
    if (fault) {
        char quoted[QUOTED_LETTERS * 4 + 1];
        text_clean(quoted, sizeof quoted, text, QUOTED_LETTERS);
        snprintf(error, NET_ERROR_SIZE, "Cannot use the address \"%s\": %s.", quoted, fault);
    }
    return !fault;
}

bool ip_lookup(const char *host, uint32_t *ip) {
    if (enet_initialize() != 0) {
        return false;
    }
    ENetAddress found = {0};
    bool known = enet_address_set_host(&found, host) == 0;
    enet_deinitialize();
    *ip = address_from_enet(found).ip;
    return known;
}

bool endpoint_resolve(const Endpoint *endpoint, Lookup *lookup, Address *address,
                      char error[NET_ERROR_SIZE]) {
    address->port = endpoint->port;
    if (!ip_parse(endpoint->host, &address->ip) && !lookup(endpoint->host, &address->ip)) {
        snprintf(error, NET_ERROR_SIZE,
                 "Cannot find an IPv4 address for \"%.100s\". Check the spelling and the network.",
                 endpoint->host);
        return false;
    }
    // A server on every interface says that it listens on 0.0.0.0, and people copy that.
    if (address->ip == IP_ANY) {
        address->ip = IP_LOOPBACK;
    }
    return true;
}

/// Lower for a likelier home network. Containers and virtual machines mostly take 172.16.0.0/12.
static int unlikeliness(LocalAddress local) {
    if (local.ip >> 16 == 0xC0A8) { // 192.168.0.0/16
        return 0;
    }
    if (local.ip >> 16 == 0xA9FE) { // 169.254.0.0/16: an interface that was given no address.
        return 3;
    }
    return local.ip >> 20 == 0xAC1 || local.broadcast == 0 ? 2 : 1;
}

size_t local_addresses(LocalAddress *out, size_t capacity) {
    LocalAddress all[MAX_INTERFACES];
    size_t total = socket_interfaces(all);
    size_t count = 0;
    for (int rank = 0; rank <= 3; rank++) {
        for (size_t i = 0; i < total && count < capacity; i++) {
            if (unlikeliness(all[i]) == rank) {
                out[count++] = all[i];
            }
        }
    }
    return count;
}
