#include "core/builds/Build.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/backends/Scheduler.h"
#include "core/base/Text.h"
#include "core/builds/BaseChoice.h"
#include "core/builds/BaseInspection.h"
#include "core/builds/DockerIgnore.h"
#include "core/builds/JobScript.h"
#include "core/builds/Preflight.h"
#include "core/builds/SentFiles.h"
#include "core/builds/SshSubmodules.h"
#include "core/files/SyncedFolders.h"
#include "core/images/ImageNames.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/NamedSecrets.h"
#include "core/jobs/Jobs.h"
#include "core/model/Rocm.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/RecipeLibrary.h"

#include <QFileInfo>

namespace rockyard {
namespace {

QString chooseTag(const BuildRequest& request, const Account& account)
{
    if (request.tag.isEmpty()) {
        return defaultTag(request.recipe.name, account.name);
    }
    requireImageReference(request.tag);
    if (request.tag.contains('@')) {
        throw Error(tr("'%1' contains a digest, so it can't be the new image's name.").arg(request.tag),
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
        reports.push_back(
            {component.name, plan.find(component.name)->version, component.commit, {}, component.content});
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

// Unless a cluster confines its jobs, a step would count the whole node's processors and memory.
int jobsWithin(const SlurmRequest& allocation, int asked)
{
    for (const int most :
         {allocation.cpus, allocation.memoryGigabytes > 0 ? std::max(allocation.memoryGigabytes / 2, 1) : 0}) {
        asked = most > 0 ? std::min(asked > 0 ? asked : mostLimitedJobs, most) : asked;
    }
    return asked;
}

ChosenBase chooseBase(const Services& services, const HostSession& host, const BuildRequest& request,
                      const std::vector<Job>& history, const std::stop_token& stop)
{
    const Recipe& recipe = request.recipe;
    const std::optional<Job> named = services.database.job(request.baseOfJob);
    // A job that ended during its pull has no base to stay on.
    const bool keeps = request.keepsBase && !(named && named->build.lock.baseId.isEmpty());
    if (request.lock && (keeps || !named)) {
        return {findLockedBase(host, *request.lock, stop)};
    }
    const std::optional<Job> last =
        lastBuildOn(named && keeps ? std::vector{*named} : history, host.facts.hostName, recipe.base, recipe.name);
    return keeps ? keepBase(host, recipe.base, last, stop) : followBase(host, recipe.base, last, stop);
}

/// Nothing for one that the host has yet to pull or build.
std::optional<BaseFacts> lookIntoBase(const Services& services, const HostSession& host, const BuildRequest& request,
                                      const QString& base, const std::stop_token& stop)
{
    if (request.recipe.buildsItsBase()) {
        return std::nullopt;
    }
    std::optional<BaseFacts> facts =
        inspectBase(services, host, base, request.lock ? request.lock->targets : request.recipe.targets, stop);
    if (!facts && backendOf(host.facts).reachesRegistries) {
        requirePullable(services, host, base, stop);
    }
    return facts;
}

// The same Dockerfile and context will most likely give the image that they gave before.
QString expectedBaseId(const Plan& plan, const Job& job, const std::vector<Job>& history)
{
    const BaseBuild& own = plan.recipe.baseBuild;
    const auto same = std::ranges::find_if(history, [&](const Job& earlier) {
        const auto isSame = [&](const QString& path) {
            return earlier.build.lock.files.value(path) == job.build.lock.files.value(path);
        };
        return plan.recipe.buildsItsBase() && earlier.host == job.host && !earlier.build.lock.baseId.isEmpty() &&
               isSame(own.dockerfile) && isSame(own.context);
    });
    return same == history.end() ? plan.base.value_or(BaseFacts()).id : same->build.lock.baseId;
}

/// A retry goes on with the files as they are now, and gives a caution.
QStringList compareWithLock(const BuildRequest& request, const Lock& lock)
{
    const QStringList changed = request.lock ? changedLocalFiles(*request.lock, lock) : QStringList();
    if (changed.isEmpty()) {
        return {};
    }
    if (request.baseOfJob.isEmpty() && request.partOf.isEmpty()) {
        throw Error(
            tr("The content of %1 on this computer has changed since the lock file was made.").arg(changed.join(", ")),
            tr("Restore the earlier content, or build without the lock file."));
    }
    return {tr("These have changed since that build, and are built as they are now: %1.").arg(changed.join(", "))};
}

std::pair<QString, OwnDockerfile> ownDockerfileOf(const BuildRequest& request)
{
    if (!request.recipe.buildsItsBase()) {
        return {};
    }
    BaseBuild base = request.recipe.baseBuild;
    QString text = readTextFile(base.dockerfile);
    if (request.halt && request.halt->step.isOfOwnDockerfile()) {
        text = haltOwnDockerfile(text, base, *request.halt);
        base.target.clear();
    }
    return {text, readOwnDockerfile(text, base)};
}

QStringList gpuWarnings(const Plan& plan, const Scheduler& scheduler, const HostFacts& host)
{
    if (scheduler.allocates() && plan.targets.isEmpty()) {
        return {tr("%1 on %2 does not say which AMD GPUs it has. Name them in the recipe's GPU targets (YAML key "
                   "'targets').")
                    .arg(scheduler.name(), host.hostName)};
    }
    if (!scheduler.allocates() && host.targets().isEmpty() && std::ranges::none_of(plan.targets, isNvidiaTarget)) {
        return {
            tr("%1 has no AMD GPU. The image builds and launches there, but can't run GPU code.").arg(host.hostName)};
    }
    return {};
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
    const auto [ownText, own] = ownDockerfileOf(request);
    const TextMap secrets = readNamedSecrets(services, recipe.secrets, stop);
    const HostSession host = probeHostNow(services, request.host, stop);
    const Host settings = storedHost(services, request.host);
    const Scheduler& scheduler = schedulerOf(settings);
    host.facts.requireEngine();
    const HostFacts machine = scheduler.factsOfWorker(host.facts);
    const Builder builder = machine.requireEngine().builder;
    std::optional<SlurmJob> allocation = scheduler.allocationFor(settings, request.slurm);
    if (allocation) {
        allocation->node = request.node;
    }
    Job job{.host = host.facts.hostName,
            .partOf = request.partOf,
            .slurm = allocation,
            .build = {.recipeText = writeRecipe(recipe), .builder = builderName(builder)}};
    job.build.requestedTag = job.build.image = chooseTag(request, host.facts.account);

    if (!recipe.launch.sync.isEmpty()) {
        rememberSyncedFolder(services.folders, recipe.launch.sync);
    }
    job.build.recipeFile = request.recipeFile;
    job.build.recipeIsForeign = request.recipeIsForeign;
    if (!request.replacesName) {
        requireOwnName(host, job.build.requestedTag, stop);
    }
    job.build.hostNetwork = request.hostNetwork.value_or(settings.hostNetwork);
    job.build.mostJobs = jobsWithin(job.slurm.value_or(SlurmJob()).request, request.mostJobs);

    const std::vector<Job> history = services.database.jobs();
    job.id = newJobId();
    const ChosenBase chosen = recipe.buildsItsBase() ? ChosenBase{"rockyard/base:" + job.id}
                                                     : chooseBase(services, host, request, history, stop);
    const QString& base = chosen.name;
    const std::optional<BaseFacts> baseFacts = lookIntoBase(services, host, request, base, stop);
    job.build.baseIsFromRegistry =
        chosen.isFromRegistry ||
        (!baseFacts ? !recipe.buildsItsBase() : std::ranges::any_of(history, [&](const Job& earlier) {
            return earlier.build.baseIsFromRegistry && earlier.build.lock.baseId == baseFacts->id;
        }));
    const Catalog catalog = Catalog::load(services.folders);
    PinnedPlan pinned = request.lock ? replayLock(recipe, catalog, baseFacts, *request.lock)
                                     : pinVersions(services, host, recipe, catalog,
                                                   {host.facts.buildTargets(), baseFacts}, secrets, stop);
    const auto& [plan, lock] = pinned;
    requirePackages(host, plan, stop);
    findSshSubmodules(services, host, pinned, secrets, stop);
    const QStringList unsent = sendLocalFiles(services, host, pinned, job.id, stop);
    const QStringList changed = compareWithLock(request, lock);
    Dockerfile dockerfile = renderDockerfile(plan, lock, {.builder = builder, .from = base});
    requireSecretMounts(recipe, dockerfile, host.facts);
    job.build.lock = lock;
    job.steps = jobSteps(dockerfile.steps, base, own);
    job.build.stageKeys = dockerfile.stageKeys;
    job.build.components = componentReports(plan, lock);
    for (const auto& [component, check] : plan.checks()) {
        job.build.checks.push_back({component, check.title(), check.command});
    }
    job.warnings =
        plan.notes() + unsent + gpuAccessForChecks(plan, host.facts).notes + gpuWarnings(plan, scheduler, host.facts);

    Forecast forecast = forecastOf(job, expectedBaseId(plan, job, history), history);
    if (!chosen.change.isEmpty()) {
        forecast.noteNewBase(recipe.base, chosen.change);
    }
    if (!chosen.warning.isEmpty()) {
        job.warnings << chosen.warning;
    }
    BuildCache cache;
    if (abilitiesOf(builder).tellsItsCache && !job.build.stageKeys.isEmpty()) {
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
    const SharedLayers layers =
        planSharedLayers(services, machine.requireEngine(), lock,
                         {!forecast.isRebuild || scheduler.allocates(), request.sharesLayers}, stop);
    job.warnings << layers.warnings;
    const bool queues =
        !job.build.stageKeys.isEmpty() && !scheduler.allocates() && (!request.halt || request.halt->runsStep);
    if (request.halt) {
        dockerfile = haltDockerfile(dockerfile, *request.halt);
        job.steps = jobSteps(dockerfile.steps, base, own);
        job.build.stageKeys.clear();
        job.build.checks.clear();
    }
    TextMap files = jobScripts(job, plan, base, machine, queues ? buildsAtOnce : 0, layers, cache,
                               {request.keepsBase || request.lock, request.replacesName, own.images, request.halt});
    files.insert({{"Dockerfile", dockerfile.text}, {"lock.json", lock.toText()}});
    if (recipe.buildsItsBase()) {
        files["own.Dockerfile"] = ownText;
        files["own.Dockerfile.dockerignore"] = readIgnoreRules(recipe.baseBuild.dockerfile, recipe.baseBuild.context);
    }
    for (const auto& [path, content] : dockerfile.context.asKeyValueRange()) {
        files["context/" + path] = content;
    }
    for (const auto& [name, value] : secrets.asKeyValueRange()) {
        files["secrets/" + name] = value;
    }
    if (!secrets.isEmpty() || !layers.files.isEmpty()) {
        files["secrets/.mask"] = maskingScript(secrets);
    }
    return {job, files, forecast, request.cautions + changed + disk + sources + memoryCautions(plan, forecast, machine),
            !disk.isEmpty()};
}

PinnedPlan planForHost(Services& services, const HostSession& host, const Recipe& recipe, const std::stop_token& stop)
{
    QStringList secrets;
    const Catalog catalog = Catalog::load(services.folders);
    const Surroundings surroundings{
        host.facts.buildTargets(),
        recipe.buildsItsBase() ? std::nullopt : inspectBase(services, host, recipe.base, recipe.targets, stop)};
    std::ranges::transform(makePlan(recipe, catalog, surroundings).components, std::back_inserter(secrets),
                           &PlannedComponent::secret);
    secrets.removeAll({});
    secrets.removeDuplicates();
    return pinVersions(services, host, recipe, catalog, surroundings, readNamedSecrets(services, secrets, stop), stop);
}

} // namespace rockyard
