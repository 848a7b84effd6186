#include "core/builds/Upstreams.h"

#include "core/backends/Engine.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/base/Text.h"
#include "core/inventory/NamedSecrets.h"
#include "core/recipes/StepCommands.h"
#include "core/recipes/Validation.h"
#include "core/remote/LocalConnection.h"
#include "core/store/Cache.h"

#include <QUrl>

namespace rockyard {
namespace {

constexpr qsizetype mostVersions = 3000;

void sortNewestFirst(QStringList& versions)
{
    versions.removeDuplicates();
    // 1.0 is newer than 1.0rc1, so the end of a name sorts after any letter.
    std::ranges::sort(versions, [](const QString& first, const QString& second) {
        static const QRegularExpression early(R"((?<=\d)[-.]?(?=a|b|rc|dev))");
        const auto key = [](QString version) { return version.replace(early, " ") + '!'; };
        return naturallyBefore(key(second), key(first));
    });
}

constexpr const char* resolveScript = "builds/resolve-refs";

QString withGitLogin(const QString& script)
{
    return "git_login=" + shellQuote(hostScript("recipes/git-login")) + '\n' + hostScript(script);
}

// A host need not have git. The base image then lends its own.
Command resolveCommand(const HostSession& host, const Recipe& recipe, const QString& name, const QStringList& questions)
{
    const QString& base = recipe.base;
    const QString proxies = proxyExports(recipe);
    const EngineFacts& engine = host.facts.requireEngine();
    const QString script = withGitLogin(name);
    const auto inBase = [&](const QString& image) {
        return shellJoin(withProxies(engine, scriptInImageCommand(engine, {"--interactive", "--user", "0:0"}, image,
                                                                  proxies + hostScript("builds/get-git") + script)));
    };
    return {hostScript("builds/ask-with-git"),
            QStringList{shellJoin({"sh", "-c", proxies + script}),
                        shellJoin(engine.command + QStringList{"image", "inspect", base}), inBase(base),
                        inBase(nameToPull(engine, base))} +
                questions};
}

Error unreadableRepository(const PlannedComponent& component, const QString& hostName, const QString& said)
{
    static const QRegularExpression wantsLogin("could not read (Username|Password)|Authentication failed|error: 403");
    QString advice = tr("Check the URL and the host's network, or give a mirror as the component's source.");
    if (component.comesFromFolder()) {
        return {tr("The folder of %1, %2, is in no git repository.").arg(component.name, component.source),
                tr("Commits can be listed only for a git repository."), said};
    }
    if (component.isSent()) {
        return {tr("This computer can't read the repository of %1, %2.").arg(component.name, component.source),
                tr("Check that 'git ls-remote' of it works on this computer without a prompt. The key must be in your "
                   "SSH agent, and the server in your known_hosts."),
                said};
    }
    if (said.contains(wantsLogin)) {
        advice = component.secret.isEmpty()
                     ? tr("Check the URL. If the repository is private, add a secret to the recipe that holds a token "
                          "for it.")
                     : tr("Check the URL, and that the secret %1 holds a valid token.").arg(component.secret);
    }
    return {tr("%1 can't read the repository of %2, %3.").arg(hostName, component.name, component.source), advice,
            said};
}

QByteArray askThisComputer(const QString& script, const QStringList& questions, const std::stop_token& stop)
{
    if (questions.isEmpty()) {
        return {};
    }
    const QString missing = "false";
    const Command ask{localGitScript("builds/ask-with-git"),
                      QStringList{shellJoin({"sh", "-c", withGitLogin(script)}), missing, missing, missing} +
                          questions};
    return std::make_shared<LocalConnection>()
        ->run(ask, stop, std::chrono::minutes(30))
        .require(tr("This computer has no git."),
                 tr("Install git. Repositories with SSH addresses are fetched on this computer."));
}

QByteArray askHost(const HostSession& host, const Recipe& recipe, const QString& script, const QStringList& questions,
                   const std::stop_token& stop)
{
    if (questions.isEmpty()) {
        return {};
    }
    const CommandResult result =
        host.connection->run(resolveCommand(host, recipe, script, questions), stop, std::chrono::minutes(30));
    // A base that has yet to be built can't lend its git.
    if (result.status != 0 && recipe.buildsItsBase()) {
        return askThisComputer(script, questions, stop);
    }
    return result.require(
        tr("%1 has no git, and git could not be run from the base image either.").arg(host.facts.hostName),
        tr("Check the base's name, or install git on the host."));
}

QStringList loginFor(const PlannedComponent& component, const TextMap& secrets)
{
    return {component.secret.isEmpty() ? QString() : gitCredentialKey(component.source),
            secrets[component.secret].section('\n', 0, 0)};
}

QStringList questionAbout(const PlannedComponent& component, const TextMap& secrets, const QStringList& files)
{
    return QStringList{component.name, component.source, component.version, component.tagSpelling(), files.join(' ')} +
           loginFor(component, secrets);
}

RepositoryAnswer answerAbout(const QString& component, const Sections& output)
{
    RepositoryAnswer answer;
    answer.lacksCommit = output.has("missing " + component);
    answer.expandedCommit = output.text("commit " + component);
    for (const QString& line : output.lines("files " + component)) {
        answer.files[line.section(' ', 0, 0)] =
            QString::fromUtf8(QByteArray::fromBase64(line.section(' ', 1).toLatin1()));
    }
    for (const QString& line : output.lines("links " + component)) {
        answer.links[line.section('\t', 1)] = line.section('\t', 0, 0).section(' ', -1);
    }
    for (const QString& line : output.lines("refs " + component)) {
        answer.commits[line.section('\t', 1)] = line.section('\t', 0, 0);
    }
    return answer;
}

QString versionsKey(const PlannedComponent& component)
{
    return "versions " + (component.comesFromGit()
                              ? component.source
                              : component.entry.releases.url + ' ' + component.entry.releases.match);
}

} // namespace

QStringList RepositoryAnswer::names() const
{
    QStringList branches;
    QStringList tags;
    for (const QString& ref : commits.keys()) {
        if (ref.startsWith("refs/heads/")) {
            branches << ref.section('/', 2);
        } else if (ref.startsWith("refs/tags/") && !ref.endsWith("^{}")) {
            tags << ref.section('/', 2);
        }
    }
    sortNewestFirst(tags);
    // Busy repositories have hundreds of branches, which would bury the releases.
    const auto others = std::ranges::stable_partition(
        branches, [this](const QString& branch) { return commits["refs/heads/" + branch] == commits["HEAD"]; });
    return QStringList(branches.begin(), others.begin()) + tags + QStringList(others.begin(), others.end());
}

std::vector<RepositoryAnswer> askRepositories(const HostSession& host, const Plan& plan,
                                              const std::vector<const PlannedComponent*>& components,
                                              const TextMap& secrets, const std::stop_token& stop,
                                              const QStringList& files)
{
    if (components.empty()) {
        return {};
    }
    QStringList forHost;
    QStringList forHere;
    for (const PlannedComponent* component : components) {
        (component->isSent() ? forHere : forHost) << questionAbout(*component, secrets, files);
    }
    const Sections output(plainText(askHost(host, plan.recipe, resolveScript, forHost, stop) +
                                    askThisComputer(resolveScript, forHere, stop))
                              .toUtf8());
    std::vector<RepositoryAnswer> answers;
    for (const PlannedComponent* component : components) {
        if (output.has("error " + component->name)) {
            throw unreadableRepository(*component, host.facts.hostName, output.text("error " + component->name));
        }
        answers.push_back(answerAbout(component->name, output));
    }
    return answers;
}

RepositoryAnswer askRepositoryFromHere(const PlannedComponent& component, const TextMap& secrets,
                                       const std::stop_token& stop, const QStringList& files)
{
    const Sections output(
        plainText(askThisComputer(resolveScript, questionAbout(component, secrets, files), stop)).toUtf8());
    return answerAbout(component.name, output);
}

Sections askRepository(const HostSession& host, const Recipe& recipe, const PlannedComponent& component,
                       const QString& script, const QStringList& lines, const TextMap& secrets,
                       const std::stop_token& stop)
{
    const QStringList question = QStringList{component.source} + lines + loginFor(component, secrets);
    Sections output(plainText(component.isSent() ? askThisComputer(script, question, stop)
                                                 : askHost(host, recipe, script, question, stop))
                        .toUtf8());
    if (output.has("error")) {
        throw unreadableRepository(component, host.facts.hostName, output.text("error"));
    }
    return output;
}

QString localGitScript(const QString& name)
{
    return hostScript("builds/local-git") + hostScript(name);
}

QStringList askForReleases(const HostSession& host, const Recipe& recipe, const PlannedComponent& component,
                           const std::stop_token& stop)
{
    const Releases& releases = component.entry.releases;
    requireSource(releases.url);
    const CommandResult page =
        host.connection->run({scriptBehindProxies(recipe, "builds/fetch-page"), {releases.url}}, stop);
    const QString text = QUrl::fromPercentEncoding(page.out);
    QStringList versions;
    for (const QRegularExpressionMatch& match : QRegularExpression(releases.match).globalMatch(text)) {
        static const QRegularExpression plain(R"(\A\w[\w.+-]{0,99}\z)");
        if (match.captured(1).contains(plain)) {
            versions << match.captured(1);
        }
    }
    if (page.status != 0 || versions.isEmpty()) {
        throw Error(tr("%1 found no releases of %2 at %3.").arg(host.facts.hostName, component.name, releases.url),
                    tr("Check the host's network, give a mirror as the source, or type a version."), page.complaint());
    }
    sortNewestFirst(versions);
    return versions;
}

bool hasListOfVersions(const PlannedComponent& component)
{
    return component.comesFromGit() || (!component.entry.releases.url.isEmpty() && !component.comesFromFolder());
}

QStringList knownVersions(const Folders& folders, const PlannedComponent& component)
{
    QStringList versions = component.entry.versions;
    versions << Cache(folders).find(versionsKey(component)).value_or(QString()).split('\n');
    versions.removeAll({});
    versions.removeDuplicates();
    return versions;
}

QStringList fetchVersions(Services& services, const QString& hostName, const Plan& plan,
                          const PlannedComponent& component, const std::stop_token& stop)
{
    if (hasListOfVersions(component)) {
        const HostSession host = probeHostNow(services, hostName, stop);
        const TextMap secrets = readNamedSecrets(services, component.secret.split(' ', Qt::SkipEmptyParts), stop);
        const QStringList found = component.comesFromGit()
                                      ? askRepositories(host, plan, {&component}, secrets, stop).front().names()
                                      : askForReleases(host, plan.recipe, component, stop);
        Cache(services.folders).keep(versionsKey(component), found.mid(0, mostVersions).join('\n'));
    }
    return knownVersions(services.folders, component);
}

} // namespace rockyard
