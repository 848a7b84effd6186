#pragma once

#include "core/remote/LoginDialogue.h"
#include "core/remote/PublicKey.h"
#include "core/remote/SshSettings.h"

#include <vector>

namespace rockyard {

/// What the known_hosts files say about one host. `ssh-keygen -F` does the matching, since libssh misses
/// revocations and some lines.
class KnownHosts {
public:
    /// Throws NeedsOpenSsh if a certificate authority vouches for the host.
    KnownHosts(SshSettings settings, const std::stop_token& stop);

    /// The algorithms to ask the host for, with those of its known keys first.
    QStringList preferredAlgorithms() const;
    /// Asks about a new key, and adds it to the user's file, where ssh finds it too. Throws for one that is refused.
    void verify(const PublicKey& offered, LoginDialogue& dialogue) const;

private:
    struct Entry {
        QString marker;
        PublicKey key;
        QString file;
    };

    std::vector<Entry> search(const QString& name, const std::stop_token& stop) const;
    /// Throws if it is revoked.
    bool isListed(const PublicKey& offered, const std::vector<Entry>& entries) const;

    SshSettings m_settings;
    std::vector<Entry> m_entries;
};

/// `removal` is the command that takes the old key out.
Error changedHostKey(const QString& label, const QString& removal, const QString& detail);

} // namespace rockyard
