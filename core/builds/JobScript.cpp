#include "core/builds/JobScript.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/backends/ImageVariables.h"
#include "core/backends/Scheduler.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/builds/BaseInspection.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/StepCommands.h"

namespace rockyard {
namespace {

using Calls = QList<QStringList>;

QString scriptOf(const Calls& calls)
{
    QString script;
    for (const QStringList& call : calls) {
        script += shellJoin(call) + '\n';
    }
    return script;
}

QStringList fetchCall(const EngineFacts& engine, const QString& image)
{
    const QString name = nameToPull(engine, image);
    return {"fetch_base", image, name, shellJoin(engine.command + QStringList{"pull", name})};
}

QStringList secretFlags(const Recipe& recipe, const EngineFacts& engine)
{
    QStringList flags;
    for (const QString& secret : backendOf(engine).builder.mounts ? recipe.secrets : QStringList()) {
        flags << "--secret" << QString("id=%1,src=secrets/%1").arg(secret);
    }
    return flags;
}

// Its images are pulled first, which shows progress, and lets Podman find those with short names.
Calls ownBaseCalls(const Job& job, const Recipe& recipe, const QString& base, const HostFacts& host,
                   const JobWishes& wishes)
{
    const EngineFacts& engine = host.requireEngine();
    if (!recipe.buildsItsBase()) {
        return {};
    }
    Calls calls;
    for (const QString& image : wishes.imagesOfBase) {
        calls << fetchCall(engine, image);
    }
    QStringList build = buildCommand(engine, base, job.build.hostNetwork) + secretFlags(recipe, engine);
    if (!recipe.baseBuild.target.isEmpty() && !wishes.haltsInBase()) {
        build << "--target" << recipe.baseBuild.target;
    }
    for (const auto& [name, value] : recipe.baseBuild.args.asKeyValueRange()) {
        build << "--build-arg" << name + '=' + value;
    }
    const QString lastingName = QString("rockyard/base:%1-%2").arg(host.account.uid).arg(recipe.name);
    return calls << QStringList{"build_base", base, wishes.haltsInBase() ? QString() : lastingName} +
                        withProxies(engine, build);
}

// A base that the host did not have yet is held to the plan as soon as it is pulled.
Calls baseCalls(const Plan& plan, const QString& base, const EngineFacts& engine, const QStringList& named)
{
    Calls calls{fetchCall(engine, base)};
    if (plan.base && plan.base->isInspected()) {
        return calls;
    }
    const auto words = [](const Error& problem) { return QStringList{problem.summary(), problem.advice()}; };
    const QStringList targets = plan.usesCompilerOfBase() ? plan.targets : QStringList();
    calls << QStringList{"inspect_base"} + inspectionCommand(engine, base, targets, named);
    calls << QStringList{"require_no_trigger", base} + words(plan.triggerProblem("TRIGGER"));
    for (const QString& target : targets) {
        calls << QStringList{"require_target", target} + words(plan.unknownTargetProblem(target));
    }
    for (const auto& [feature, ifMissing] : plan.baseRequirements()) {
        calls << QStringList{"require_in_base", feature} + words(ifMissing);
    }
    return calls << QStringList{"require_packages"} + words(plan.missingPackagesProblem("PACKAGES")) +
                        missingPackagesCommand(engine, base, plan, named);
}

Calls privateSourceCalls(const Job& job, const Plan& plan, const QString& base, const EngineFacts& engine,
                         const QStringList& named)
{
    Calls calls;
    for (const LockedComponent& locked : job.build.lock.components) {
        const PlannedComponent& component = *plan.find(locked.name);
        if (backendOf(engine).builder.mounts || component.secret.isEmpty()) {
            continue;
        }
        calls << QStringList{"fetch_source", component.name, sourceImageName(locked), component.secret} +
                     withProxies(engine,
                                 scriptInImageCommand(engine, named + QStringList{"--interactive", "--user", "0:0"},
                                                      base, hostScript("builds/fetch-private"))) +
                     QStringList{"sh", component.secret, privateFetchScript(plan, locked)};
    }
    return calls;
}

Calls recordCalls(const Plan& plan)
{
    Calls calls;
    for (const PlannedComponent& component : plan.components) {
        if (!component.entry.versionCommand.isEmpty()) {
            calls << QStringList{"record", "version:" + component.name, component.entry.versionCommand};
        }
        if (!component.entry.warningCommand.isEmpty()) {
            calls << QStringList{"record", "warning:" + component.name, component.entry.warningCommand};
        }
    }
    return calls << QStringList{"record_lock"};
}

QStringList buildCall(const Job& job, const Plan& plan, const EngineFacts& engine, qint64 cacheMountBytes)
{
    QStringList build = buildCommand(engine, job.ownTag(), job.build.hostNetwork) + secretFlags(plan.recipe, engine);
    // Also with no limit, since BuildKit leaves only the address out of its cache keys, not the name.
    build << QString("--add-host=rockyard-jobs:127.0.0.%1").arg(job.build.mostJobs);
    // In hundreds of megabytes, with a fifth left for what else is in the mounts.
    const qint64 room = std::min<qint64>(cacheMountBytes / 125'000'000, 0xffff);
    build << QString("--add-host=rockyard-cache:127.0.%1.%2").arg(room >> 8).arg(room & 0xff);
    // The recipe's own proxy is set in the Dockerfile.
    const bool hasOwnProxy = plan.recipe.env.keys().join(' ').contains(QRegularExpression("(?i)(https?|all)_proxy"));
    return QStringList{"build_image"} + (hasOwnProxy ? build : withProxies(engine, build));
}

/// Adds their scripts to `files`.
Calls checkCalls(const Job& job, const Plan& plan, const HostFacts& host, TextMap& files)
{
    Calls steps;
    const LaunchPlan access = gpuAccessForChecks(plan, host);
    Calls checks = recordCalls(plan);
    Calls gpuChecks;
    int count = 0;
    for (const auto& [component, check] : plan.checks()) {
        const QStringList heading{QString::number(++count), check.title()};
        if (check.needsGpu && access.gpus.empty()) {
            steps << QStringList{"skip_check"} + heading;
        } else {
            (check.needsGpu ? gpuChecks : checks) << QStringList{"check"} + heading + QStringList{check.command};
        }
    }
    const auto addChecks = [&](const QString& file, const Calls& calls, const QStringList& flags) {
        // A rootless engine's GPUs are chosen by one of the masks.
        const QString masks =
            flags.filter("ROCR_").isEmpty() ? deviceMaskNames : QString(deviceMaskNames).remove("|ROCR");
        files[file] =
            hostScript("builds/checks") + scriptOf(Calls{{"correct_variables", masks, cacheFolderNames}} + calls);
        steps << QStringList{"run_checks", file} +
                     scriptInImageCommand(host.requireEngine(),
                                          QStringList{"--name", job.containerName(), "--interactive"} + flags,
                                          job.ownTag(), "exec sh -s");
    };
    addChecks("checks.sh", checks, {});
    if (!gpuChecks.isEmpty()) {
        addChecks("gpu-checks.sh", gpuChecks,
                  access.arguments() +
                      (host.selinuxEnforcing ? QStringList{"--security-opt", "label=disable"} : QStringList()));
    }
    return steps;
}

QString overflowCommand(const EngineFacts& engine)
{
    const QStringList read{"--output=-", "--build-arg", "ROCKYARD_OVERFLOW=" + hostScript("builds/read-overflow")};
    return shellJoin(buildCommand(engine, {}) + read);
}

} // namespace

std::vector<BuildStep> jobSteps(const std::vector<BuildStep>& instructions, const QString& base,
                                const OwnDockerfile& own)
{
    std::vector<BuildStep> steps{{"pull", {}, "Pulling the base " + base},
                                 {"base", {}, "Inspecting the base"},
                                 {"fetch", {}, "Fetching private sources"},
                                 {"cache", {}, "Fetching your team's layers"},
                                 {"queue", {}, "Waiting for other builds"}};
    if (!own.images.isEmpty()) {
        steps.front().title = "Pulling " + own.images.join(", ");
    }
    if (!own.images.isEmpty() || !own.steps.empty()) {
        steps.insert(steps.begin() + 1, own.steps.begin(), own.steps.end());
        steps.insert(steps.begin() + 1, BuildStep{ownDockerfilePhase, {}, "Building your Dockerfile"});
    }
    steps.insert(steps.end(), instructions.begin(), instructions.end());
    steps.insert(
        steps.end(),
        {{"export", {}, "Saving the image"}, {"check", {}, "Checking the image"}, {"tag", {}, "Tagging the image"}});
    return steps;
}

LaunchPlan gpuAccessForChecks(const Plan& plan, const HostFacts& host)
{
    std::vector<Gpu> fitting;
    if (std::ranges::any_of(plan.checks(), [](const PlannedCheck& planned) { return planned.check.needsGpu; })) {
        std::ranges::copy_if(host.gpus, std::back_inserter(fitting), [&](const Gpu& gpu) {
            return plan.targets.contains(gpu.target) || plan.targets.contains(gpu.target + 'a');
        });
    }
    return planGpuAccess(host, fitting);
}

TextMap jobScripts(const Job& job, const Plan& plan, const QString& base, const HostFacts& host, int buildsAtOnce,
                   const SharedLayers& layers, const BuildCache& cache, const JobWishes& wishes)
{
    const EngineFacts& engine = host.requireEngine();
    const QStringList named{"--name", job.containerName()};
    Calls steps = ownBaseCalls(job, plan.recipe, base, host, wishes);
    steps << (wishes.haltsInBase() ? Calls{fetchCall(engine, base)}
                                   : baseCalls(plan, base, engine, named) +
                                         privateSourceCalls(job, plan, base, engine, named) + layers.calls);
    if (schedulerOf(job).allocates()) {
        const QString first = wishes.imagesOfBase.value(0, base);
        const QString pull = fetchCall(engine, first).back();
        steps.prepend({"start_on_node", first, wishes.keepsBase || first.contains('@') ? QString() : pull});
    }
    if (buildsAtOnce > 0) {
        steps << QStringList{"wait_for_turn", QString::number(buildsAtOnce)};
    }
    if (backendOf(engine).keysCacheByManifest) {
        steps << QStringList{"unseen_base", base, "rockyard/unseen:" + job.id};
    }
    steps << buildCall(job, plan, engine, cache.mountBytes) + layers.buildFlags;

    TextMap files = layers.files;
    files.insert(schedulerOf(job).jobFiles(job, "builds/run"));
    if (!wishes.halt) {
        steps << checkCalls(job, plan, host, files);
    }
    steps << QStringList{"tag_image", job.build.requestedTag, wishes.replacesName ? "replace" : ""};
    TextMap settings{{"engine_command", shellJoin(engine.command)},
                     {"own_tag", job.ownTag()},
                     {"is_passing", job.partOf.isEmpty() ? "" : "yes"},
                     {"in_containerd", storeAndCommand(engine).front()},
                     {"storage", engine.storageFolder}};
    if (backendOf(engine).builder.clipsOutput) {
        settings["overflow_command"] = overflowCommand(engine);
        files["overflow.Dockerfile"] = overflowDockerfile(base);
    }
    for (const auto& [name, value] : settings.asKeyValueRange()) {
        files["steps.sh"] += name + '=' + shellQuote(value) + '\n';
    }
    files["steps.sh"] += scriptOf(steps);
    return files;
}

} // namespace rockyard
