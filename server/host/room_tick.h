/// A room's tick: inputs in, one frame out, and to each member what it lacks.
#pragma once

#include "server/host/state.h"

/// Runs `ticks` ticks and then sends. A room in which nobody is connected stands still.
void room_run(Host *host, Room *room, uint32_t ticks);
