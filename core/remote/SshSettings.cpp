#include "core/remote/SshSettings.h"

#include "core/base/Files.h"
#include "core/base/Quoting.h"
#include "core/base/Text.h"
#include "core/remote/LocalConnection.h"

#include <QDir>
#include <QRegularExpression>

#include <pwd.h>

namespace rockyard {
namespace {

using SshTokens = std::map<QChar, QString>;

QStringList sshProgram()
{
    const QString config = qEnvironmentVariable("ROCKYARD_SSH_CONFIG");
    return config.isEmpty() ? QStringList{"ssh"} : QStringList{"ssh", "-F", config};
}

// OpenSSH takes the home folder from the user database, not from HOME.
SshTokens localUserTokens()
{
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 16384> buffer{};
    getpwuid_r(getuid(), &entry, buffer.data(), buffer.size(), &found);
    return {{'%', "%"},
            {'d', found ? QString::fromUtf8(entry.pw_dir) : QDir::homePath()},
            {'u', found ? QString::fromUtf8(entry.pw_name) : QString()},
            {'i', QString::number(getuid())}};
}

QString expandTokens(const QString& text, const SshTokens& tokens)
{
    QString expanded;
    for (qsizetype index = 0; index < text.size(); ++index) {
        if (text[index] == '%' && index + 1 < text.size() && tokens.contains(text[index + 1])) {
            expanded += tokens.at(text[++index]);
        } else {
            expanded += text[index];
        }
    }
    return expandHome(expanded, tokens.at('d'));
}

// `ssh -G` joins paths with spaces and doesn't quote them, so a word that starts no path continues the last one.
QStringList splitPaths(const QString& text, const SshTokens& tokens)
{
    static const QRegularExpression gap(" (?=[/~])");
    QStringList paths;
    for (const QString& path : text.split(gap, Qt::SkipEmptyParts)) {
        paths << expandHome(path, tokens.at('d'));
    }
    paths.removeAll("none");
    return paths;
}

// Each hop is an ssh that reaches its host through the one before. With -J the inner hops could prompt.
QString jumpCommand(const QString& jumps, const SshSettings& settings)
{
    QString command;
    for (const QString& hop : jumps.split(',')) {
        QStringList words = QStringList{"env", "SHELL=/bin/sh"} + sshProgram() + QStringList{"-o", "BatchMode=yes"};
        if (!command.isEmpty()) {
            words << "-o" << "ProxyCommand=" + command.replace('%', "%%") + " -W '[%h]:%p'";
        }
        command = shellJoin(words << (hop.contains(':') && !hop.startsWith("ssh://") ? "ssh://" + hop : hop));
    }
    return command + " -W " + shellQuote(QString("[%1]:%2").arg(settings.hostName).arg(settings.port));
}

QString agentSocket(const QString& setting, const SshTokens& tokens)
{
    if (setting.isEmpty() || setting == "SSH_AUTH_SOCK") {
        return qEnvironmentVariable("SSH_AUTH_SOCK");
    }
    if (setting.startsWith('$')) {
        return qEnvironmentVariable(qPrintable(setting.mid(1)));
    }
    return setting == "none" ? QString() : expandTokens(setting, tokens);
}

QString askOpenSsh(const Host& host, const std::stop_token& stop)
{
    QStringList words = sshProgram() << "-G";
    if (host.port != 0) {
        words << "-p" << QString::number(host.port);
    }
    if (!host.user.isEmpty()) {
        words << "-l" << host.user;
    }
    const CommandResult result = runLocally(words << "--" << host.address, stop);
    if (result.status == 127) {
        throw Error("OpenSSH's client is not installed on this computer.", "Install the package openssh-client.");
    }
    if (result.status != 0) {
        throw Error(QString("OpenSSH can't read its configuration for %1.").arg(host.name),
                    "Correct the file that it names.", result.complaint());
    }
    return QString::fromUtf8(result.out);
}

} // namespace

SshSettings resolveSshSettings(const Host& host, const std::stop_token& stop)
{
    const QString answer = askOpenSsh(host, stop);
    const Fields fields(answer);
    SshSettings settings{host.name, fields.text("hostname"), static_cast<int>(fields.number("port")),
                         fields.text("user")};
    SshTokens tokens = localUserTokens();
    tokens.insert(
        {{'h', settings.hostName}, {'n', host.address}, {'p', QString::number(settings.port)}, {'r', settings.user}});

    // A chosen key is the only one offered, so that others can't use up the server's attempts.
    settings.identitiesOnly = !host.keyFile.isEmpty() || fields.text("identitiesonly") == "yes";
    if (host.keyFile.isEmpty()) {
        for (const QString& line : answer.split('\n')) {
            if (line.startsWith("identityfile ")) {
                settings.identityFiles << expandTokens(line.section(' ', 1), tokens);
            }
        }
    } else {
        settings.identityFiles = {host.keyFile};
    }
    settings.agentSocket = agentSocket(fields.text("identityagent"), tokens);
    settings.proxyCommand = fields.has("proxyjump") ? jumpCommand(fields.text("proxyjump"), settings)
                                                    : expandTokens(fields.text("proxycommand"), tokens);

    settings.knownHostsName = fields.text("hostkeyalias");
    if (settings.knownHostsName.isEmpty()) {
        settings.knownHostsName =
            settings.port == 22 ? settings.hostName : QString("[%1]:%2").arg(settings.hostName).arg(settings.port);
    }
    settings.userKnownHosts = splitPaths(fields.text("userknownhostsfile"), tokens);
    settings.globalKnownHosts = splitPaths(fields.text("globalknownhostsfile"), tokens);
    settings.strictHostKeyChecking = fields.text("stricthostkeychecking");
    settings.hashKnownHosts = fields.text("hashknownhosts") == "yes";
    settings.hostKeyAlgorithms = fields.text("hostkeyalgorithms").split(',');
    if (const qint64 seconds = fields.number("connecttimeout"); seconds > 0) {
        settings.connectSeconds = static_cast<int>(seconds);
    }
    return settings;
}

} // namespace rockyard
