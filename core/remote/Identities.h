#pragma once

#include "core/remote/KeyFile.h"
#include "core/remote/SshSettings.h"

#include <optional>
#include <vector>

namespace rockyard {

/// One thing to offer a host, and who can sign for it: the agent, or else a file.
struct Identity {
    QString label;
    PublicKey offered; ///< The key, or a certificate for it. Null until a locked PEM file is opened.
    PublicKey inAgent;
    std::optional<KeyFile> file;
};

struct Identities {
    std::vector<Identity> inOrder;
    QStringList unusable; ///< Why each configured file that is left out can't be offered.
};

/// In OpenSSH's order, since hosts allow few tries: configured keys that the agent holds, the agent's other keys
/// unless IdentitiesOnly is set, then the other files.
Identities gatherIdentities(const SshSettings& settings, const std::stop_token& stop);

} // namespace rockyard
