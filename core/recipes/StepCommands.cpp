#include "core/recipes/StepCommands.h"

#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/base/Text.h"
#include "core/model/Rocm.h"
#include "core/recipes/BuildContext.h"
#include "core/recipes/EntryFile.h"
#include "core/recipes/Mirrors.h"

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

PackageNeed stepTool(const QString& name)
{
    static const QMap<QString, PackageNeed> tools = [] {
        QMap<QString, PackageNeed> read;
        for (const YamlValue& tool : YamlValue::load(":/step-tools.yaml").entries()) {
            read[tool.key()] = readPackageNeeds(tool).front();
        }
        return read;
    }();
    return tools[name];
}

// Outside a build, no COPY brings them.
QStringList afterTheirHelpers(const QStringList& commands)
{
    QStringList writing;
    const TextMap helpers = BuildContext(false).filesUsedBy(commands);
    for (const auto& [path, content] : helpers.asKeyValueRange()) {
        writing << fileWritingCommands(scriptFolder + path.section('/', -1), content);
    }
    return writing + commands;
}

} // namespace

QStringList aptCommands(const std::vector<PackageNeed>& needs)
{
    QStringList parts{"rockyard-tool need"};
    for (const auto& [unless, install] : needs) {
        parts << shellQuote(install.join(' ')) + (unless.isEmpty() ? "" : " --unless " + shellQuote(unless));
    }
    parts.removeDuplicates();
    const QString line = parts.join(' ');
    return needs.empty() ? QStringList() : QStringList{line.size() <= longestCommand ? line : parts.join(" \\\n    ")};
}

std::vector<PackageNeed> fetchTools(const PlannedComponent& component)
{
    std::vector<PackageNeed> tools;
    if ((component.comesFromGit() && !component.isSent()) || !component.patches.isEmpty() ||
        (component.isSent() && component.entry.role != CatalogEntry::Role::Kind)) {
        tools.push_back(stepTool("git"));
    }
    if (component.isFetched() && (component.source.contains(".tar.xz") || component.source.contains(".tar.bz2"))) {
        tools.push_back(stepTool("archives"));
    }
    return tools;
}

QStringList loginCommands(const PlannedComponent& component)
{
    return component.secret.isEmpty() ? QStringList()
                                      : QStringList{shellJoin({"rockyard-tool", "use-secret",
                                                               gitCredentialKey(component.source), component.secret})};
}

QString cloneCommand(const PlannedComponent& component, const QString& commit)
{
    // The commit is in the text of the step, so a branch that has moved is never served from the cache.
    const QString skipsLfs = "GIT_LFS_SKIP_SMUDGE";
    const QString setting = component.buildEnv.value(skipsLfs, component.entry.buildEnv.value(skipsLfs));
    QString skips;
    for (const SentSubmodule& submodule : component.sentSubmodules) {
        skips += shellJoin({"git", "config", "--system", "submodule." + submodule.name + ".update", "none"}) + " && ";
    }
    return skips + (setting.isEmpty() ? QString() : skipsLfs + '=' + shellQuote(setting) + ' ') +
           shellJoin(
               {"rockyard-tool", "fetch-git", component.source, commit.isEmpty() ? component.tagSpelling() : commit}) +
           (component.entry.folder.isEmpty() ? QString() : " --folder " + component.entry.folder) +
           (component.entry.submodules ? " --submodules" : "");
}

QString sourceImageName(const LockedComponent& component)
{
    return "rockyard/source:" + shortHash(component.source + ' ' + component.commit);
}

QString privateFetchScript(const Plan& plan, const LockedComponent& locked)
{
    const PlannedComponent& component = plan.require(locked.name);
    const QStringList fetch = QStringList{startCommand} + aptCommands(fetchTools(component)) +
                              gitMirrorCommands(plan.recipe.mirrors) + loginCommands(component) +
                              QStringList{cloneCommand(component, locked.commit)};
    return proxyExports(plan.recipe) + afterTheirHelpers(fetch).join(" && ");
}

QString packageTrialScript(const Plan& plan)
{
    std::vector<PackageNeed> needs = pipTools(plan.recipe);
    if (!plan.recipe.apt.isEmpty()) {
        needs.push_back({{}, plan.recipe.apt});
    }
    for (const PlannedComponent& component : plan.components) {
        for (const auto& own : {component.entry.packages, component.entry.buildPackages, fetchTools(component)}) {
            // What asks for a part of ROCm will find the recipe's own.
            std::ranges::copy_if(own, std::back_inserter(needs), [&](const PackageNeed& need) {
                return plan.recipe.rocm.kind.isEmpty() || !need.unless.contains("rocm");
            });
        }
    }
    return afterTheirHelpers(QStringList{startCommand} + aptCommands(needs)).join(" && ");
}

std::vector<PackageNeed> pipTools(const Recipe& recipe)
{
    std::vector<PackageNeed> tools;
    if (!recipe.pip.isEmpty() || !recipe.requirements.isEmpty()) {
        tools.push_back(stepTool("pip"));
    }
    if (!(recipe.pip + recipe.requirementTexts.values()).filter("git+").isEmpty()) {
        tools.push_back(stepTool("git"));
    }
    return tools;
}

QString gitCredentialKey(const QString& url)
{
    const QUrl server(url);
    return QString("credential.%1://%2.helper").arg(server.scheme(), server.authority());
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
    return proxies.isEmpty() ? QString() : exportCommands(proxies).join(QString()) + '\n';
}

QString scriptBehindProxies(const Recipe& recipe, const QString& name)
{
    return hostScript("builds/proxies") + proxyExports(recipe) + hostScript(name);
}

QStringList buildExports(const PlannedComponent& component, const Plan& plan)
{
    TextMap variables = component.entry.env;
    variables.insert(targetVariables(plan.targets));
    variables.insert(component.entry.buildEnv);
    variables.insert(component.buildEnv);
    return exportCommands(variables);
}

// A user's entry gets the care that a `run` step gets. The built-in ones are written for a plain sh.
QStringList commandsOf(const CatalogEntry& entry, const QStringList& commands)
{
    const QStringList grouped = groupedCommands(commands);
    const bool canHideFailure = grouped != commands || commands.join(' ').contains('|');
    return entry.isUsersOwn && canHideFailure ? QStringList{strictCommand(commands)} : grouped;
}

QStringList inSource(const QStringList& commands)
{
    return QStringList{"mkdir -p /src", "cd /src"} + commands;
}

QString previewScript(const PlannedComponent& component, const Plan& plan)
{
    return inSource(buildExports(component, plan) + commandsOf(component.entry, component.entry.preview)).join(" && ");
}

} // namespace rockyard
