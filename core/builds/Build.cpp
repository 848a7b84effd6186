#include "core/builds/Build.h"

#include "core/base/Json.h"
#include "core/builds/JobScript.h"
#include "core/builds/Pinning.h"
#include "core/engines/Engine.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/RecipeFile.h"

#include <QRandomGenerator>
#include <QRegularExpression>

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

// Sorts by time, to the millisecond.
QString newJobId(const QDateTime& now)
{
    return now.toString("yyyyMMdd-HHmmss-zzz") +
           QString::number(QRandomGenerator::global()->bounded(0x100, 0x1000), 16);
}

QString chooseTag(const BuildRequest& request, const Account& account)
{
    if (request.tag.isEmpty()) {
        return defaultTag(request.recipe.name, account.name);
    }
    requireImageReference(request.tag);
    if (request.tag.contains('@')) {
        throw Error(QString("'%1' holds a digest, so it can't be given as a tag.").arg(request.tag),
                    "Leave out the @ part.");
    }
    return request.tag;
}

// The report names what the user asked for before what was added for it.
std::vector<ComponentReport> componentReports(const Plan& plan, const Lock& lock)
{
    std::vector<ComponentReport> reports;
    reports.reserve(lock.components.size());
    for (const LockedComponent& component : lock.components) {
        reports.push_back({component.name, component.version, component.commit});
    }
    std::ranges::stable_partition(
        reports, [&](const ComponentReport& report) { return plan.find(report.name)->addedBecause.isEmpty(); });
    return reports;
}

} // namespace

QString defaultTag(const QString& recipeName, const QString& userName)
{
    static const QRegularExpression unfitInName("[^a-z0-9]+");
    static const QRegularExpression unfitInTag("[^A-Za-z0-9_.-]");
    return QString("rockyard/%1:%2")
        .arg(recipeName.toLower().split(unfitInName, Qt::SkipEmptyParts).join('-'),
             QString(userName).replace(unfitInTag, "_"));
}

Job startBuild(Services& services, const BuildRequest& request, const std::stop_token& stop)
{
    const Catalog catalog = Catalog::load(services.folders);
    const HostSession host = openHost(services, request.host, stop);
    const EngineFacts& engine = host.facts.requireEngine();
    const Plan plan = makePlan(request.recipe, catalog, request.lock ? request.lock->targets : host.facts.targets());

    Job job{
        .host = host.facts.hostName, .recipeText = writeRecipe(request.recipe), .builder = builderName(engine.builder)};
    job.requestedTag = job.image = chooseTag(request, host.facts.account);
    job.lock = request.lock ? replayLock(plan, *request.lock) : pinVersions(host, plan, stop);
    job.startedAt = QDateTime::currentDateTimeUtc();
    job.id = newJobId(job.startedAt);
    const Dockerfile dockerfile = renderDockerfile(plan, job.lock);
    job.steps = dockerfile.steps;
    job.components = componentReports(plan, job.lock);
    for (const auto& [component, check] : plan.checks()) {
        job.checks.push_back({component, check.title(), check.command});
    }
    job.warnings = gpuAccessForChecks(plan, host.facts).notes;
    if (host.facts.targets().isEmpty()) {
        job.warnings
            << QString("%1 has no AMD GPU. The image builds and launches there, but can't run GPU code.").arg(job.host);
    }

    const TextMap files{{"Dockerfile", dockerfile.text},
                        {"lock.json", QJsonDocument(job.lock.toJson()).toJson()},
                        {"job.json.new", compactJson(job.toJson())},
                        {"run.sh", hostScript({"jobs", "job-run"})},
                        {"steps.sh", jobSteps(job, plan, host.facts)}};
    Command start{hostScript({"jobs", "job-start"}), {job.id}};
    for (const auto& [name, content] : files.asKeyValueRange()) {
        start.arguments << name << content;
    }
    if (const CommandResult result = host.connection->run(start, stop); result.status != 0) {
        throw Error(QString("The build could not be started on %1.").arg(job.host),
                    "Check that your home folder there is writable and has free space.", result.complaint());
    }
    spdlog::info("Started job {} on {}", job.id.toStdString(), job.host.toStdString());
    services.database.saveJob(job);
    return job;
}

BuildRequest repeatOf(const Job& job, const Folders& folders)
{
    return {readRecipe(job.recipeText, "The recipe of job " + job.id, Catalog::load(folders)), job.host,
            job.requestedTag};
}

QString renderForHost(Services& services, const Recipe& recipe, const QString& hostName, const std::stop_token& stop)
{
    const HostSession host = openHost(services, hostName, stop);
    const Plan plan = makePlan(recipe, Catalog::load(services.folders), host.facts.targets());
    return renderDockerfile(plan, pinVersions(host, plan, stop)).text;
}

} // namespace rockyard
