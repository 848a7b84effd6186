#include "core/builds/Build.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/builds/BaseInspection.h"
#include "core/builds/BuildSecrets.h"
#include "core/builds/JobScript.h"
#include "core/engines/Engine.h"
#include "core/hosts/Inventory.h"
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
        reports.push_back({component.name, plan.find(component.name)->version, component.commit});
    }
    std::ranges::stable_partition(
        reports, [&](const ComponentReport& report) { return plan.find(report.name)->addedBecause.isEmpty(); });
    return reports;
}

void requireSecretMounts(const Recipe& recipe, const Dockerfile& dockerfile, const HostFacts& host)
{
    if (host.requireEngine().builder == Builder::DockerLegacy && !recipe.secrets.isEmpty() &&
        dockerfile.text.contains("/run/secrets")) {
        throw Error(QString("A step reads /run/secrets, and Docker's legacy builder on %1 can't mount secrets.")
                        .arg(host.hostName),
                    "Install Docker's buildx there, or use a host with BuildKit or Podman. Private git repositories "
                    "work on every builder.");
    }
}

QStringList diskCautions(const Plan& plan, const Outlook& outlook, const HostFacts& host)
{
    qint64 needed = 0;
    for (const PlannedComponent& component : plan.components) {
        needed += outlook.cached.contains(component.name) ? 0 : qint64{component.entry.diskGigabytes} << 30;
    }
    if (const qint64 free = host.requireEngine().freeBytes; free < needed) {
        return {QString("This build needs about %1 of disk, and %2 has %3 free.")
                    .arg(formatBytes(needed), host.hostName, formatBytes(free))};
    }
    return {};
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

PreparedBuild prepareBuild(Services& services, const BuildRequest& request, const std::stop_token& stop)
{
    const Recipe& recipe = request.recipe;
    const TextMap secrets = readBuildSecrets(services, recipe.secrets, stop);
    const HostSession host = openHost(services, request.host, stop);
    const Builder builder = host.facts.requireEngine().builder;
    Job job{.host = host.facts.hostName, .recipeText = writeRecipe(recipe), .builder = builderName(builder)};
    job.requestedTag = job.image = chooseTag(request, host.facts.account);

    const QString base = request.lock ? findLockedBase(host, *request.lock, stop) : recipe.base;
    const auto [plan, lock] = request.lock ? replayLock(recipe, Catalog::load(services.folders),
                                                        inspectBase(services, host, base, stop), *request.lock)
                                           : planForHost(services, host, recipe, stop);
    const Dockerfile dockerfile = renderDockerfile(plan, lock, {.builder = builder, .from = base});
    requireSecretMounts(recipe, dockerfile, host.facts);
    job.lock = lock;
    job.id = newJobId(QDateTime::currentDateTimeUtc());
    job.steps = dockerfile.steps;
    job.stageKeys = dockerfile.stageKeys;
    job.components = componentReports(plan, lock);
    for (const auto& [component, check] : plan.checks()) {
        job.checks.push_back({component, check.title(), check.command});
    }
    job.warnings = plan.notes() + gpuAccessForChecks(plan, host.facts).notes;
    if (host.facts.targets().isEmpty()) {
        job.warnings
            << QString("%1 has no AMD GPU. The image builds and launches there, but can't run GPU code.").arg(job.host);
    }

    TextMap files = jobScripts(job, plan, base, host.facts);
    files.insert({{"Dockerfile", dockerfile.text}, {"lock.json", QJsonDocument(lock.toJson()).toJson()}});
    for (const auto& [name, value] : secrets.asKeyValueRange()) {
        files.insert({{"secrets/" + name, value}, {"secrets/.mask", maskingScript(secrets)}});
    }
    const Outlook outlook = outlookOf(job, plan.base ? plan.base->id : QString(), services.database.jobs());
    return {job, files, outlook, diskCautions(plan, outlook, host.facts)};
}

Job startBuild(Services& services, const PreparedBuild& build, const std::stop_token& stop)
{
    Job job = build.job;
    job.startedAt = QDateTime::currentDateTimeUtc();
    Command start{hostScript({"jobs", "job-start"}), {job.id, "job.json.new", compactJson(job.toJson())}};
    for (const auto& [name, content] : build.files.asKeyValueRange()) {
        start.arguments << name << content;
    }
    // The user may have thought it over for longer than the connection lasted.
    if (const CommandResult result = connectTo(services, job.host, stop)->run(start, stop); result.status != 0) {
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

PinnedPlan planForHost(Services& services, const HostSession& host, const Recipe& recipe, const std::stop_token& stop)
{
    QStringList secrets;
    const Catalog catalog = Catalog::load(services.folders);
    const Surroundings surroundings{host.facts.buildTargets(), inspectBase(services, host, recipe.base, stop)};
    std::ranges::transform(makePlan(recipe, catalog, surroundings).components, std::back_inserter(secrets),
                           &PlannedComponent::secret);
    secrets.removeAll({});
    secrets.removeDuplicates();
    return pinVersions(host, recipe, catalog, surroundings, readBuildSecrets(services, secrets, stop), stop);
}

} // namespace rockyard
