#pragma once

#include "core/inventory/Services.h"
#include "core/model/HostFacts.h"

namespace rockyard {

/// Where images go on their way to other hosts. The password is in the keychain.
struct Registry {
    QString address; ///< HOST[:PORT][/PATH]. Empty while none is set.
    QString user;    ///< Empty to use the hosts' own logins.

    bool isSet() const { return !address.isEmpty(); }
    bool holds(const QString& image) const { return isSet() && image.startsWith(address + '/'); }
    QString nameOf(const QString& image) const;
};

Registry findRegistry(const Services& services);
/// Without a password, the one that is kept stays. False if there is no keychain, and it lasts only as long as the
/// program.
bool saveRegistry(Services& services, Registry registry, const QString& password, const std::stop_token& stop);
void forgetRegistry(Services& services, const std::stop_token& stop);

/// The engines' config.json with our login. Empty for a registry without a user.
QString registryLogin(Services& services, const Registry& registry, const std::stop_token& stop);

} // namespace rockyard
