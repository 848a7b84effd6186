#include "core/builds/Preflight.h"

#include "core/backends/Engine.h"
#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/base/Text.h"
#include "core/builds/Upstreams.h"
#include "core/logs/Diagnoser.h"
#include "core/recipes/Mirrors.h"
#include "core/recipes/Patches.h"
#include "core/recipes/StepCommands.h"
#include "core/recipes/Validation.h"

namespace rockyard {
namespace {

constexpr qint64 gigabyte = qint64{1} << 30;

void requireDownloads(const HostSession& host, const Recipe& recipe, const TextMap& ownerOfUrl,
                      const std::stop_token& stop)
{
    if (ownerOfUrl.isEmpty()) {
        return;
    }
    const CommandResult result =
        host.connection->run({scriptBehindProxies(recipe, "builds/check-urls"), ownerOfUrl.keys()}, stop);
    for (const QString& url : plainText(result.out).split('\n')) {
        if (ownerOfUrl.contains(url)) {
            throw Error(tr("%1 needs %2, and the server has no such file (status 404).").arg(ownerOfUrl[url], url),
                        tr("Check the URL and the version."));
        }
    }
}

} // namespace

void requirePullable(const Services& services, const HostSession& host, const QString& base,
                     const std::stop_token& stop)
{
    const EngineFacts& engine = host.facts.requireEngine();
    const CommandResult result = host.connection->run(
        {hostScript("builds/check-base"), engine.command + QStringList{"pull", nameToPull(engine, base)}}, stop);
    if (result.status != 0) {
        const std::optional<Diagnosis> known = Diagnoser(services.folders).recognise(result.complaint());
        throw Error(tr("%1 does not have the base %2, and can't pull it%3.")
                        .arg(host.facts.hostName, base, known ? ": " + known->summary : QString()),
                    known ? known->advice : tr("Check the base's name, and that the host reaches its registry."),
                    result.complaint());
    }
}

QStringList checkSources(const HostSession& host, const Plan& plan, const Forecast& forecast, const TextMap& secrets,
                         const std::stop_token& stop)
{
    std::vector<const PlannedComponent*> atCommits;
    TextMap ownerOfUrl;
    for (const PlannedComponent& component : plan.components) {
        if (!component.isFetched() || forecast.cached.contains(component.name)) {
            continue;
        }
        if (isArchive(component.source)) {
            ownerOfUrl[component.source] = component.name;
        } else if (!component.isSent() && isWholeCommit(component.version)) {
            atCommits.push_back(&component);
        }
        for (const QString& patch : component.patches) {
            if (patchForm(patch) == PatchForm::Url) {
                ownerOfUrl[throughMirrors(patch, plan.recipe.mirrors)] = component.name;
            }
        }
    }
    QStringList cautions;
    std::vector<RepositoryAnswer> answers;
    try {
        answers = askRepositories(host, plan, atCommits, secrets, stop);
    } catch (const Unreachable&) {
        throw;
    } catch (const Error& problem) {
        cautions << problem.message();
    }
    for (std::size_t index = 0; index < answers.size(); ++index) {
        if (const PlannedComponent& component = *atCommits[index]; answers[index].lacksCommit) {
            throw Error(tr("%1 has no commit %2 at %3.").arg(component.name, component.version, component.source),
                        tr("Check the commit, and that it has been pushed."));
        }
    }
    requireDownloads(host, plan.recipe, ownerOfUrl, stop);
    return cautions;
}

QStringList diskCautions(const Plan& plan, const Forecast& forecast, const HostFacts& host)
{
    constexpr qint64 leastInodes = 2000;
    const EngineFacts& engine = host.requireEngine();
    if (engine.freeBytes < gigabyte / 5 || engine.freeInodes.value_or(leastInodes) < leastInodes) {
        throw DiskFull(tr("The disk of %1 is full: %2 has room for only %3.")
                           .arg(host.hostName, engine.storageFolder,
                                engine.freeBytes < gigabyte / 5
                                    ? formatBytes(engine.freeBytes)
                                    : tr("%1 more files").arg(engine.freeInodes.value_or(0))),
                       tr("Free some space there, then build again."));
    }
    qint64 needed = 2 * gigabyte + (plan.base && !plan.base->isInspected() ? plan.base->bytes : 0);
    for (const PlannedComponent& component : plan.components) {
        needed += forecast.cached.contains(component.name) ? 0 : component.entry.diskGigabytes * gigabyte;
    }
    if (engine.freeBytes < needed) {
        return {tr("This build needs about %1 of disk, and %2 has %3 free.")
                    .arg(formatBytes(needed), host.hostName, formatBytes(engine.freeBytes))};
    }
    return {};
}

QStringList memoryCautions(const Plan& plan, const Forecast& forecast, const HostFacts& host)
{
    QStringList cautions;
    for (const PlannedComponent& component : plan.components) {
        const int jobs = std::max(component.buildEnv.value("MAX_JOBS").toInt(), 1);
        const qint64 needed = gigabyte * component.entry.gigabytesPerJob * jobs;
        if (forecast.compiled.contains(component.name) && host.freeMemoryBytes > 0 && host.freeMemoryBytes < needed) {
            cautions << tr("Compiling %1 with %2 takes about %3 of memory, and %4 has %5 free.")
                            .arg(component.name, jobs == 1 ? tr("one job") : tr("%1 jobs").arg(jobs),
                                 formatBytes(needed), host.hostName, formatBytes(host.freeMemoryBytes));
        }
    }
    return cautions;
}

} // namespace rockyard
