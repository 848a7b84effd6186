#pragma once

#include <QDateTime>
#include <QString>

namespace rockyard {

/// A public key or a certificate, in SSH's wire format.
struct PublicKey {
    QByteArray blob;
    QString comment;

    /// Reads "TYPE BASE64 [COMMENT]". Anything else gives a null key.
    static PublicKey fromLine(const QString& line);
    /// A file that is missing or holds something else gives a null key.
    static PublicKey fromFile(const QString& path);

    bool isNull() const { return blob.isEmpty(); }
    QString type() const;
    /// As in authorized_keys.
    QString line() const;
    /// As OpenSSH prints it: "SHA256:…".
    QString fingerprint() const;
    bool isCertificate() const { return type().contains("-cert-"); }
    /// Its private half is in a hardware token.
    bool isSecurityKey() const { return type().startsWith("sk-"); }
    /// The key that a certificate vouches for, or the key itself.
    PublicKey plain() const;
    /// Invalid unless this is a certificate with an end.
    QDateTime expiresAt() const;

    bool operator==(const PublicKey& other) const { return blob == other.blob; }
};

} // namespace rockyard
