#pragma once

#include "core/remote/PublicKey.h"

#include <libssh/libssh.h>

#include <memory>

namespace rockyard {

struct KeyReleaser {
    void operator()(ssh_key key) const { ssh_key_free(key); }
};
using KeyHandle = std::unique_ptr<ssh_key_struct, KeyReleaser>;

/// What a private key's file tells without its passphrase.
struct KeyFile {
    QString path;
    PublicKey publicKey; ///< Null for a locked PEM file with no .pub beside it.
    bool locked = false;
    bool needsOpenSsh = false; ///< libssh can't sign with it.

    /// Throws an Error unless `path` holds a private key in a format of OpenSSH's.
    static KeyFile read(const QString& path);
    /// Null for a wrong passphrase.
    KeyHandle load(const QString& passphrase) const;
};

/// Null for a type that libssh doesn't know.
KeyHandle toLibssh(const PublicKey& key);
PublicKey publicHalfOf(ssh_key key);

/// Writes a new Ed25519 key into the file at `path`, which must be there already with the right mode.
PublicKey writeNewKey(const QString& path, const QString& passphrase);

} // namespace rockyard
