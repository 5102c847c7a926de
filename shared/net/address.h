/// IPv4 addresses, as people type them and as sockets use them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// In host byte order.
typedef struct Address {
    uint32_t ip;
    uint16_t port;
} Address;

#define IP_ANY UINT32_C(0)
#define IP_LOOPBACK UINT32_C(0x7F000001)
#define IP_BROADCAST UINT32_C(0xFFFFFFFF)

enum {
    ADDRESS_TEXT_SIZE = sizeof("255.255.255.255:65535"),
    HOST_NAME_SIZE = 254,
    NET_ERROR_SIZE = 256,
};

void address_format(Address address, char out[ADDRESS_TEXT_SIZE]);
void ip_format(uint32_t ip, char out[ADDRESS_TEXT_SIZE]);

/// Reads four decimal numbers with dots between them, and nothing else.
bool ip_parse(const char *text, uint32_t *ip);

static inline bool address_equal(Address a, Address b) {
    return a.ip == b.ip && a.port == b.port;
}

/// A server as a person names it, before any lookup.
typedef struct Endpoint {
    char host[HOST_NAME_SIZE];
    uint16_t port;
} Endpoint;

/// Reads HOST[:PORT], with any spaces around it; the port is DEFAULT_PORT unless given. It never
/// blocks. On failure `error` is a sentence for the person who typed it.
bool endpoint_parse(const char *text, Endpoint *endpoint, char error[NET_ERROR_SIZE]);

/// Finds a host name's address. It may block for many seconds, and any thread may call it.
typedef bool Lookup(const char *host, uint32_t *ip);

/// The system's Lookup.
bool ip_lookup(const char *host, uint32_t *ip);

/// Calls `lookup` only if the host is a name.
bool endpoint_resolve(const Endpoint *endpoint, Lookup *lookup, Address *address,
                      char error[NET_ERROR_SIZE]);

/// One of this machine's networks.
typedef struct LocalAddress {
    uint32_t ip;
    uint32_t broadcast; ///< Reaches all of that network; 0 on a link that has none, such as a VPN.
} LocalAddress;

/// Lists the interfaces that are up, without loopback, and returns how many it wrote. The one most
/// likely to be a home network comes first.
size_t local_addresses(LocalAddress *out, size_t capacity);
