#include "core/remote/SshSettings.h"

#include "core/base/Files.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/base/Text.h"
#include "core/model/Destination.h"
#include "core/remote/LocalConnection.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

#include <spdlog/spdlog.h>

#include <pwd.h>

namespace rockyard {
namespace {

using SshTokens = std::map<QChar, QString>;

// OpenSSH takes the home folder from the user database, not from HOME.
const SshTokens& localTokens()
{
    static const SshTokens tokens = [] {
        passwd entry{};
        passwd* found = nullptr;
        std::array<char, 16384> buffer{};
        getpwuid_r(getuid(), &entry, buffer.data(), buffer.size(), &found);
        return SshTokens{{'%', "%"},
                         {'d', found ? QString::fromUtf8(entry.pw_dir) : QDir::homePath()},
                         {'u', found ? QString::fromUtf8(entry.pw_name) : QString()},
                         {'i', QString::number(getuid())},
                         {'l', QSysInfo::machineHostName()},
                         {'L', QSysInfo::machineHostName().section('.', 0, 0)}};
    }();
    return tokens;
}

SshTokens tokensFor(const Host& host, const Fields& fields)
{
    SshTokens tokens = localTokens();
    tokens.insert({{'h', fields.text("hostname")},
                   {'n', host.address},
                   {'p', fields.text("port")},
                   {'r', fields.text("user")},
                   {'j', fields.text("proxyjump")},
                   {'k', fields.has("hostkeyalias") ? fields.text("hostkeyalias") : host.address}});
    const QString identity = tokens['l'] + tokens['h'] + tokens['p'] + tokens['r'];
    tokens['C'] = QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha1).toHex();
    return tokens;
}

enum class Variables { Keep, Expand };

QString expandTokens(const QString& text, const SshTokens& tokens, Variables variables = Variables::Expand)
{
    QString expanded;
    for (qsizetype index = 0; index < text.size(); ++index) {
        const qsizetype brace = text.indexOf('}', index);
        if (text[index] == '%' && index + 1 < text.size() && tokens.contains(text[index + 1])) {
            expanded += tokens.at(text[++index]);
        } else if (variables == Variables::Expand && text.mid(index, 2) == "${" && brace > 0) {
            expanded += qEnvironmentVariable(qPrintable(text.mid(index + 2, brace - index - 2)));
            index = brace;
        } else {
            expanded += text[index];
        }
    }
    return expandHome(expanded, tokens.at('d'));
}

QStringList pathsOf(const QString& key, const QString& answer, const SshTokens& tokens)
{
    QStringList paths;
    for (const QString& line : answer.split('\n')) {
        if (line.startsWith(key + ' ') && line != key + " none") {
            paths << expandTokens(line.section(' ', 1), tokens);
        }
    }
    return paths;
}

// `ssh -G` joins paths with spaces and doesn't quote them, so a word that starts no path continues the last one.
QStringList splitPaths(const QString& text)
{
    static const QRegularExpression gap(R"( (?=[/~]|\.\.?/))");
    QStringList paths;
    for (const QString& path : text.split(gap, Qt::SkipEmptyParts)) {
        paths << expandHome(path, sshHomeFolder());
    }
    paths.removeAll("none");
    return paths;
}

QString agentSocket(const QString& setting)
{
    if (setting.isEmpty() || setting == "SSH_AUTH_SOCK") {
        return qEnvironmentVariable("SSH_AUTH_SOCK");
    }
    if (setting.startsWith('$')) {
        return qEnvironmentVariable(qPrintable(setting.mid(1)));
    }
    return setting == "none" ? QString() : setting;
}

bool isSwitchedOn(const QString& value)
{
    return !QStringList{"", "no", "false", "none", "any"}.contains(value);
}

QStringList allowedMethods(const Fields& fields)
{
    const std::map<QString, QString> switches{{"gssapi-with-mic", "gssapiauthentication"},
                                              {"hostbased", "hostbasedauthentication"},
                                              {"publickey", "pubkeyauthentication"},
                                              {"keyboard-interactive", "kbdinteractiveauthentication"},
                                              {"password", "passwordauthentication"}};
    QStringList methods =
        fields.has("preferredauthentications")
            ? fields.text("preferredauthentications").split(',')
            : QStringList{"gssapi-with-mic", "hostbased", "publickey", "keyboard-interactive", "password"};
    methods.removeIf([&](const QString& method) {
        return !switches.contains(method) || !isSwitchedOn(fields.text(switches.at(method)));
    });
    return methods;
}

QString optionForOpenSsh(const Fields& fields)
{
    for (const char* option :
         {"RevokedHostKeys", "KnownHostsCommand", "VerifyHostKeyDNS", "CheckHostIP", "NoHostAuthenticationForLocalhost",
          "ProxyUseFdpass", "BindAddress", "BindInterface", "AddressFamily", "PKCS11Provider", "GSSAPIKeyExchange"}) {
        if (isSwitchedOn(fields.text(QString(option).toLower()))) {
            return option;
        }
    }
    return {};
}

QStringList sshArgumentsFor(const Host& host, const QString& configFile)
{
    QStringList words;
    const auto add = [&words](const char* option, const QString& value) {
        if (!value.isEmpty()) {
            words << option << value;
        }
    };
    add("-F", configFile.isEmpty() ? qEnvironmentVariable("ROCKYARD_SSH_CONFIG") : configFile);
    add("-p", host.port == 0 ? QString() : QString::number(host.port));
    add("-l", host.user);
    add("-J", host.jump);
    return words << "--" << host.address;
}

QString askOpenSsh(const Host& host, const QStringList& arguments, const std::stop_token& stop)
{
    const CommandResult result = runLocally(QStringList{"ssh", "-G", "-T"} + arguments, stop);
    if (result.status == 127) {
        throw Error(tr("OpenSSH's client is not installed on this computer."),
                    tr("Install the package openssh-client."));
    }
    if (result.status != 0) {
        throw Error(tr("OpenSSH can't read its configuration for %1.").arg(host.name),
                    tr("Correct the file that it names."), result.complaint());
    }
    return QString::fromUtf8(result.out);
}

} // namespace

QString sshHomeFolder()
{
    return localTokens().at('d');
}

QString sshConfigPath()
{
    const QString named = qEnvironmentVariable("ROCKYARD_SSH_CONFIG");
    return named.isEmpty() ? sshHomeFolder() + "/.ssh/config" : QFileInfo(named).absoluteFilePath();
}

SshSettings resolveSshSettings(const Host& host, const std::stop_token& stop, const QString& configFile)
{
    const QStringList arguments = sshArgumentsFor(host, configFile);
    const QString answer = askOpenSsh(host, arguments, stop);
    const Fields fields(answer);
    const SshTokens tokens = tokensFor(host, fields);
    SshSettings settings{.label = host.name,
                         .hostName = fields.text("hostname"),
                         .port = static_cast<int>(fields.number("port")),
                         .user = fields.text("user"),
                         .sshArguments = arguments,
                         .methods = allowedMethods(fields),
                         .identityFiles = pathsOf("identityfile", answer, tokens),
                         .identitiesAreDefaults = answer.contains("/id_ecdsa_sk\nidentityfile ~/.ssh/id_ed25519\n"),
                         .identitiesOnly = fields.text("identitiesonly") == "yes",
                         .certificateFiles = pathsOf("certificatefile", answer, tokens),
                         .agentSocket = agentSocket(fields.text("identityagent")),
                         .proxyJump = fields.text("proxyjump"),
                         .proxyCommand = expandTokens(fields.text("proxycommand"), tokens, Variables::Keep),
                         .gateway = fields.text("proxycommand"),
                         .controlPath = fields.text("controlpath"),
                         .knownHostsName = fields.text("hostkeyalias"),
                         .userKnownHosts = splitPaths(fields.text("userknownhostsfile")),
                         .globalKnownHosts = splitPaths(fields.text("globalknownhostsfile")),
                         .strictHostKeyChecking = fields.text("stricthostkeychecking"),
                         .hashKnownHosts = fields.text("hashknownhosts") == "yes",
                         .hostKeyAlgorithms = fields.text("hostkeyalgorithms").split(','),
                         .leastRsaBits = static_cast<int>(fields.number("requiredrsasize")),
                         .optionForOpenSsh = optionForOpenSsh(fields)};
    if (QFileInfo::exists(host.keyFile)) {
        // A chosen key is the only one offered, so that others can't use up the server's attempts.
        settings.identityFiles = {host.keyFile};
        settings.identitiesAreDefaults = false;
        settings.identitiesOnly = true;
        settings.sshArguments = QStringList{"-o", "IdentitiesOnly=yes", "-i", host.keyFile} + arguments;
    } else if (!host.keyFile.isEmpty()) {
        settings.identityFiles.prepend(host.keyFile);
    }
    if (settings.gateway.isEmpty()) {
        settings.gateway = settings.endpoint();
    }
    if (settings.knownHostsName.isEmpty()) {
        settings.knownHostsName =
            settings.port == 22 ? settings.hostName : QString("[%1]:%2").arg(settings.hostName).arg(settings.port);
    }
    if (const qint64 seconds = fields.number("connecttimeout"); seconds > 0) {
        settings.connectSeconds = static_cast<int>(seconds);
    }
    settings.proxyJump = expandTokens(settings.proxyJump, tokens, Variables::Keep);
    return settings;
}

std::vector<SshSettings> resolveJumpHosts(const SshSettings& target, const std::stop_token& stop,
                                          const QString& configFile)
{
    constexpr std::size_t mostHops = 8;
    std::vector<SshSettings> hops;
    // As in OpenSSH, only the first hop of a list follows a ProxyJump of its own.
    for (QString jumps = target.proxyJump; !jumps.isEmpty(); jumps = hops.front().proxyJump) {
        if (hops.size() == mostHops) {
            throw Error(tr("The jump hosts of %1 form a loop, or are more than %2.").arg(target.label).arg(mostHops),
                        tr("Correct the ProxyJump lines of your ssh configuration."));
        }
        Host hop = parseDestination(jumps.section(',', -1));
        hop.name = tr("%1 (jump host)").arg(jumps.section(',', -1));
        hop.jump = jumps.contains(',') ? jumps.section(',', 0, -2) : QString();
        hops.insert(hops.begin(), resolveSshSettings(hop, stop, configFile));
    }
    return hops;
}

QByteArray withLoginPath()
{
    static const QByteArray words = [] {
        QString path;
        try {
            const Command ask{hostScript("remote/login-path")};
            path = Sections(std::make_shared<LocalConnection>()->run(ask, {}, std::chrono::seconds(5)).out)
                       .lines("path")
                       .value(0);
        } catch (const Error& problem) {
            spdlog::warn("{}", problem.what());
        }
        // With a level of its own, bash doesn't take our socket for sshd's and print the greetings of ~/.bashrc.
        return QString("export SHLVL=2 PATH=\"$PATH\"%1; ")
            .arg(path.isEmpty() ? path : shellQuote(':' + path))
            .toUtf8();
    }();
    return words;
}

} // namespace rockyard
