#include "core/remote/SshLogin.h"

#include "core/base/Files.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/remote/SshSession.h"

#include <QFileInfo>

namespace rockyard {
namespace {

using KeyHandle = std::unique_ptr<ssh_key_struct, decltype([](ssh_key key) { ssh_key_free(key); })>;

QString passphraseName(const QString& keyFile)
{
    return "ssh-key:" + QFileInfo(keyFile).canonicalFilePath();
}

KeyHandle loadPrivateKey(const QString& path, const QString& passphrase)
{
    // Even an empty passphrase keeps OpenSSL from asking on the terminal.
    ssh_key key = nullptr;
    ssh_pki_import_privkey_base64(readTextFile(path).trimmed().append('\n').toUtf8().constData(),
                                  qUtf8Printable(passphrase), nullptr, nullptr, &key);
    return KeyHandle(key);
}

KeyHandle loadPublicHalf(const QString& path)
{
    ssh_key key = nullptr;
    if (ssh_pki_import_pubkey_file(qUtf8Printable(path + ".pub"), &key) != SSH_OK) {
        return {};
    }
    return KeyHandle(key);
}

class Login {
public:
    Login(const SshSession& session, Secrets& secrets, std::stop_token stop)
        : m_session(session), m_settings(session.settings()), m_secrets(secrets), m_stop(std::move(stop))
    {
    }

    void run()
    {
        if (attempt([this] { return ssh_userauth_none(m_session.handle(), nullptr); })) {
            return;
        }
        if ((ssh_userauth_list(m_session.handle(), nullptr) & SSH_AUTH_METHOD_PUBLICKEY) == 0) {
            throw Error(QString("%1 does not accept logins with a key.").arg(m_settings.label),
                        "Rockyard logs in with keys only. Ask the administrator to allow them.");
        }
        if (std::ranges::any_of(m_settings.identityFiles, [this](const QString& path) { return tryKeyFile(path); })) {
            return;
        }
        // The agent may hold the chosen key already unlocked.
        if ((!m_settings.identitiesOnly || !m_lockedFile.isEmpty()) && tryAgent()) {
            return;
        }
        if (!m_lockedFile.isEmpty()) {
            throw LockedKey(m_settings.label, m_lockedFile);
        }
        throw refusal();
    }

private:
    bool attempt(const std::function<int()>& call) const
    {
        const int result = m_session.await(call, SSH_AUTH_AGAIN, m_stop);
        if (result == SSH_AUTH_PARTIAL) {
            throw Error(QString("%1 accepted the key, and asks for a second factor.").arg(m_settings.label),
                        "Rockyard logs in with keys only. Use an account that needs no more than its key.");
        }
        if (result == SSH_AUTH_ERROR && ssh_is_connected(m_session.handle()) == 0) {
            const QString reason = plainText(ssh_get_error(m_session.handle()));
            if (reason.contains("Too many authentication failures")) {
                throw Error(QString("%1 refused the key for the user %2, and allows no more tries.")
                                .arg(m_settings.label, m_settings.user),
                            "Choose the right key file for this host, so that only that one is offered.",
                            "Offered: " + m_offered.join(", "));
            }
            throw Unreachable(QString("The connection to %1 was lost during the login.").arg(m_settings.label),
                              "Try again.", reason);
        }
        return result == SSH_AUTH_SUCCESS;
    }

    bool tryKeyFile(const QString& path)
    {
        if (!QFileInfo(path).isReadable()) {
            return false;
        }
        m_offered << path;
        KeyHandle key = loadPrivateKey(path, {});
        if (!key) {
            // Nobody should type a passphrase for a key that the host won't take.
            const KeyHandle half = loadPublicHalf(path);
            if (half && !attempt([&] { return ssh_userauth_try_publickey(m_session.handle(), nullptr, half.get()); })) {
                return false;
            }
            key = loadPrivateKey(path, m_secrets.find(passphraseName(path), m_stop).value_or(QString()));
        }
        if (!key) {
            m_lockedFile = m_lockedFile.isEmpty() ? path : m_lockedFile;
            return false;
        }
        return attempt([&] { return ssh_userauth_publickey(m_session.handle(), nullptr, key.get()); });
    }

    bool tryAgent()
    {
        if (!QFileInfo::exists(m_settings.agentSocket)) {
            return false;
        }
        m_offered << "the agent's keys";
        return attempt([this] { return ssh_userauth_agent(m_session.handle(), nullptr); });
    }

    Error refusal() const
    {
        if (m_offered.isEmpty()) {
            return {QString("There is no SSH key to log in to %1 with.").arg(m_settings.label),
                    "Choose a key file for this host, or add a key to your agent.",
                    "Not found or not readable: " + m_settings.identityFiles.join(", ")};
        }
        return {QString("%1 refused the key for the user %2.").arg(m_settings.label, m_settings.user),
                "Check the user name, choose another key, or add this one to ~/.ssh/authorized_keys on the host.",
                "Offered: " + m_offered.join(", ")};
    }

    const SshSession& m_session;
    const SshSettings& m_settings;
    Secrets& m_secrets;
    std::stop_token m_stop;
    QStringList m_offered;
    QString m_lockedFile;
};

} // namespace

LockedKey::LockedKey(const QString& hostName, QString keyFile)
    : Error(QString("The key for %1, %2, needs its passphrase.").arg(hostName, keyFile),
            QString("Enter it on the Hosts page or with 'rockyard-cli host unlock %1', or add the key to your agent.")
                .arg(hostName)),
      m_keyFile(std::move(keyFile))
{
}

Keep unlockKey(const QString& keyFile, const QString& passphrase, Keep wish, Secrets& secrets,
               const std::stop_token& stop)
{
    if (!loadPrivateKey(keyFile, passphrase)) {
        throw Error(QString("That passphrase does not open %1.").arg(keyFile), "Check it, and try once more.");
    }
    secrets.keepInMemory(passphraseName(keyFile), passphrase);
    const bool stored = wish == Keep::InKeychain && secrets.keepInKeychain(passphraseName(keyFile), passphrase, stop);
    return stored ? Keep::InKeychain : Keep::InMemory;
}

void requirePrivateKeyFile(const QString& path)
{
    const QString text = readTextFile(path).trimmed();
    if (text.startsWith("PuTTY-User-Key-File")) {
        throw Error(QString("%1 is a PuTTY key, which OpenSSH can't read.").arg(path),
                    "Convert it with: " + shellJoin({"puttygen", path, "-O", "private-openssh", "-o", "NEW_FILE"}));
    }
    if (!text.contains("PRIVATE KEY-----")) {
        throw Error(QString("%1 is not a private key.").arg(path),
                    path.endsWith(".pub") ? "Choose the file of the same name without .pub."
                                          : "Choose a file such as ~/.ssh/id_ed25519.");
    }
}

void logIn(const SshSession& session, Secrets& secrets, const std::stop_token& stop)
{
    Login(session, secrets, stop).run();
}

} // namespace rockyard
