#include "shared/net/proof.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/// Any thread may call this, any number of times. Without libsodium no secret would be one.
static void need_sodium(void) {
    if (sodium_init() < 0) {
        abort();
    }
}

Secret secret_random(void) {
    need_sodium();
    Secret secret;
    randombytes_buf(secret.bytes, SECRET_SIZE);
    return secret;
}

bool secret_equal(const Secret *a, const Secret *b) {
    return sodium_memcmp(a->bytes, b->bytes, SECRET_SIZE) == 0;
}

// BLAKE2b-128 of the message, keyed with BLAKE2b-256 of the password.
Secret proof_make(const char *password, const void *message, size_t size) {
    need_sodium();
    uint8_t key[crypto_generichash_KEYBYTES];
    crypto_generichash(key, sizeof key, (const uint8_t *)password, strlen(password), NULL, 0);
    Secret proof;
    crypto_generichash(proof.bytes, SECRET_SIZE, message, size, key, sizeof key);
    sodium_memzero(key, sizeof key);
    return proof;
}

bool proof_ends(const char *password, const uint8_t *bytes, size_t size) {
    if (size < SECRET_SIZE) {
        return false;
    }
    const Secret proof = proof_make(password, bytes, size - SECRET_SIZE);
    return sodium_memcmp(proof.bytes, bytes + size - SECRET_SIZE, SECRET_SIZE) == 0;
}
