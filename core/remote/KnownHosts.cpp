#include "core/remote/KnownHosts.h"

#include "core/base/Files.h"
#include "core/base/Quoting.h"
#include "core/remote/LocalConnection.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QMessageAuthenticationCode>
#include <QRandomGenerator>

#include <algorithm>

namespace rockyard {
namespace {

QByteArray hashedHostName(const QString& name)
{
    std::array<quint32, 5> random{};
    QRandomGenerator::system()->generate(random.begin(), random.end());
    const QByteArray salt(reinterpret_cast<const char*>(random.data()), sizeof random);
    const QByteArray hash = QMessageAuthenticationCode::hash(name.toUtf8(), salt, QCryptographicHash::Sha1);
    return "|1|" + salt.toBase64() + '|' + hash.toBase64();
}

void appendKnownHost(const SshSettings& settings, const HostKey& key)
{
    if (settings.userKnownHosts.isEmpty()) {
        return;
    }
    QFile file(settings.userKnownHosts.front());
    ensureFolder(QFileInfo(file).absolutePath());
    QByteArray line =
        settings.hashKnownHosts ? hashedHostName(settings.knownHostsName) : settings.knownHostsName.toUtf8();
    line += QString(" %1 %2\n").arg(key.type, key.base64).toUtf8();
    const bool opened = file.open(QIODevice::ReadWrite | QIODevice::Append);
    if (opened && file.size() > 0 && file.seek(file.size() - 1) && file.read(1) != "\n") {
        line.prepend('\n');
    }
    if (!opened || file.write(line) != line.size() || !file.flush()) {
        throw Error(
            QString("Can't add the key of %1 to %2: %3.").arg(settings.label, file.fileName(), file.errorString()),
            "Make that file writable and try again.");
    }
}

} // namespace

QString HostKey::fingerprint() const
{
    const QByteArray hash =
        QCryptographicHash::hash(QByteArray::fromBase64(base64.toLatin1()), QCryptographicHash::Sha256);
    return "SHA256:" + hash.toBase64(QByteArray::OmitTrailingEquals);
}

UnknownHostKey::UnknownHostKey(SshSettings settings, HostKey key)
    : Error(QString("The host key of %1 is not known yet. Its %2 fingerprint is %3.")
                .arg(settings.label, key.type, key.fingerprint()),
            QString("If that is right, trust it on the Hosts page or with 'rockyard-cli host trust %1 %2'.")
                .arg(settings.label, key.fingerprint())),
      m_settings(std::move(settings)), m_key(std::move(key))
{
}

void UnknownHostKey::trust() const
{
    appendKnownHost(m_settings, m_key);
}

KnownHosts::KnownHosts(SshSettings settings, const std::stop_token& stop) : m_settings(std::move(settings))
{
    for (const QString& file : m_settings.userKnownHosts + m_settings.globalKnownHosts) {
        if (QFileInfo(file).size() == 0) {
            continue;
        }
        const CommandResult found = runLocally({"ssh-keygen", "-F", m_settings.knownHostsName, "-f", file}, stop);
        for (const QString& line : QString::fromUtf8(found.out).split('\n')) {
            QStringList words = line.simplified().split(' ');
            const QString marker = words.front().startsWith('@') ? words.takeFirst() : QString();
            if (words.size() >= 3 && !words.front().startsWith('#')) {
                m_entries.push_back({marker, {words[1], words[2]}, file});
            }
        }
    }
}

QStringList KnownHosts::preferredAlgorithms() const
{
    QStringList algorithms = m_settings.hostKeyAlgorithms;
    algorithms.removeIf([](const QString& name) { return name.contains("@openssh.com"); });
    std::ranges::stable_partition(algorithms, [this](const QString& algorithm) {
        const QString type = algorithm.startsWith("rsa-sha2-") ? "ssh-rsa" : algorithm;
        return std::ranges::any_of(
            m_entries, [&](const Entry& entry) { return entry.marker.isEmpty() && entry.key.type == type; });
    });
    return algorithms;
}

void KnownHosts::verify(const HostKey& offered) const
{
    const Entry* other = nullptr;
    bool listed = false;
    for (const Entry& entry : m_entries) {
        const bool same = entry.key.base64 == offered.base64;
        if (same && entry.marker == "@revoked") {
            throw Error(QString("The host key of %1 is marked as revoked in %2.").arg(m_settings.label, entry.file),
                        "Ask the host's administrator to replace it.", offered.fingerprint());
        }
        if (entry.marker.isEmpty()) {
            listed = listed || same;
            other = &entry;
        }
    }
    if (listed) {
        return;
    }
    if (other) {
        throw Error(QString("The host key of %1 has changed, so Rockyard did not log in. Either the host was "
                            "reinstalled, or someone is intercepting the connection.")
                        .arg(m_settings.label),
                    "Ask its administrator. If the new key is right, remove the old one with: " +
                        shellJoin({"ssh-keygen", "-R", m_settings.knownHostsName, "-f", other->file}),
                    QString("Known:   %1\nOffered: %2").arg(other->key.fingerprint(), offered.fingerprint()));
    }
    if (m_settings.strictHostKeyChecking == "ask") {
        throw UnknownHostKey(m_settings, offered);
    }
    if (m_settings.strictHostKeyChecking == "true") {
        throw Error(QString("The host key of %1 is not known, and StrictHostKeyChecking forbids new keys. Its "
                            "fingerprint is %2.")
                        .arg(m_settings.label, offered.fingerprint()),
                    "Add the key to your known_hosts file, or set StrictHostKeyChecking to 'ask' for this host.");
    }
    appendKnownHost(m_settings, offered);
}

} // namespace rockyard
