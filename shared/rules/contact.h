/// The server's collision pairs of one tick, for the inspector. The game never depends on them.
#pragma once

#include "shared/core/tick.h"
#include "shared/rules/field.h"

typedef enum ContactStage {
    CONTACT_ENTER,
    CONTACT_STAY,
    CONTACT_EXIT,
    CONTACT_STAGES,
} ContactStage;

typedef struct ContactSide {
    Serial serial; ///< Zero for a ship.
    uint8_t seat;  ///< NO_SEAT for an entity.
    uint8_t collider;
} ContactSide;

typedef struct Contact {
    ContactStage stage;
    ContactSide sides[2];
} Contact;

enum {
    MAX_CONTACTS = 128, ///< Further pairs of one tick go unreported.
};

/// In the order in which the server's handlers saw them.
typedef struct ContactList {
    Tick tick;
    uint16_t count;
    Contact items[MAX_CONTACTS];
} ContactList;
