/// What the host does with each thing that arrives.
#pragma once

#include "server/host/state.h"

void receive_event(Host *host, const NetEvent *event);
