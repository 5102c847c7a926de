/// IPv4 addresses, as people type them and as sockets use them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// In host byte order.
typedef struct Address {
    uint32_t ip;
    uint16_t port;
} Address;

#define IP_LOOPBACK UINT32_C(0x7F000001)

enum {
    ADDRESS_TEXT_SIZE = sizeof("255.255.255.255:65535"),
};

void address_format(Address address, char out[ADDRESS_TEXT_SIZE]);
