#pragma once

#include "core/inventory/Services.h"
#include "core/model/Destination.h"

namespace rockyard {

/// Throws an Error that suggests the nearest name.
Host storedHost(const Services& services, const QString& name);

/// Fills in the port and the user that OpenSSH would use, where a host leaves them open. Needs no network.
std::vector<Host> withSshDefaults(const std::vector<Host>& hosts, const std::stop_token& stop);

/// Tidies its fields, and throws for one that could not work. Its key file is not opened.
Host checkedHost(Host host);

/// Reads 2027-01-31, which means the end of that day here, or 2027-01-31 18:00. Empty text gives no date.
QDateTime parseReservationEnd(const QString& text);
QString formatReservationEnd(const QDateTime& end);

/// Checks and stores a new host, without connecting to it. Returns it as stored.
Host addHost(const Services& services, Host host);
/// Stores only the fields that differ from `before`, so that what another program changed meanwhile stays.
Host updateHost(const Services& services, const Host& before, Host after);
void tagHosts(const Services& services, const QStringList& names, const QStringList& added, const QStringList& removed);

/// Nothing on the hosts is touched. The result is all that restoreHosts needs to undo it.
RemovedHosts removeHosts(const Services& services, const QStringList& names);
void restoreHosts(const Services& services, const RemovedHosts& removed);

std::shared_ptr<Connection> connectTo(Services& services, const QString& name, const std::stop_token& stop,
                                      const Prompter& prompter = {});

} // namespace rockyard
