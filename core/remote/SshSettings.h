#pragma once

#include "core/base/Error.h"
#include "core/model/Host.h"

#include <stop_token>
#include <vector>

namespace rockyard {

/// How OpenSSH would reach a host, with every token and `~` expanded.
struct SshSettings {
    QString label; ///< The inventory's name, for messages.
    QString hostName;
    int port = 22;
    QString user;
    QStringList sshArguments; ///< What `ssh` takes to mean this host. Other options go before them.
    QStringList methods;      ///< The ways to log in that are allowed, the preferred first.
    QStringList identityFiles;
    bool identitiesAreDefaults = false;
    bool identitiesOnly = false;
    QStringList certificateFiles;
    QString agentSocket; ///< Empty for no agent.
    QString proxyJump;
    QString proxyCommand;
    QString gateway; ///< The same for hosts whose logins queue at one sshd.
    QString controlPath;
    QString knownHostsName; ///< The name that known_hosts files are searched for.
    QStringList userKnownHosts;
    QStringList globalKnownHosts;
    QString strictHostKeyChecking; ///< ask, true, accept-new or false.
    bool hashKnownHosts = false;
    QStringList hostKeyAlgorithms;
    int leastRsaBits = 0;
    int connectSeconds = 12;
    QString optionForOpenSsh; ///< One that is set, and that only OpenSSH itself can honour.

    QString endpoint() const { return QString("%1 port %2").arg(hostName).arg(port); }
    /// One private address can be different machines behind different gateways.
    QString accountOnRoute() const
    {
        return proxyJump.isEmpty() && proxyCommand.isEmpty() ? account()
                                                             : account() + " via " + proxyJump + proxyCommand;
    }
    QString account() const { return user + '@' + hostName + (port == 22 ? QString() : ':' + QString::number(port)); }
};

/// libssh can't do this login, so the system's ssh takes it over.
class NeedsOpenSsh : public Error {
public:
    explicit NeedsOpenSsh(const QString& reason) : Error("libssh can't handle " + reason + '.', tr("Use ssh.")) {}
};

/// What `~` means to OpenSSH.
QString sshHomeFolder();
/// ROCKYARD_SSH_CONFIG, or else ~/.ssh/config.
QString sshConfigPath();

/// Asks `ssh -G`, since only OpenSSH reads its configuration the way OpenSSH does. `configFile` replaces the user's.
SshSettings resolveSshSettings(const Host& host, const std::stop_token& stop, const QString& configFile = {});

/// The jump hosts before `target`, in the order that they are logged in to.
std::vector<SshSettings> resolveJumpHosts(const SshSettings& target, const std::stop_token& stop,
                                          const QString& configFile = {});

/// Shell words that give a proxy command the PATH of the user's terminals, which a desktop app often lacks.
QByteArray withLoginPath();

} // namespace rockyard
