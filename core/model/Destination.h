#pragma once

#include "core/model/Host.h"

namespace rockyard {

/// Fills the user, address and port from `[USER@]ADDRESS[:PORT]`. An IPv6 address takes brackets before a port.
Host parseDestination(const QString& destination);
QString formatDestination(const Host& host);
int parsePort(const QString& text);
/// A name for a host that was given none: gpu01 for gpu01.example.org.
QString nameForAddress(const QString& address);

} // namespace rockyard
