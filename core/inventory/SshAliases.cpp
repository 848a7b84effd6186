#include "core/inventory/SshAliases.h"

#include "core/base/Files.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/SshBlocks.h"
#include "core/inventory/SshSummaries.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryFile>

namespace rockyard {
namespace {

/// Resolves each ProxyJump once, since many aliases share one.
class JumpSpeller {
public:
    JumpSpeller(QString configFile, std::stop_token stop) : m_configFile(std::move(configFile)), m_stop(std::move(stop))
    {
    }

    QString hopsOf(const QString& alias, const QString& proxyJump)
    {
        if (!m_hops.contains(proxyJump)) {
            QStringList hops;
            for (const SshSettings& hop :
                 resolveJumpHosts({.label = alias, .proxyJump = proxyJump}, m_stop, m_configFile)) {
                hops << formatDestination({.address = hop.hostName, .port = hop.port, .user = hop.user});
            }
            m_hops[proxyJump] = hops.join(',');
        }
        return m_hops[proxyJump];
    }

private:
    QString m_configFile;
    std::stop_token m_stop;
    QHash<QString, QString> m_hops;
};

/// Takes over what `summary` says, for a host whose alias the user's own configuration doesn't know.
void spellOut(ListedHost& listed, const SshSummary& summary, JumpSpeller& jumps)
{
    Host& host = listed.host;
    host.address = summary.hostName;
    host.port = summary.port;
    host.user = summary.user;
    host.keyFile = summary.identityFiles.value(0);
    host.jump = jumps.hopsOf(host.name, summary.proxyJump);
    if (summary.hasProxyCommand) {
        throw Error(tr("%1 is reached through a ProxyCommand.").arg(host.name),
                    tr("Include this file from your own ssh configuration, and import it again."));
    }
    if (!summary.proxyJump.isEmpty() || summary.hasCertificate || summary.hasOtherKeyName ||
        summary.identityFiles.size() > 1) {
        listed.remark = tr("Only addresses, users and one key are imported. For the other settings, include the file "
                           "from your own ssh configuration.");
    }
}

/// An alias that is no safe destination has that as its problem, and never reaches ssh.
std::vector<SshAnswer> answersForAliases(const std::vector<SshAliases::Alias>& aliases, const QString& configFile,
                                         const std::stop_token& stop)
{
    std::vector<SshAnswer> answers(aliases.size());
    std::vector<Host> safe;
    for (std::size_t place = 0; place < aliases.size(); ++place) {
        try {
            checkedHost({"alias", aliases[place].name});
            safe.push_back({aliases[place].name, aliases[place].name});
        } catch (const Error& problem) {
            answers[place].problem = problem;
        }
    }
    std::size_t next = 0;
    const std::vector<SshAnswer> resolved = summarizeSshSettings(safe, stop, configFile);
    for (SshAnswer& answer : answers) {
        if (!answer.problem) {
            answer = resolved[next++];
        }
    }
    return answers;
}

} // namespace

SshAliases SshAliases::read(const QString& path)
{
    static const QRegularExpression pattern("[*?!]");
    SshAliases found;
    QSet<QString> names;
    for (QStringList pending{path}; !pending.isEmpty();) {
        const QFileInfo file(pending.takeFirst());
        if (!file.isFile() || found.files.contains(file.canonicalFilePath())) {
            continue;
        }
        found.files << file.canonicalFilePath();
        for (const auto& [keyword, words, line, isCertain] : sshLinesOf(file.filePath())) {
            for (const QString& word : words) {
                if (keyword == "include") {
                    pending << sshFilesMatching(word, sshHomeFolder() + "/.ssh");
                } else if (keyword == "host" && !word.contains(pattern) && !names.contains(word)) {
                    names << word;
                    found.aliases.push_back({word, line});
                }
                found.runsCommands =
                    found.runsCommands || (keyword == "match" && word.contains("exec", Qt::CaseInsensitive));
            }
        }
    }
    return found;
}

HostList readSshConfig(const QString& path, const std::stop_token& stop)
{
    const SshAliases found = SshAliases::read(path);
    const QString file = QFileInfo(path).canonicalFilePath();
    const bool isOwn = file == QFileInfo(sshConfigPath()).canonicalFilePath() ||
                       SshAliases::read(sshConfigPath()).files.contains(file);
    if (!isOwn && found.runsCommands) {
        throw Error(tr("%1 has a 'Match exec' line, so reading it would run its commands.").arg(path),
                    tr("If you trust it, include it from your own ssh configuration. Otherwise delete that block."));
    }
    if (std::ssize(found.aliases) > mostHosts) {
        throw tooManyHosts();
    }
    // OpenSSH reads neither a byte order mark nor UTF-16.
    QTemporaryFile copy;
    const QByteArray text = isOwn ? QByteArray() : readTextFile(path).toUtf8();
    if (!isOwn && (!copy.open() || copy.write(text) != text.size() || !copy.flush())) {
        throw Error(tr("Can't write a temporary file."), tr("Check the free space in %1.").arg(QDir::tempPath()));
    }
    const QString configFile = isOwn ? QString() : copy.fileName();
    const std::vector<SshAnswer> answers = answersForAliases(found.aliases, configFile, stop);
    JumpSpeller jumps(configFile, stop);
    HostList list;
    for (std::size_t place = 0; place < answers.size(); ++place) {
        const auto& [name, line] = found.aliases[place];
        const SshSummary& summary = answers[place].summary;
        ListedHost row{{name, name}, line};
        try {
            if (const std::optional<Error>& refusal = answers[place].problem) {
                throw Error(*refusal);
            }
            row.suggested = summary.user != "git";
            row.remark = row.suggested ? QString() : tr("It looks like a git server.");
            if (!isOwn) {
                spellOut(row, summary, jumps);
            } else if (row.suggested && summary.hostName != name) {
                const SshSettings target{.hostName = summary.hostName, .port = summary.port, .user = summary.user};
                row.remark = tr("An alias of %1.").arg(target.account());
            }
        } catch (const Error& problem) {
            list.addProblem(line,
                            Error(problem.summary(), problem.advice(),
                                  isOwn ? problem.detail() : QString(problem.detail()).replace(configFile, path)));
            continue;
        }
        list.add(line, [&row](ListedHost& listed) { listed = row; });
    }
    return list;
}

} // namespace rockyard
