/// Getting ready: in the lobby, and for another game after one has ended.
#pragma once

#include "server/game/state.h"

/// Reads this tick's buttons into the seats' ready flags.
void ready_think(Game *game);

/// Whether somebody is ready and nobody is worth waiting for. The idle and the away are not.
bool ready_all(const Game *game);

/// Leaves only the bots ready, and gives everyone else their full time to answer.
void ready_reset(Game *game);

/// Sets out the pads and runs the countdown. True when that has ended.
bool lobby_think(Game *game);

/// Hitbox against Pad.
void lobby_on_pad_contact(World *world, const ContactEvent *event, void *context);
