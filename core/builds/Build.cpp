#include "core/builds/Build.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/backends/Scheduler.h"
#include "core/base/Text.h"
#include "core/builds/BaseChoice.h"
#include "core/builds/BaseInspection.h"
#include "core/builds/JobScript.h"
#include "core/builds/Preflight.h"
#include "core/files/SyncedFolders.h"
#include "core/images/ImageNames.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/NamedSecrets.h"
#include "core/jobs/Jobs.h"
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
    const Host settings = storedHost(services, request.host);
    const Scheduler& scheduler = schedulerOf(settings);
    host.facts.requireEngine();
    const HostFacts machine = scheduler.factsOfWorker(host.facts);
    const Builder builder = machine.requireEngine().builder;
    Job job{.host = host.facts.hostName,
            .slurm = scheduler.allocationFor(settings, request.slurm),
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
    const ChosenBase chosen = chooseBase(services, host, request, history, stop);
    const QString& base = chosen.name;
    const std::optional<BaseFacts> baseFacts =
        inspectBase(services, host, base, request.lock ? request.lock->targets : recipe.targets, stop);
    job.build.baseIsFromRegistry =
        chosen.isFromRegistry || !baseFacts || std::ranges::any_of(history, [&](const Job& earlier) {
            return earlier.build.baseIsFromRegistry && earlier.build.lock.baseId == baseFacts->id;
        });
    if (!baseFacts && backendOf(host.facts).reachesRegistries) {
        requirePullable(services, host, base, stop);
    }
    const Catalog catalog = Catalog::load(services.folders);
    const auto [plan, lock] = request.lock ? replayLock(recipe, catalog, baseFacts, *request.lock)
                                           : pinVersions(services, host, recipe, catalog,
                                                         {host.facts.buildTargets(), baseFacts}, secrets, stop);
    requirePackages(host, plan, stop);
    const Dockerfile dockerfile = renderDockerfile(plan, lock, {.builder = builder, .from = base});
    requireSecretMounts(recipe, dockerfile, host.facts);
    job.build.lock = lock;
    job.id = newJobId();
    job.steps = jobSteps(dockerfile.steps, base);
    job.build.stageKeys = dockerfile.stageKeys;
    job.build.components = componentReports(plan, lock);
    for (const auto& [component, check] : plan.checks()) {
        job.build.checks.push_back({component, check.title(), check.command});
    }
    job.warnings = plan.notes() + gpuAccessForChecks(plan, host.facts).notes;
    if (scheduler.allocates() && plan.targets.isEmpty()) {
        job.warnings << tr("%1 on %2 does not say which AMD GPUs it has. Name them in the recipe's targets.")
                            .arg(scheduler.name(), job.host);
    } else if (!scheduler.allocates() && host.facts.targets().isEmpty()) {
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
    TextMap files =
        jobScripts(job, plan, base, machine, job.build.stageKeys.isEmpty() || scheduler.allocates() ? 0 : buildsAtOnce,
                   layers, cache, {request.keepsBase || request.lock, request.replacesName});
    files.insert({{"Dockerfile", dockerfile.text}, {"lock.json", lock.toText()}});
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
    return pinVersions(services, host, recipe, catalog, surroundings, readNamedSecrets(services, secrets, stop), stop);
}

} // namespace rockyard
