#include "core/builds/Build.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/backends/slurm/Nodes.h"
#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/builds/BaseChoice.h"
#include "core/builds/BaseInspection.h"
#include "core/builds/JobScript.h"
#include "core/builds/Preflight.h"
#include "core/images/ImageNames.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/NamedSecrets.h"
#include "core/jobs/Jobs.h"
#include "core/probe/Cluster.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/RecipeLibrary.h"

#include <QFileInfo>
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
        throw Error(tr("'%1' holds a digest, so it can't be given as a tag.").arg(request.tag),
                    tr("Leave out the @ part."));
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
    if (!backendOf(host).builder.mounts && !recipe.secrets.isEmpty() &&
        (dockerfile.text + dockerfile.stepScripts()).contains("/run/secrets")) {
        throw Error(
            tr("A step reads /run/secrets, and Docker's legacy builder on %1 can't mount secrets.").arg(host.hostName),
            tr("Install Docker's buildx there, or use a host with BuildKit or Podman. Private git repositories "
               "work on every builder."));
    }
}

void askOfSlurm(Job& job, const SlurmRequest& request)
{
    job.slurm = {request};
    // Unless the cluster confines its jobs, a step would count the whole node's.
    for (const int most : {request.cpus, request.gigabytes > 0 ? std::max(request.gigabytes / 2, 1) : 0}) {
        if (most > 0) {
            job.mostJobs = std::min(job.mostJobs > 0 ? job.mostJobs : mostLimitedJobs, most);
        }
    }
}

ChosenBase chooseBase(const Services& services, const HostSession& host, const BuildRequest& request,
                      const std::vector<Job>& history, const std::stop_token& stop)
{
    const Recipe& recipe = request.recipe;
    const std::optional<Job> named = services.database.job(request.baseOfJob);
    // A job that ended during its pull has no base to stay on.
    const bool keeps = request.keepsBase && !(named && named->lock.baseId.isEmpty());
    if (request.lock && (keeps || !named)) {
        return {findLockedBase(host, *request.lock, stop)};
    }
    const std::optional<Job> last =
        lastBuildOn(named && keeps ? std::vector{*named} : history, host.facts.hostName, recipe.base, recipe.name);
    return keeps ? keepBase(host, recipe.base, last, stop) : followBase(host, recipe.base, last, stop);
}

} // namespace

BuildRequest requestFor(const ListedRecipe& listed, const QString& host)
{
    return {.recipe = listed.forBuilding(),
            .host = host,
            .recipeFile = QFileInfo(listed.path).absoluteFilePath(),
            .awaitsReview = awaitsReview(listed)};
}

PreparedBuild prepareBuild(Services& services, const BuildRequest& request, const std::stop_token& stop)
{
    const Recipe& recipe = request.recipe;
    const TextMap secrets = readNamedSecrets(services, recipe.secrets, stop);
    const HostSession host = probeHostNow(services, request.host, stop);
    const Builder builder = host.facts.requireEngine().builder;
    Job job{.host = host.facts.hostName, .recipeText = writeRecipe(recipe), .builder = builderName(builder)};
    job.requestedTag = job.image = chooseTag(request, host.facts.account);

    job.recipeFile = request.recipeFile;
    job.recipeIsForeign = request.recipeIsForeign;
    if (!request.replacesName) {
        requireOwnName(host, job.requestedTag, stop);
    }
    const Host settings = storedHost(services, request.host);
    job.hostNetwork = request.hostNetwork.value_or(settings.hostNetwork);
    job.mostJobs = request.mostJobs;

    const bool onSlurm = host.facts.cluster.has_value();
    if (onSlurm) {
        askOfSlurm(job, request.slurm.over(settings.slurmDefaults));
    } else if (request.slurm != SlurmRequest()) {
        throw notALoginNode(job.host);
    }
    const HostFacts machine = onSlurm ? factsOfComputeNode(host.facts) : host.facts;

    const std::vector<Job> history = services.database.jobs();
    const ChosenBase chosen = chooseBase(services, host, request, history, stop);
    const QString& base = chosen.name;
    const std::optional<BaseFacts> baseFacts =
        inspectBase(services, host, base, request.lock ? request.lock->targets : recipe.targets, stop);
    job.baseIsFromRegistry =
        chosen.isFromRegistry || !baseFacts || std::ranges::any_of(history, [&](const Job& earlier) {
            return earlier.baseIsFromRegistry && earlier.lock.baseId == baseFacts->id;
        });
    if (!baseFacts && !onSlurm) {
        requirePullable(services, host, base, stop);
    }
    const Catalog catalog = Catalog::load(services.folders);
    const auto [plan, lock] =
        request.lock ? replayLock(recipe, catalog, baseFacts, *request.lock)
                     : pinVersions(host, recipe, catalog, {host.facts.buildTargets(), baseFacts}, secrets, stop);
    const Dockerfile dockerfile = renderDockerfile(plan, lock, {.builder = builder, .from = base});
    requireSecretMounts(recipe, dockerfile, host.facts);
    job.lock = lock;
    job.id = newJobId(QDateTime::currentDateTimeUtc());
    job.steps = jobSteps(dockerfile.steps, base);
    job.stageKeys = dockerfile.stageKeys;
    job.components = componentReports(plan, lock);
    for (const auto& [component, check] : plan.checks()) {
        job.checks.push_back({component, check.title(), check.command});
    }
    job.warnings = plan.notes() + gpuAccessForChecks(plan, host.facts).notes;
    if (onSlurm && plan.targets.isEmpty()) {
        job.warnings
            << tr("Slurm on %1 does not say which AMD GPUs it has. Name them in the recipe's targets.").arg(job.host);
    } else if (!onSlurm && host.facts.targets().isEmpty()) {
        job.warnings
            << tr("%1 has no AMD GPU. The image builds and launches there, but can't run GPU code.").arg(job.host);
    }

    Forecast forecast = forecastOf(job, plan.base ? plan.base->id : QString(), history);
    if (!chosen.change.isEmpty()) {
        forecast.noteNewBase(recipe.base, chosen.change);
    }
    if (!chosen.warning.isEmpty()) {
        job.warnings << chosen.warning;
    }
    BuildCache cache;
    if (abilitiesOf(builder).tellsItsCache && !job.stageKeys.isEmpty()) {
        cache = askBuildCache(host, !forecast.cached.isEmpty(), stop);
        job.warnings << cache.warnings(host.facts);
        if (cache.marks) {
            forecast.confirm(dockerfile.marks, *cache.marks);
        }
    }
    const QStringList disk = diskCautions(plan, forecast, host.facts);
    const QStringList sources = checkSources(host, plan, forecast, secrets, stop);

    // What seems cached does not wait, but holds a place in the queue, in case the cache has been pruned.
    const int buildsAtOnce = forecast.compiled.isEmpty() ? std::numeric_limits<int>::max() : settings.buildsAtOnce;
    const SharedLayers layers = planSharedLayers(services, machine.requireEngine(), lock,
                                                 {!forecast.isRebuild || onSlurm, request.sharesLayers}, stop);
    job.warnings << layers.warnings;
    TextMap files = jobScripts(job, plan, base, machine, job.stageKeys.isEmpty() || onSlurm ? 0 : buildsAtOnce, layers,
                               cache, {request.keepsBase || request.lock, request.replacesName});
    files.insert({{"Dockerfile", dockerfile.text}, {"lock.json", QJsonDocument(lock.toJson()).toJson()}});
    for (const auto& [path, content] : dockerfile.context.asKeyValueRange()) {
        files["context/" + path] = content;
    }
    for (const auto& [name, value] : secrets.asKeyValueRange()) {
        files["secrets/" + name] = value;
    }
    if (!secrets.isEmpty() || !layers.files.isEmpty()) {
        files["secrets/.mask"] = maskingScript(secrets);
    }
    return {job, files, forecast, request.cautions + disk + sources + memoryCautions(plan, forecast, machine),
            !disk.isEmpty()};
}

Job startBuild(Services& services, const PreparedBuild& build, const std::stop_token& stop)
{
    Job job = build.job;
    job.startedAt = QDateTime::currentDateTimeUtc();
    const Host host = storedHost(services, job.host);
    Command start{jobScript(host, "jobs/start"),
                  {job.id, host.jobFolder, QString::number(host.keepDays), "job.json.new", compactJson(job.toJson())}};
    for (const auto& [name, content] : build.files.asKeyValueRange()) {
        start.arguments << name << content;
    }
    // The user may have thought it over for longer than the connection lasted.
    const std::shared_ptr<Connection> connection = connectTo(services, job.host, stop);
    try {
        // Deleting old logs can take a while.
        constexpr int refusedBySlurm = 4;
        constexpr int homeIsClosed = 5;
        const CommandResult result = connection->run(start, stop, std::chrono::minutes(5));
        if (result.status == refusedBySlurm && job.slurm) {
            throw Error(tr("Slurm on %1 refused the build.").arg(job.host),
                        tr("Check its partition, account, time, CPUs and memory."), result.complaint());
        }
        if (result.status == homeIsClosed && !host.jobFolder.isEmpty()) {
            throw Error(
                tr("The build could not be started on %1, since your home there can't be written to.").arg(job.host),
                tr("Logs go to %1, but the list of your builds is always in ~/.local/state/rockyard. Make that "
                   "folder writable, or have it made a link to one that is.")
                    .arg(host.jobFolder),
                result.complaint());
        }
        if (result.status != 0) {
            throw Error(tr("The build could not be started on %1.").arg(job.host),
                        tr("Check that %1 there is writable and has free space.")
                            .arg(host.jobFolder.isEmpty() ? tr("your home folder") : host.jobFolder),
                        result.complaint());
        }
    } catch (const Unreachable& problem) {
        throw Unreachable(problem.summary(),
                          tr("Job %1 may have started. If so, it is listed once the host is back.").arg(job.id));
    }
    spdlog::info("Started job {} on {}", job.id.toStdString(), job.host.toStdString());
    rememberJob(services, job);
    return job;
}

PinnedPlan planForHost(Services& services, const HostSession& host, const Recipe& recipe, const std::stop_token& stop)
{
    QStringList secrets;
    const Catalog catalog = Catalog::load(services.folders);
    const Surroundings surroundings{host.facts.buildTargets(),
                                    inspectBase(services, host, recipe.base, recipe.targets, stop)};
    std::ranges::transform(makePlan(recipe, catalog, surroundings).components, std::back_inserter(secrets),
                           &PlannedComponent::secret);
    secrets.removeAll({});
    secrets.removeDuplicates();
    return pinVersions(host, recipe, catalog, surroundings, readNamedSecrets(services, secrets, stop), stop);
}

} // namespace rockyard
