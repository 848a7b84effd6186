#pragma once

#include "core/base/Error.h"
#include "core/store/Secrets.h"

namespace rockyard {

class SshSession;

/// The login stopped at a key file whose passphrase we don't have. Logins never prompt: the caller asks the user,
/// calls unlockKey and tries again.
class LockedKey : public Error {
public:
    LockedKey(const QString& hostName, QString keyFile);
    const QString& keyFile() const { return m_keyFile; }

private:
    QString m_keyFile;
};

enum class Keep { InMemory, InKeychain };

/// Checks the passphrase against the key and keeps it. Returns where it is kept: memory, if there is no keychain.
Keep unlockKey(const QString& keyFile, const QString& passphrase, Keep wish, Secrets& secrets,
               const std::stop_token& stop);

/// Throws an Error unless `path` holds a private key that OpenSSH can read.
void requirePrivateKeyFile(const QString& path);

/// Logs in with the key files, then the agent.
void logIn(const SshSession& session, Secrets& secrets, const std::stop_token& stop);

} // namespace rockyard
