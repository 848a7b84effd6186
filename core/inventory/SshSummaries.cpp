#include "core/inventory/SshSummaries.h"

#include "core/base/Files.h"
#include "core/base/Task.h"
#include "core/base/Text.h"
#include "core/inventory/SshBlocks.h"
#include "core/remote/LocalConnection.h"

#include <QFileInfo>

#include <span>

namespace rockyard {
namespace {

/// What a host's lines plainly say. What they leave empty is the same for all hosts of one shape.
struct SshReading {
    QString shape; ///< The lines without those values.
    QString hostName;
    int port = 0;
    QString user;
    QString keyName;
    QStringList identityFiles;

    SshSummary over(SshSummary summary) const
    {
        summary.hostName = hostName;
        summary.port = port == 0 ? summary.port : port;
        summary.user = user.isEmpty() ? summary.user : user;
        summary.identityFiles = identityFiles;
        summary.hasOtherKeyName = !keyName.isEmpty() && !keyName.contains(hostName);
        return summary;
    }
};

// OpenSSH rewrites an address that is not in its usual form, such as 10.1 or 010.0.0.1.
bool isPlainSshName(const QString& name)
{
    static const QRegularExpression form(R"(\A(?:(?!(?:0x[\da-f]*|[\d.])++\z)\w[\w.-]*|)"
                                         R"((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?1)){3})\z)",
                                         QRegularExpression::CaseInsensitiveOption);
    return name.contains(form);
}

/// Follows the lines of one host as OpenSSH does: a keyword's first value holds, and keys add up.
class SshLineReader {
public:
    explicit SshLineReader(const Host& host) : m_host(host), m_shape(host.jump + '\n'), m_routes(host.jump)
    {
        if (host.port != 0) {
            m_values["port"] = QString::number(host.port);
        }
        if (!host.user.isEmpty()) {
            m_values["user"] = host.user;
        }
    }

    /// Nothing where only OpenSSH can tell.
    std::optional<SshReading> read(const SshBlocks& blocks)
    {
        takeAll(blocks.linesFor(m_host.address));
        const QString hostName = m_values.value("hostname", "%h").replace("%h", m_host.address).toLower();
        if (blocks.isReadTwice()) {
            takeAll(blocks.linesFor(hostName));
        }
        static const QRegularExpression plainValues(R"(\A(?:\w[\w.@-]*)?\n(?:\w[\w.-]*)?\n(?:[1-9]\d{0,4})?\z)");
        const QString user = m_values.value("user");
        const QString keyName = m_values.value("hostkeyalias").toLower();
        const QString port = m_values.value("port");
        // OpenSSH refuses a host that is its own jump host.
        if (!m_isPlain || !isPlainSshName(m_host.address) || !isPlainSshName(hostName) || port.toInt() > 65535 ||
            !QString(user + '\n' + keyName + '\n' + port).contains(plainValues) ||
            m_routes.contains(hostName, Qt::CaseInsensitive)) {
            return std::nullopt;
        }
        SshReading reading{m_shape + m_values.keys().join(' '), hostName, port.toInt(), user, keyName, {}};
        for (QString path : m_keys) {
            path.replace("%h", hostName).replace("%n", m_host.address).replace("%r", user.isEmpty() ? "%r" : user);
            if (path.contains('%') || path.contains('$') || path == "none") {
                return std::nullopt;
            }
            reading.identityFiles << expandHome(path, sshHomeFolder());
        }
        if (QFileInfo::exists(m_host.keyFile)) {
            reading.identityFiles = {m_host.keyFile};
        } else if (!m_host.keyFile.isEmpty() && !m_keys.isEmpty()) {
            reading.identityFiles.prepend(m_host.keyFile);
        }
        return reading;
    }

private:
    void takeAll(const std::vector<const SshLine*>& lines)
    {
        for (const SshLine* line : lines) {
            take(*line);
        }
    }

    void take(const SshLine& line)
    {
        static const QSet<QString> own{"hostname", "port", "user", "hostkeyalias"};
        static const QSet<QString> shared{"identityagent", "proxyjump", "proxycommand", "certificatefile"};
        const QString& keyword = line.keyword;
        const QString value = line.values.join(' ');
        const bool hasToken = value.contains('%') || value.contains('$');
        if (own.contains(keyword)) {
            if (!m_values.contains(keyword)) {
                m_isPlain = m_isPlain && line.isCertain;
                m_values[keyword] = value;
            }
        } else if (keyword == "identityfile") {
            m_isPlain = m_isPlain && line.isCertain;
            if (!m_keys.contains(value)) {
                m_keys << value;
            }
        } else if (shared.contains(keyword)) {
            const bool variesByHost = value.contains('%') && (keyword == "identityagent" || keyword == "proxyjump");
            m_isPlain = m_isPlain && line.isCertain && !variesByHost;
            m_shape += keyword + ' ' + value + '\n';
            m_routes += keyword == "proxyjump" ? value : QString();
        } else if (keyword == "canonicalizehostname") {
            m_isPlain = m_isPlain && value == "no";
        } else if (hasToken) {
            // A token that can't be expanded fails only the hosts that it holds for.
            m_shape += keyword + ' ' + value + '\n';
        }
    }

    const Host& m_host;
    QString m_shape;
    QString m_routes;
    TextMap m_values;
    QStringList m_keys;
    bool m_isPlain = true;
};

/// Nothing unless OpenSSH reads just these files: it may have been built with another folder, or know other includes.
std::optional<SshBlocks> blocksThatSshReads(const Host& anyHost, const QString& configFile, const std::stop_token& stop)
{
    const QString named = configFile.isEmpty() ? qEnvironmentVariable("ROCKYARD_SSH_CONFIG") : configFile;
    QStringList words{"ssh", "-G", "-T", "-v"};
    SshBlocks blocks;
    blocks.add(named.isEmpty() ? sshConfigPath() : named, sshHomeFolder() + "/.ssh");
    if (named.isEmpty()) {
        blocks.add("/etc/ssh/ssh_config", "/etc/ssh");
    } else {
        words << "-F" << named;
    }
    static const QRegularExpression reading(R"(Reading configuration data ([^\r\n]+))");
    QSet<QString> files;
    try {
        const QString trace = QString::fromUtf8(runLocally(words << "--" << anyHost.address, stop).err);
        for (const QRegularExpressionMatch& match : reading.globalMatch(trace)) {
            files << QFileInfo(match.captured(1)).canonicalFilePath();
        }
    } catch (const Error&) {
        return std::nullopt;
    }
    return blocks.isUnderstood() && blocks.files() == files ? std::optional(std::move(blocks)) : std::nullopt;
}

} // namespace

SshSummary SshSummary::of(const SshSettings& settings)
{
    return {settings.hostName,
            settings.port,
            settings.user,
            settings.identitiesAreDefaults ? QStringList() : settings.identityFiles,
            settings.agentSocket,
            settings.proxyJump,
            !settings.proxyCommand.isEmpty(),
            !settings.certificateFiles.isEmpty(),
            !settings.knownHostsName.contains(settings.hostName)};
}

std::vector<SshAnswer> summarizeSshSettings(const std::vector<Host>& hosts, const std::stop_token& stop,
                                            const QString& configFile)
{
    std::vector<SshAnswer> answers(hosts.size());
    const auto ask = [&](const std::vector<std::size_t>& places) {
        runConcurrently(places.size(), [&](std::size_t index) {
            throwIfStopped(stop);
            SshAnswer& answer = answers[places[index]];
            try {
                answer.summary = SshSummary::of(resolveSshSettings(hosts[places[index]], stop, configFile));
            } catch (const Error& problem) {
                answer.problem = problem;
            }
        });
    };
    // For so few, checking the files would spare no call.
    const std::optional<SshBlocks> blocks =
        hosts.size() > 2 ? blocksThatSshReads(hosts.front(), configFile, stop) : std::nullopt;
    std::vector<std::size_t> asked;
    std::map<QString, std::vector<std::pair<std::size_t, SshReading>>> shapes;
    for (std::size_t place = 0; place < hosts.size(); ++place) {
        throwIfStopped(stop);
        const std::optional<SshReading> reading = blocks ? SshLineReader(hosts[place]).read(*blocks) : std::nullopt;
        if (!reading || !shapes.contains(reading->shape)) {
            asked.push_back(place);
        }
        if (reading) {
            shapes[reading->shape].emplace_back(place, *reading);
        }
    }
    ask(std::exchange(asked, {}));
    for (const auto& [shape, members] : shapes) {
        const SshAnswer& first = answers[members.front().first];
        const bool agrees = !first.problem && members.front().second.over(first.summary) == first.summary;
        for (const auto& [place, reading] : std::span(members).subspan(1)) {
            if (agrees) {
                answers[place].summary = reading.over(first.summary);
            } else {
                asked.push_back(place);
            }
        }
    }
    ask(asked);
    return answers;
}

} // namespace rockyard
