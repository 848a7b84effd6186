#include "core/builds/SshSubmodules.h"

#include "core/builds/Upstreams.h"
#include "core/files/FileFacts.h"
#include "core/recipes/Mirrors.h"
#include "core/recipes/Validation.h"
#include "core/store/Cache.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

/// A line for each submodule behind SSH, with the fields of a SentSubmodule between tabs.
QString listSshSubmodules(const RepositoryAnswer& answer)
{
    static const QRegularExpression section(R"re(\[submodule\s+"([^"\t\n]+)"\]((?:(?!^\s*\[)[\s\S])*+))re",
                                            QRegularExpression::MultilineOption);
    const auto valueIn = [](const QString& text, const QString& key) {
        const QRegularExpression line(QString(R"re(^\s*%1\s*=[ \t]*"?([^"\t\r\n#;]*))re").arg(key),
                                      QRegularExpression::MultilineOption);
        return line.match(text).captured(1).trimmed();
    };
    QStringList lines;
    for (const QRegularExpressionMatch& match : section.globalMatch(answer.files.value(".gitmodules"))) {
        const QString path = valueIn(match.captured(2), "path");
        const QString url = valueIn(match.captured(2), "url");
        if (isSshSource(url) && staysInside(path.toStdString()) && isWholeCommit(answer.links.value(path)) &&
            valueIn(match.captured(2), "update") != "none") {
            lines << QStringList{match.captured(1), path, url, answer.links.value(path)}.join('\t');
        }
    }
    return lines.join('\n');
}

bool hasSourceOfItsOwn(const PlannedComponent& component, const Recipe& recipe)
{
    const auto gives = [&](const ComponentChoice& choice) {
        return choice.name == component.name && !choice.source.isEmpty();
    };
    return gives(recipe.rocm) || std::ranges::any_of(recipe.components, gives);
}

QString submodulesKey(const QString& commit)
{
    return "ssh submodules " + commit;
}

/// The user's key must not fetch a repository on a host's word alone.
void confirmSubmodule(const Cache& cache, const PlannedComponent& atCommit, const QString& line, const TextMap& secrets,
                      const std::stop_token& stop)
{
    const QString key = QStringList{"confirmed submodules", atCommit.source, atCommit.version}.join(' ');
    if (cache.find(key).value_or(QString()).split('\n').contains(line)) {
        return;
    }
    const QString listed = listSshSubmodules(askRepositoryFromHere(atCommit, secrets, stop, {".gitmodules"}));
    if (!listed.split('\n').contains(line)) {
        throw Error(tr("The host says that %1 has the submodule %2, and this computer can't confirm that in %3.")
                        .arg(atCommit.name, line.section('\t', 2, 2), atCommit.source),
                    tr("Give the component a Source that this computer can read, or add a mirror for the submodule to "
                       "the recipe's Mirrors (YAML key 'mirrors')."));
    }
    cache.keep(key, listed);
}

} // namespace

void findSshSubmodules(const Services& services, const HostSession& host, PinnedPlan& pinned, const TextMap& secrets,
                       const std::stop_token& stop)
{
    const Cache cache(services.folders);
    Plan atCommits = pinned.plan;
    TextMap found;
    std::vector<const PlannedComponent*> unknown;
    for (PlannedComponent& component : atCommits.components) {
        component.version = pinned.lock.find(component.name)->commit;
        if (component.version.isEmpty() || component.isSent() || !component.entry.submodules ||
            !hasSourceOfItsOwn(component, atCommits.recipe)) {
            continue;
        }
        if (const std::optional<QString> known = cache.find(submodulesKey(component.version))) {
            found[component.name] = *known;
        } else {
            unknown.push_back(&component);
        }
    }
    try {
        const std::vector<RepositoryAnswer> answers =
            askRepositories(host, atCommits, unknown, secrets, stop, {".gitmodules"});
        for (std::size_t index = 0; index < answers.size(); ++index) {
            found[unknown[index]->name] = listSshSubmodules(answers[index]);
            cache.keep(submodulesKey(unknown[index]->version), found[unknown[index]->name]);
        }
    } catch (const Unreachable&) {
        throw;
    } catch (const Error& problem) {
        // The build's own clone may fare better, or be cached, and explains its failure otherwise.
        spdlog::info("Looking for submodules: {}", problem.what());
    }
    for (PlannedComponent& component : pinned.plan.components) {
        for (const QString& line : found.value(component.name).split('\n', Qt::SkipEmptyParts)) {
            const QStringList fields = line.split('\t');
            if (isSshSource(throughMirrors(fields.value(2), pinned.plan.recipe.mirrors))) {
                confirmSubmodule(cache, atCommits.require(component.name), line, secrets, stop);
                component.sentSubmodules.push_back(
                    {fields.value(0), fields.value(1), fields.value(2), fields.value(3)});
            }
        }
    }
}

} // namespace rockyard
