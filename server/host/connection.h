/// Sending to a connection, and ending it.
#pragma once

#include "server/host/state.h"

/// Sends what `stream` has written. A reliable message may be of any size, and goes in parts.
void connection_send(Host *host, const Connection *connection, Delivery delivery,
                     const Stream *stream);

/// Reliable bytes still on their way.
size_t connection_backlog(const Host *host, const Connection *connection);

/// Tells the client why, and frees the connection. Its member, if any, stays in the room.
void connection_close(Host *host, Connection *connection, Refusal reason);

/// Frees a connection whose peer is already gone.
void connection_forget(Host *host, Connection *connection);
