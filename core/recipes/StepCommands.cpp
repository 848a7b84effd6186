#include "core/recipes/StepCommands.h"

#include "core/base/Quoting.h"

#include <QUrl>

namespace rockyard {
namespace {

QString extendingItself(const QString& name, QString value, const std::function<QString(const QString&)>& quote,
                        const QString& aroundItself)
{
    const QString itself = QString(R"(\$(?:%1\b|\{%1\}))").arg(name);
    // Where the variable is not set, a colon at the end would put the current folder in a search path.
    QString end;
    if (const qsizetype colon = value.indexOf(QRegularExpression(':' + itself + "\\z")); colon > 0 && name != "PATH") {
        value.truncate(colon);
        end = aroundItself.arg(QString("${%1:+:$%1}").arg(name));
    }
    QStringList pieces = value.split(QRegularExpression(itself));
    for (QString& piece : pieces) {
        piece = piece.isEmpty() ? piece : quote(piece);
    }
    return pieces.join(aroundItself.arg("${" + name + '}')) + end;
}

} // namespace

QStringList aptCommands(std::vector<PackageNeed> needs)
{
    for (auto need = needs.begin(); need != needs.end();) {
        need = std::find(needs.begin(), need, *need) == need ? need + 1 : needs.erase(need);
    }
    const auto isMet = [](const PackageNeed& need) {
        return QString("( %1 ) >/dev/null 2>&1")
            .arg(need.unless.isEmpty() ? "dpkg -s " + need.install.join(' ') : need.unless);
    };
    const auto installIf = [](const QString& condition, const QString& packages) {
        return QStringList{QString("if %1; then apt-get update").arg(condition),
                           "DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends " + packages,
                           "rm -rf /var/lib/apt/lists/*; fi"};
    };
    if (needs.size() <= 1) {
        return needs.empty() ? QStringList() : installIf("! " + isMet(needs.front()), needs.front().install.join(' '));
    }
    QStringList commands{"missing="};
    for (const PackageNeed& need : needs) {
        commands << QString(R"({ %1 || missing="$missing %2"; })").arg(isMet(need), need.install.join(' '));
    }
    return commands + installIf(R"([ -n "$missing" ])", "$missing");
}

std::vector<PackageNeed> fetchTools(const PlannedComponent& component)
{
    std::vector<PackageNeed> tools;
    if (component.comesFromGit() || !component.patches.isEmpty()) {
        tools.push_back({"command -v git && test -d /etc/ssl/certs", {"git", "ca-certificates"}});
    }
    if (component.isFetched() && (component.source.contains(".tar.xz") || component.source.contains(".tar.bz2"))) {
        tools.push_back({"command -v xz && command -v bzip2", {"xz-utils", "bzip2"}});
    }
    return tools;
}

QStringList cloneCommands(const PlannedComponent& component, const QString& commit)
{
    QStringList commands{"rm -rf /src"};
    if (!component.secret.isEmpty()) {
        const auto [key, helper] =
            gitCredentialSetting(component.source, QString("$(cat /run/secrets/%1)").arg(component.secret));
        commands << shellJoin({"git", "config", "--global", key, helper});
    }
    commands << "git clone -q --filter=blob:none --no-checkout " + shellQuote(component.source) + " /src" << "cd /src";
    if (commit.isEmpty() && component.version.startsWith("refs/")) {
        commands << "git fetch -q origin " + shellQuote(component.version) << "git checkout -q FETCH_HEAD";
    } else if (commit.isEmpty()) {
        commands << QString("git checkout -q %1 --").arg(shellQuote(component.tagSpelling()));
    } else {
        // The commit is in the text of the step, so a branch that has moved is never served from the cache.
        commands << "commit=" + shellQuote(commit)
                 << "{ git cat-file -e $commit 2>/dev/null || git fetch -q origin $commit; }"
                 << "git checkout -q $commit";
    }
    if (component.entry.submodules) {
        commands << "git submodule update --init --recursive";
    }
    return commands;
}

std::pair<QString, QString> gitCredentialSetting(const QString& url, const QString& value)
{
    const QUrl server(url);
    // A secret is USER:TOKEN, or a token alone, which GitHub and GitLab take under any name.
    return {QString("credential.%1://%2.helper").arg(server.scheme(), server.authority()),
            QString(R"(!f() { s=%1; case $s in *:*) ;; *) s=x-access-token:$s;; esac; )"
                    R"(printf "username=%s\npassword=%s\n" "${s%%:*}" "${s#*:}"; }; f)")
                .arg(value)};
}

QStringList groupedCommands(QStringList commands)
{
    static const QRegularExpression loose(R"(;|\|\||\n| #)");
    for (QString& command : commands) {
        if (command.contains(loose)) {
            const bool needsLineEnd = command.contains('\n') || command.contains(" #") || command.endsWith(';');
            command = "{ " + command + (needsLineEnd ? "\n}" : "; }");
        }
    }
    return commands;
}

QString strictCommand(const QStringList& commands)
{
    return "/opt/rockyard/bin/rockyard-sh " + shellJoin(commands);
}

QStringList exportCommands(const TextMap& variables)
{
    QStringList assignments;
    for (const auto& [name, value] : variables.asKeyValueRange()) {
        assignments << name + '=' + extendingItself(name, value, shellQuote, R"("%1")");
    }
    return assignments.isEmpty() ? QStringList() : QStringList{"export " + assignments.join(' ')};
}

QString environmentWord(const QString& name, const QString& value)
{
    const auto escape = [](const QString& piece) { return dockerfileQuote(piece).mid(1).chopped(1); };
    return '"' + extendingItself(name, value, escape, "%1") + '"';
}

QString proxyExports(const Recipe& recipe)
{
    TextMap proxies = recipe.env;
    proxies.removeIf([](const TextMap::iterator& each) { return !each.key().endsWith("_proxy", Qt::CaseInsensitive); });
    return exportCommands(proxies).join(QString()) + '\n';
}

TextMap targetVariables(const QStringList& targets)
{
    if (targets.isEmpty()) {
        return {};
    }
    const QString list = targets.join(';');
    return {{"GPU_ARCHS", list}, {"GPU_TARGETS", list}, {"PYTORCH_ROCM_ARCH", list}};
}

QStringList fileWritingSteps(const QString& path, const QString& text)
{
    constexpr qsizetype bytesInAStep = 45'000; // In base64, just under the 65,535 characters of a Dockerfile's line.
    const QByteArray bytes = text.toUtf8();
    QStringList steps;
    for (qsizetype start = 0; start < bytes.size(); start += bytesInAStep) {
        steps << QString("echo %1 | base64 -d %2%3")
                     .arg(bytes.mid(start, bytesInAStep).toBase64(), start == 0 ? ">" : ">>", path);
    }
    return steps;
}

} // namespace rockyard
