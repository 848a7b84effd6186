#pragma once

#include "core/remote/SshSettings.h"

#include <optional>

namespace rockyard {

/// What an import and the list of keys need of a host's SshSettings.
struct SshSummary {
    QString hostName;
    int port = 0;
    QString user;
    QStringList identityFiles; ///< Empty for OpenSSH's defaults.
    QString agentSocket;
    QString proxyJump;
    bool hasProxyCommand = false;
    bool hasCertificate = false;
    bool hasOtherKeyName = false; ///< known_hosts is searched for a name that is not its own.

    static SshSummary of(const SshSettings& settings);
    bool operator==(const SshSummary&) const = default;
};

struct SshAnswer {
    SshSummary summary;
    std::optional<Error> problem; ///< With one, the summary is empty.
};

/// What resolveSshSettings would say of each host, in order. Hosts whose lines differ only in plain names, addresses,
/// users, ports and keys share one call of `ssh -G`, if its answer for the first of them is what those lines say.
std::vector<SshAnswer> summarizeSshSettings(const std::vector<Host>& hosts, const std::stop_token& stop,
                                            const QString& configFile = {});

} // namespace rockyard
