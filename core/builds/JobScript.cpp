#include "core/builds/JobScript.h"

#include "core/base/Quoting.h"
#include "core/engines/Engine.h"

namespace rockyard {

QString checkContainerName(const QString& jobId)
{
    return "rockyard-check-" + jobId;
}

LaunchPlan gpuAccessForChecks(const Plan& plan, const HostFacts& host)
{
    std::vector<Gpu> fitting;
    if (std::ranges::any_of(plan.checks(), [](const PlannedCheck& planned) { return planned.check.needsGpu; })) {
        std::ranges::copy_if(host.gpus, std::back_inserter(fitting),
                             [&](const Gpu& gpu) { return plan.targets.contains(gpu.target); });
    }
    return planGpuAccess(host, fitting);
}

QString jobSteps(const Job& job, const Plan& plan, const HostFacts& host)
{
    const EngineFacts& engine = host.requireEngine();
    const LaunchPlan access = gpuAccessForChecks(plan, host);
    QStringList gpuFlags = access.arguments();
    if (host.selinuxEnforcing) {
        gpuFlags << "--security-opt" << "label=disable";
    }
    const auto inImage = [&](const QString& script, const QStringList& flags = {}) {
        return scriptInImageCommand(engine, QStringList{"--name", checkContainerName(job.id)} + flags, job.ownTag(),
                                    script);
    };

    QList<QStringList> calls{{"fetch_base", plan.recipe.base, nameToPull(engine, plan.recipe.base)},
                             QStringList{"build_image"} + buildCommand(engine, job.ownTag())};
    int count = 0;
    for (const auto& [component, check] : plan.checks()) {
        const QStringList heading{QString::number(++count), check.title()};
        if (check.needsGpu && access.gpus.empty()) {
            calls << QStringList{"skip_check"} + heading;
        } else {
            calls << QStringList{"run_check"} + heading +
                         inImage(check.command, check.needsGpu ? gpuFlags : QStringList());
        }
    }
    for (const PlannedComponent& component : plan.components) {
        if (!component.entry.versionCommand.isEmpty()) {
            calls << QStringList{"record", "version:" + component.name} + inImage(component.entry.versionCommand);
        }
        if (!component.entry.warningCommand.isEmpty()) {
            calls << QStringList{"record", "warning:" + component.name} + inImage(component.entry.warningCommand);
        }
    }
    calls << QStringList{"tag_image", job.requestedTag};

    QString script =
        QString("engine() { %1 \"$@\"; }\nown_tag=%2\n").arg(shellJoin(engine.command), shellQuote(job.ownTag()));
    for (const QStringList& call : calls) {
        script += shellJoin(call) + '\n';
    }
    return script;
}

} // namespace rockyard
