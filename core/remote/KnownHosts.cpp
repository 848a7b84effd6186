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

void appendKnownHost(const SshSettings& settings, const PublicKey& key)
{
    if (settings.userKnownHosts.isEmpty()) {
        return;
    }
    QFile file(settings.userKnownHosts.front());
    ensureFolder(QFileInfo(file).absolutePath());
    QByteArray line =
        settings.hashKnownHosts ? hashedHostName(settings.knownHostsName) : settings.knownHostsName.toUtf8();
    line += QString(" %1\n").arg(key.line()).toUtf8();
    const bool opened = file.open(QIODevice::ReadWrite | QIODevice::Append);
    if (opened && file.size() > 0 && file.seek(file.size() - 1) && file.read(1) != "\n") {
        line.prepend('\n');
    }
    if (!opened || file.write(line) != line.size() || !file.flush()) {
        throw Error(tr("Can't add the key of %1 to %2: %3.").arg(settings.label, file.fileName(), file.errorString()),
                    tr("Make that file writable and try again."));
    }
}

} // namespace

KnownHosts::KnownHosts(SshSettings settings, const std::stop_token& stop)
    : m_settings(std::move(settings)), m_entries(search(m_settings.knownHostsName, stop))
{
}

std::vector<KnownHosts::Entry> KnownHosts::search(const QString& name, const std::stop_token& stop) const
{
    std::vector<Entry> entries;
    for (const QString& file : m_settings.userKnownHosts + m_settings.globalKnownHosts) {
        if (QFileInfo(file).size() == 0) {
            continue;
        }
        const CommandResult found = runLocally({"ssh-keygen", "-F", name, "-f", file}, stop);
        for (const QString& line : QString::fromUtf8(found.out).split('\n')) {
            QStringList words = line.simplified().split(' ');
            const QString marker = words.front().startsWith('@') ? words.takeFirst() : QString();
            if (marker == "@cert-authority") {
                throw NeedsOpenSsh(tr("host certificates"));
            }
            if (const PublicKey key = PublicKey::fromLine(words.mid(1).join(' ')); !key.isNull()) {
                entries.push_back({marker, key, file});
            }
        }
    }
    return entries;
}

QStringList KnownHosts::preferredAlgorithms() const
{
    QStringList algorithms = m_settings.hostKeyAlgorithms;
    algorithms.removeIf([](const QString& name) { return name.contains("@openssh.com"); });
    std::ranges::stable_partition(algorithms, [this](const QString& algorithm) {
        const QString type = algorithm.startsWith("rsa-sha2-") ? "ssh-rsa" : algorithm;
        return std::ranges::any_of(
            m_entries, [&](const Entry& entry) { return entry.marker.isEmpty() && entry.key.type() == type; });
    });
    return algorithms;
}

bool KnownHosts::isListed(const PublicKey& offered, const std::vector<Entry>& entries) const
{
    for (const Entry& entry : entries) {
        if (entry.key == offered && entry.marker == "@revoked") {
            throw Error(tr("The host key of %1 is marked as revoked in %2.").arg(m_settings.label, entry.file),
                        tr("Ask the host's administrator to replace it."), offered.fingerprint());
        }
    }
    return std::ranges::count(entries, offered, &Entry::key) > 0;
}

void KnownHosts::verify(const PublicKey& offered, LoginDialogue& dialogue) const
{
    if (isListed(offered, m_entries)) {
        return;
    }
    if (const auto other = std::ranges::find(m_entries, QString(), &Entry::marker); other != m_entries.end()) {
        throw changedHostKey(m_settings.label,
                             shellJoin({"ssh-keygen", "-R", m_settings.knownHostsName, "-f", other->file}),
                             QString("Known:   %1\nOffered: %2").arg(other->key.fingerprint(), offered.fingerprint()));
    }
    // On another port, OpenSSH also takes the key that is listed for port 22.
    if (m_settings.knownHostsName.startsWith('[') && isListed(offered, search(m_settings.hostName, dialogue.stop()))) {
        return;
    }
    if (m_settings.strictHostKeyChecking == "ask") {
        dialogue.ask({LoginQuestion::Kind::HostKey, m_settings.label, offered.fingerprint(), offered.type()});
    }
    if (m_settings.strictHostKeyChecking == "true") {
        throw Error(tr("The host key of %1 is not known, and StrictHostKeyChecking forbids new keys. Its "
                       "fingerprint is %2.")
                        .arg(m_settings.label, offered.fingerprint()),
                    tr("Add the key to your known_hosts file, or set StrictHostKeyChecking to 'ask' for this host."));
    }
    appendKnownHost(m_settings, offered);
}

Error changedHostKey(const QString& label, const QString& removal, const QString& detail)
{
    return {tr("The host key of %1 has changed, so Rockyard did not log in. Either the host was reinstalled, or "
               "someone is intercepting the connection.")
                .arg(label),
            tr("Ask its administrator. If the new key is right, remove the old one with: ") + removal, detail};
}

} // namespace rockyard
