/// Enemies' attacks: when they fall due, and the volleys that they make.
#pragma once

#include "server/game/state.h"

/// Carries out the timed attacks that are due in this tick.
void attacks_think(Game *game, const Enemy *enemy);

void attacks_on_death(Game *game, const Enemy *enemy);
