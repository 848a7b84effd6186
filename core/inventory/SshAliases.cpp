#include "core/inventory/SshAliases.h"

#include "core/base/Files.h"
#include "core/base/Task.h"
#include "core/inventory/Inventory.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryFile>

namespace rockyard {
namespace {

QStringList filesMatching(const QString& pattern)
{
    // OpenSSH looks for a relative path in ~/.ssh, wherever the including file is.
    QStringList paths{"/"};
    const QString whole = QDir(sshHomeFolder() + "/.ssh").absoluteFilePath(expandHome(pattern, sshHomeFolder()));
    for (const QString& part : QDir::cleanPath(whole).split('/', Qt::SkipEmptyParts)) {
        const auto kinds = QDir::AllEntries | QDir::CaseSensitive | QDir::NoDotAndDotDot;
        for (const QString& folder : std::exchange(paths, {})) {
            const bool isPattern = part.contains('*') || part.contains('?') || part.contains('[');
            for (const QString& name :
                 isPattern ? QDir(folder).entryList({part}, kinds, QDir::Name) : QStringList{part}) {
                paths << QDir(folder).filePath(name);
            }
        }
    }
    return paths;
}

struct Directive {
    QStringList words;
    int line;
};

std::vector<Directive> directivesOf(const QString& path)
{
    static const QRegularExpression keywordWithSign(R"(^(\s*\w+)\s*=)");
    std::vector<Directive> directives;
    int line = 0;
    for (QString row : readTextFile(path).split('\n')) {
        directives.push_back({splitWords(row.replace(keywordWithSign, "\\1 ")), ++line});
    }
    return directives;
}

/// Takes over what `settings` say, for a host whose alias the user's own configuration doesn't know.
Host spelledOut(const SshSettings& settings, const QString& configFile, const std::stop_token& stop)
{
    Host host{.name = settings.label, .address = settings.hostName, .port = settings.port, .user = settings.user};
    host.keyFile = settings.identitiesAreDefaults ? QString() : settings.identityFiles.value(0);
    QStringList hops;
    for (const SshSettings& hop : resolveJumpHosts(settings, stop, configFile)) {
        hops << formatDestination({.address = hop.hostName, .port = hop.port, .user = hop.user});
    }
    host.jump = hops.join(',');
    if (!settings.proxyCommand.isEmpty()) {
        throw Error(tr("%1 is reached through a ProxyCommand.").arg(host.name),
                    tr("Include this file from your own ssh configuration, and import it again."));
    }
    return host;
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
        for (const auto& [words, line] : directivesOf(file.filePath())) {
            const QString keyword = words.value(0).toLower();
            for (const QString& word : words.mid(1)) {
                if (keyword == "include") {
                    pending << filesMatching(word);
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
    const bool isOwn = SshAliases::read(sshConfigPath()).files.contains(QFileInfo(path).canonicalFilePath());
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
    const std::vector<ListedHost> resolved = mapConcurrently(found.aliases, [&](const SshAliases::Alias& alias) {
        ListedHost listed{{alias.name, alias.name}, alias.line};
        try {
            checkedHost({"alias", alias.name});
            const SshSettings settings = resolveSshSettings(listed.host, stop, configFile);
            listed.suggested = settings.user != "git";
            listed.remark = listed.suggested ? QString() : tr("It looks like a git server.");
            if (!isOwn) {
                listed.host = spelledOut(settings, configFile, stop);
                if (!settings.proxyJump.isEmpty() || !settings.certificateFiles.isEmpty() ||
                    !settings.knownHostsName.contains(settings.hostName) ||
                    (!settings.identitiesAreDefaults && settings.identityFiles.size() > 1)) {
                    listed.remark = tr(
                        "Only addresses, users and one key are taken. For the rest, include the file from your own.");
                }
            } else if (listed.suggested && settings.hostName != alias.name) {
                listed.remark = tr("An alias of %1.").arg(settings.account());
            }
        } catch (const Error& problem) {
            listed.problem = Error(problem.summary(), problem.advice(),
                                   isOwn ? problem.detail() : QString(problem.detail()).replace(configFile, path));
        }
        return listed;
    });
    HostList list;
    for (const ListedHost& each : resolved) {
        if (each.problem) {
            list.addProblem(each.line, *each.problem);
        } else {
            list.add(each.line, [&each](ListedHost& listed) { listed = each; });
        }
    }
    return list;
}

} // namespace rockyard
