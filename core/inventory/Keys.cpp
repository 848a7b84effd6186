#include "core/inventory/Keys.h"

#include "core/base/Scripts.h"
#include "core/base/Text.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/SshSummaries.h"
#include "core/remote/Agent.h"
#include "core/remote/KeyFile.h"

#include <QDir>
#include <QRegularExpression>

namespace rockyard {
namespace {

bool looksLikePrivateKey(const QString& path)
{
    QFile file(path);
    const QByteArray start = file.open(QIODevice::ReadOnly) ? file.read(100) : QByteArray();
    return start.contains("PRIVATE KEY-----") || start.contains("PuTTY-User-Key-File");
}

UserKey userKeyAt(const QString& path)
{
    const KeyFile file = KeyFile::read(path);
    return {path, file.publicKey, file.locked};
}

class KeyCollector {
public:
    void addFile(const QString& path, const QString& hostName = {})
    {
        const QString canonical = QFileInfo(path).canonicalFilePath();
        if (!m_placeOfFile.contains(canonical)) {
            m_placeOfFile[canonical] = readFile(path);
        }
        if (const std::optional<std::size_t> place = m_placeOfFile[canonical]; place && !hostName.isEmpty()) {
            m_listing.keys[*place].hosts << hostName;
        }
    }

    void addAgentKey(const PublicKey& key)
    {
        std::vector<UserKey>& keys = m_listing.keys;
        if (std::ranges::count(keys, key.plain(), &UserKey::publicKey) == 0) {
            keys.push_back({.publicKey = key.plain()});
        }
        for (UserKey& known : keys) {
            known.inAgent = known.inAgent || known.publicKey == key.plain();
        }
    }

    KeyListing finish(const std::map<QString, QString>& keysTaken)
    {
        for (UserKey& key : m_listing.keys) {
            const QString fingerprint = key.publicKey.fingerprint();
            for (const auto& [host, taken] : keysTaken) {
                if (taken == fingerprint) {
                    key.hosts << host;
                }
            }
            key.hosts.removeDuplicates();
            key.hosts.sort();
        }
        return m_listing;
    }

private:
    std::optional<std::size_t> readFile(const QString& path)
    {
        try {
            if (QFileInfo(path).isFile() && looksLikePrivateKey(path)) {
                m_listing.keys.push_back(userKeyAt(path));
                return m_listing.keys.size() - 1;
            }
        } catch (const Error& problem) {
            m_listing.problems.push_back(problem);
        }
        return std::nullopt;
    }

    KeyListing m_listing;
    std::map<QString, std::optional<std::size_t>> m_placeOfFile;
};

/// Creates an empty file that only the user may read, and the name for its public half must be free too.
QString claimKeyFile(const QString& name)
{
    static const QRegularExpression form(R"(\A\w[\w.@ -]{0,99}\z)", QRegularExpression::UseUnicodePropertiesOption);
    const QStringList reserved{"config",           "known_hosts", "known_hosts2", "authorized_keys",
                               "authorized_keys2", "rc",          "environment"};
    if (!name.contains(form) || name.endsWith(".pub") || reserved.contains(name)) {
        throw Error(tr("'%1' is not a valid name for a key file.").arg(name),
                    tr("Choose one such as %1. The key goes into %2.").arg(freeKeyName(), keyFolder()));
    }
    ensureFolder(keyFolder());
    QFile file(keyFolder() + '/' + name);
    if (file.exists() || QFileInfo::exists(file.fileName() + ".pub")) {
        throw Error(tr("There is already a key at %1.").arg(file.fileName()), tr("Choose another name."));
    }
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner)) {
        throw Error(tr("Can't create %1: %2.").arg(file.fileName(), file.errorString()),
                    tr("Check the folder's permissions and free space."));
    }
    return file.fileName();
}

UserKey storeKey(const QString& name, const std::function<PublicKey(const QString&)>& writePrivateHalf)
{
    const QString path = claimKeyFile(name);
    try {
        if (const PublicKey half = writePrivateHalf(path); !half.isNull()) {
            writeFile(path + ".pub", half.line().toUtf8() + '\n');
        }
    } catch (const Error&) {
        QFile::remove(path);
        throw;
    }
    return userKeyAt(path);
}

QString freeNameLike(const QString& stem)
{
    const QDir folder(keyFolder());
    QString name = stem;
    for (int number = 2; folder.exists(name) || folder.exists(name + ".pub"); ++number) {
        name = QString("%1_%2").arg(stem).arg(number);
    }
    return name;
}

} // namespace

QString UserKey::name() const
{
    if (!file.isEmpty()) {
        return QFileInfo(file).fileName();
    }
    return publicKey.comment.isEmpty() ? publicKey.fingerprint() : publicKey.comment;
}

QString UserKey::typeName() const
{
    const QString type = publicKey.type();
    for (const char* name : {"Ed25519", "ECDSA", "RSA"}) {
        if (type.contains(name, Qt::CaseInsensitive)) {
            return publicKey.isSecurityKey() ? tr("%1 security key").arg(name) : name;
        }
    }
    return type.isEmpty() ? tr("Unknown while locked") : type;
}

QString UserKey::whereHeld() const
{
    if (file.isEmpty()) {
        return tr("Agent");
    }
    return QString(locked ? tr("File with a passphrase") : tr("File")) + (inAgent ? tr(", agent") : QString());
}

const PublicKey& UserKey::requirePublicKey() const
{
    if (publicKey.isNull()) {
        throw Error(tr("The public key of %1 is not known.").arg(name()),
                    tr("Write it beside the key with: ssh-keygen -y -f KEY > KEY.pub"));
    }
    return publicKey;
}

QString keyFolder()
{
    return QFileInfo(sshConfigPath()).absolutePath();
}

KeyListing listKeys(const Services& services, const std::stop_token& stop)
{
    KeyCollector collector;
    for (const QFileInfo& file : QDir(keyFolder()).entryInfoList(QDir::Files, QDir::Name)) {
        collector.addFile(file.filePath());
    }
    // `local` stands for the settings that hold for any host.
    const std::vector<Host> hosts = services.database.hosts();
    const std::vector<SshAnswer> answers = summarizeSshSettings(hosts, stop);
    QStringList agents;
    for (std::size_t place = 0; place < hosts.size(); ++place) {
        const Host& host = hosts[place];
        const SshAnswer& answer = answers[place];
        agents << answer.summary.agentSocket;
        for (const QString& path : answer.problem ? QStringList{host.keyFile} : answer.summary.identityFiles) {
            collector.addFile(path, host.name == localHostName ? QString() : host.name);
        }
    }
    agents.removeDuplicates();
    for (const QString& socket : agents) {
        for (const PublicKey& key : agentKeys(socket, stop)) {
            collector.addAgentKey(key);
        }
    }
    return collector.finish(services.database.keysTaken());
}

UserKey findKey(const Services& services, const QString& name, const std::stop_token& stop)
{
    const QString path = name.endsWith(".pub") ? name.chopped(4) : name;
    for (const QString& file : {keyFolder() + '/' + path, path}) {
        if (QFileInfo(file).isFile()) {
            return userKeyAt(QFileInfo(file).absoluteFilePath());
        }
    }
    QStringList names;
    for (const UserKey& key : listKeys(services, stop).keys) {
        if (key.name() == name || key.publicKey.fingerprint() == name) {
            return key;
        }
        names << key.name();
    }
    throw Error(tr("There is no key called '%1'.").arg(name), suggestion(name, names));
}

QString freeKeyName()
{
    return freeNameLike("id_ed25519");
}

UserKey generateKey(Services& services, const QString& name, const QString& passphrase)
{
    const UserKey key = storeKey(name, [&passphrase](const QString& path) {
        return PublicKey{writeNewKey(path, passphrase).blob,
                         qEnvironmentVariable("USER") + '@' + QSysInfo::machineHostName()};
    });
    if (key.locked) {
        services.secrets.keepInMemory(passphraseName(key.file), passphrase);
    }
    return key;
}

UserKey importKey(const QString& path)
{
    static const QRegularExpression unfit(R"([^\w.@ -]+|^\W+)", QRegularExpression::UseUnicodePropertiesOption);
    const KeyFile source = KeyFile::read(path);
    const QByteArray content = readTextFile(path).trimmed().toUtf8() + '\n';
    for (const QFileInfo& entry : QDir(keyFolder()).entryInfoList(QDir::Files, QDir::Name)) {
        if (QFile file(entry.filePath());
            entry.size() == content.size() && file.open(QIODevice::ReadOnly) && file.readAll() == content) {
            return userKeyAt(entry.filePath());
        }
    }
    return storeKey(freeNameLike(QFileInfo(path).fileName().replace(unfit, "_")), [&](const QString& copy) {
        writeFile(copy, content);
        return source.publicKey;
    });
}

void installKey(Services& services, const UserKey& key, const QString& hostName, const Prompter& prompter,
                const std::stop_token& stop)
{
    const Host host = storedHost(services, hostName);
    if (host.isLocal()) {
        throw Error(tr("The host 'local' is this computer, and needs no key."), tr("Name another host."));
    }
    const PublicKey& half = key.requirePublicKey();
    const CommandResult result =
        services.connections.to(host, stop, prompter)
            ->run({hostScript("inventory/install-key"), {half.blob.toBase64(), half.line()}}, stop);
    if (result.status != 0) {
        throw Error(tr("The key could not be added to ~/.ssh/authorized_keys on %1.").arg(host.name),
                    tr("Check that your home folder there is writable and has free space."), result.complaint());
    }
    Host withKey = host;
    withKey.keyFile = key.file;
    const QString refused = tr("The key is in ~/.ssh/authorized_keys on %1, but a login with it fails.").arg(host.name);
    const QString advice = tr("Check that only you can write to your home folder and ~/.ssh there, and ask the "
                              "administrator whether keys are allowed.");
    const Prompter allButPassword = [&](const LoginQuestion& question) {
        if (question.kind == LoginQuestion::Kind::Password && question.host == host.name &&
            !question.complaint.isEmpty()) {
            throw Error(refused, advice);
        }
        return prompter(question);
    };
    const LoginMethod proof = Connections(services.secrets, std::make_shared<LocalConnection>())
                                  .to(withKey, stop, allButPassword)
                                  ->loginMethod();
    if (proof.usedPassword && proof.keyFingerprint.isEmpty() && !proof.usedOpenSsh) {
        throw Error(refused, advice);
    }
    updateHost(services, host, withKey);
    services.connections.forget(host.name);
}

} // namespace rockyard
