#include "core/remote/Identities.h"

#include "core/base/Error.h"
#include "core/remote/Agent.h"

#include <QFileInfo>

namespace rockyard {
namespace {

std::vector<Identity> configuredKeys(const SshSettings& settings, QStringList& unusable)
{
    std::vector<Identity> keys;
    for (const QString& path : settings.identityFiles) {
        try {
            const KeyFile file = KeyFile::read(path);
            keys.push_back({path, file.publicKey, {}, file});
        } catch (const Error& problem) {
            // A public half alone picks one of the agent's keys.
            const PublicKey half = PublicKey::fromFile(QFileInfo::exists(path) ? path : path + ".pub");
            if (!half.isNull()) {
                keys.push_back({path, half});
            } else if (!settings.identitiesAreDefaults || QFileInfo::exists(path)) {
                unusable << problem.message();
            }
        }
    }
    return keys;
}

std::vector<Identity> configuredCertificates(const SshSettings& settings)
{
    QStringList paths = settings.certificateFiles;
    for (const QString& path : paths.isEmpty() ? settings.identityFiles : QStringList()) {
        paths << path + "-cert.pub";
    }
    std::vector<Identity> certificates;
    for (const QString& path : paths) {
        if (const PublicKey certificate = PublicKey::fromFile(path); certificate.isCertificate()) {
            certificates.push_back({path, certificate});
        }
    }
    return certificates;
}

} // namespace

Identities gatherIdentities(const SshSettings& settings, const std::stop_token& stop)
{
    Identities found;
    const std::vector<Identity> keys = configuredKeys(settings, found.unusable);
    const std::vector<PublicKey> held = agentKeys(settings.agentSocket, stop);
    std::vector<Identity> configured = configuredCertificates(settings);
    configured.insert(configured.end(), keys.begin(), keys.end());

    std::vector<Identity> fromFiles;
    for (Identity& identity : configured) {
        const PublicKey plain = identity.offered.plain();
        if (const auto owner = std::ranges::find(keys, plain, &Identity::offered);
            !identity.file && owner != keys.end()) {
            identity.file = owner->file;
        }
        if (const auto key = std::ranges::find(held, plain, &PublicKey::plain); key != held.end()) {
            identity.inAgent = *key;
            found.inOrder.push_back(identity);
        } else if (identity.file) {
            fromFiles.push_back(identity);
        } else {
            found.unusable << tr("Neither a file nor your agent has the private key for %1.").arg(identity.label);
        }
    }
    for (const PublicKey& key : settings.identitiesOnly ? std::vector<PublicKey>() : held) {
        if (std::ranges::count(found.inOrder, key, &Identity::offered) == 0) {
            found.inOrder.push_back({tr("%1 in the agent").arg(key.fingerprint()), key, key});
        }
    }
    found.inOrder.insert(found.inOrder.end(), fromFiles.begin(), fromFiles.end());
    return found;
}

} // namespace rockyard
