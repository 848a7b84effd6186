#pragma once

#include "core/model/Host.h"

#include <stop_token>

namespace rockyard {

/// How OpenSSH would reach a host, with every token and `~` expanded.
struct SshSettings {
    QString label; ///< The inventory's name, for messages.
    QString hostName;
    int port = 22;
    QString user;
    QStringList identityFiles;
    bool identitiesOnly = false;
    QString agentSocket; ///< Empty for no agent.
    QString proxyCommand;
    QString knownHostsName; ///< The name that known_hosts files are searched for.
    QStringList userKnownHosts;
    QStringList globalKnownHosts;
    QString strictHostKeyChecking; ///< ask, true, accept-new or false.
    bool hashKnownHosts = false;
    QStringList hostKeyAlgorithms;
    int connectSeconds = 15;

    QString endpoint() const { return QString("%1 port %2").arg(hostName).arg(port); }
};

/// Asks `ssh -G`, since only OpenSSH reads its configuration the way OpenSSH does.
SshSettings resolveSshSettings(const Host& host, const std::stop_token& stop);

} // namespace rockyard
