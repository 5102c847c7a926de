/// Draws the players' ships, in three passes that lie at different depths.
#pragma once

#include "client/view/effects.h"

void ships_draw_lasers(const Drawing *drawing);

/// Hulls, wrecks and name tags, with the player's own on top.
void ships_draw(const Drawing *drawing, const Effects *effects);

/// The hitboxes of ships that are focusing. They go over the bullets that they must be kept from.
void ships_draw_hitboxes(const Drawing *drawing);
