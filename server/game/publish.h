/// Writes a tick's frame from the world's report, the journal and the board.
#pragma once

#include "server/game/state.h"

/// Leaves the journal empty.
void publish_tick(Game *game, const TickReport *report, Frame *frame);
