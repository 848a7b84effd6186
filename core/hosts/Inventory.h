#pragma once

#include "core/hosts/Services.h"

namespace rockyard {

/// Fills the user, address and port from `[USER@]ADDRESS[:PORT]`. An IPv6 address takes brackets before a port.
Host parseDestination(const QString& destination);
QString formatDestination(const Host& host);
/// A name for a host that was given none: gpu01 for gpu01.example.org.
QString nameForAddress(const QString& address);

/// Throws an Error that suggests the nearest name.
Host findHost(const Services& services, const QString& name);

/// Fills in the port and the user that OpenSSH would use, where a host leaves them open. Needs no network.
std::vector<Host> withSshDefaults(const std::vector<Host>& hosts, const std::stop_token& stop);

/// Checks and stores a new host, without connecting to it. Returns it as stored.
Host addHost(const Services& services, Host host);
Host updateHost(const Services& services, Host host);
/// Nothing on the host itself is touched.
void removeHost(Services& services, const QString& name);

std::shared_ptr<Connection> connectTo(Services& services, const QString& name, const std::stop_token& stop);

} // namespace rockyard
