#pragma once

#include "core/base/Error.h"
#include "core/remote/SshSettings.h"

#include <vector>

namespace rockyard {

struct HostKey {
    QString type;
    QString base64;

    /// As OpenSSH prints it: "SHA256:…".
    QString fingerprint() const;
};

/// The login stopped at a key that no known_hosts file lists. The user can check the fingerprint and trust it.
class UnknownHostKey : public Error {
public:
    UnknownHostKey(SshSettings settings, HostKey key);

    const HostKey& key() const { return m_key; }
    /// Adds the key to the user's known_hosts file, where ssh finds it too.
    void trust() const;

private:
    SshSettings m_settings;
    HostKey m_key;
};

/// What the known_hosts files say about one host. `ssh-keygen -F` does the matching, since libssh misses
/// revocations and some lines.
class KnownHosts {
public:
    KnownHosts(SshSettings settings, const std::stop_token& stop);

    /// The algorithms to ask the host for, with those of its known keys first.
    QStringList preferredAlgorithms() const;
    /// Throws UnknownHostKey for a new key that needs the user's word, and Error for one that is refused.
    void verify(const HostKey& offered) const;

private:
    struct Entry {
        QString marker;
        HostKey key;
        QString file;
    };

    SshSettings m_settings;
    std::vector<Entry> m_entries;
};

} // namespace rockyard
