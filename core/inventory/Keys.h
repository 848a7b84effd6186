#pragma once

#include "core/inventory/Services.h"
#include "core/remote/PublicKey.h"

namespace rockyard {

/// One of the user's keys, in a file, in the agent, or both.
struct UserKey {
    QString file;
    PublicKey publicKey; ///< Null for a locked PEM file with no .pub beside it.
    bool locked = false;
    bool inAgent = false;
    QStringList hosts; ///< Those that are set to use it, or that took it at their last probe.

    /// The file's name, or the agent's comment.
    QString name() const;
    /// "Ed25519".
    QString typeName() const;
    /// "File with a passphrase, agent".
    QString whereHeld() const;
    /// Throws if it is not known.
    const PublicKey& requirePublicKey() const;
};

struct KeyListing {
    std::vector<UserKey> keys;
    std::vector<Error> problems; ///< Files that look like keys and can't be used.
};

/// The folder of the ssh configuration, usually ~/.ssh.
QString keyFolder();

/// The keys in the key folder, those that hosts are set to use, and the agent's.
KeyListing listKeys(const Services& services, const std::stop_token& stop);
/// By its path, its file's name or its fingerprint.
UserKey findKey(const Services& services, const QString& name, const std::stop_token& stop);

/// id_ed25519, or a numbered name if that is taken.
QString freeKeyName();
/// Makes an Ed25519 key in the key folder, and replaces no file. The passphrase is remembered until the program ends.
UserKey generateKey(Services& services, const QString& name, const QString& passphrase);
/// Copies a private key into the key folder, with the line ends and the mode that OpenSSH needs.
UserKey importKey(const QString& path);

/// Adds the key to the host's authorized_keys, proves it by a new login, and sets the host to use it.
void installKey(Services& services, const UserKey& key, const QString& hostName, const Prompter& prompter,
                const std::stop_token& stop);

} // namespace rockyard
