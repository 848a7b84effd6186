#include "core/remote/PublicKey.h"

#include "core/base/LogFilter.h"
#include "core/remote/SshWire.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace rockyard {
namespace {

/// Reads a certificate as far as the end of the key in it, and returns that key's blob.
QByteArray readCertifiedKey(WireReader& certificate)
{
    QByteArray type = certificate.string();
    const bool inToken = type.startsWith("sk-");
    type.replace("-cert-v01@openssh.com", inToken ? "@openssh.com" : "");
    certificate.string(); // The nonce.
    QByteArray blob = wireString(type);
    for (int fields = (type.contains("ed25519") ? 1 : 2) + (inToken ? 1 : 0); fields > 0; --fields) {
        blob += wireString(certificate.string());
    }
    return blob;
}

} // namespace

PublicKey PublicKey::fromLine(const QString& line)
{
    const QString words = plainText(line.section('\n', 0, 0).toUtf8()).simplified();
    const PublicKey key{QByteArray::fromBase64(words.section(' ', 1, 1).toLatin1()), words.section(' ', 2)};
    WireReader fields(key.blob);
    const bool whole = fields.string() == words.section(' ', 0, 0).toLatin1() && !fields.string().isEmpty();
    return whole ? key : PublicKey();
}

PublicKey PublicKey::fromFile(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? fromLine(file.read(65536)) : PublicKey();
}

QString PublicKey::type() const
{
    return plainText(WireReader(blob).string());
}

QString PublicKey::line() const
{
    return QString(type() + ' ' + blob.toBase64() + ' ' + comment).simplified();
}

QString PublicKey::fingerprint() const
{
    const QByteArray hash = QCryptographicHash::hash(plain().blob, QCryptographicHash::Sha256);
    return "SHA256:" + hash.toBase64(QByteArray::OmitTrailingEquals);
}

PublicKey PublicKey::plain() const
{
    WireReader certificate(blob);
    return isCertificate() ? PublicKey{readCertifiedKey(certificate), comment} : *this;
}

QDateTime PublicKey::expiresAt() const
{
    if (!isCertificate()) {
        return {};
    }
    WireReader certificate(blob);
    readCertifiedKey(certificate);
    certificate.number<quint64>(); // Serial number.
    certificate.number<quint32>(); // For a user or a host.
    certificate.string();          // Key id.
    certificate.string();          // Principals.
    certificate.number<quint64>(); // Start.
    const auto end = certificate.number<qint64>();
    return end > 0 && end < (1LL << 40) ? QDateTime::fromSecsSinceEpoch(end) : QDateTime();
}

} // namespace rockyard
