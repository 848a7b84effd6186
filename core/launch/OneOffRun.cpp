#include "core/launch/OneOffRun.h"

#include "core/backends/Engine.h"
#include "core/backends/ImageVariables.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/images/Images.h"
#include "core/launch/Containers.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/Launch.h"
#include "core/launch/Mounts.h"
#include "core/launch/Planning.h"
#include "core/launch/SyncedLaunch.h"
#include "core/launch/Variables.h"

namespace rockyard {

OneOffRun::OneOffRun(const Folders& folders, HostSession host, LaunchRequest request, const QStringList& command,
                     std::optional<TerminalSize> terminal, const std::stop_token& stop)
    : m_host(std::move(host)), m_terminal(terminal), m_name("rockyard-run-" + randomToken())
{
    // An image that is not there yet is the engine's to pull.
    const EngineFacts& engine = m_host.facts.requireEngine();
    const std::optional<ImageFacts> present = inspectImage(m_host, request.image, stop);
    const ImageFacts image = present.value_or(ImageFacts{nameToPull(engine, request.image)});
    request.options = withSyncedFolder(folders, request.options, image);
    m_syncedFolder = request.options.sync;
    m_plan = planOnHost(m_host, image, request.options, false, stop);
    m_options = request.options.withVariablesOf(image.launch);
    requireSomeCommand(command, m_plan);
    if (!m_plan.gpus.empty() && freeGpusWanted(request.options.gpus) == 0) {
        m_plan.notes << sharingWarnings(m_plan.gpus, refreshLiveUse(*m_host.connection, m_host.facts, {}, stop),
                                        m_host.facts.account);
    }
    if (!present) {
        m_plan.notes << tr("%1 has no image %2, so its engine will try to pull it. 'rockyard-cli image list' "
                           "names those that it has.")
                            .arg(m_host.facts.hostName, request.image);
    }
    const auto argumentsFor = [&](const LaunchPlan& plan) {
        QStringList words{"--rm", "--interactive", "--name", m_name};
        words << "--label" << ownerLabel(m_host.facts.account) << "--label"
              << QString("%1=%2").arg(containerGpusLabel, stableNames(plan.gpus)) << plan.arguments();
        if (terminal) {
            words << "--tty";
        }
        return words << "--entrypoint=" << image.reference << cacheSeeder(plan.arguments())
                     << plan.startup.once(command);
    };
    m_words = engine.command + QStringList{"run"} + argumentsFor(m_plan);
    m_arguments = argumentsFor(withoutVariables(m_plan, m_options));
}

Channel OneOffRun::start(Services& services, const std::stop_token& stop) const
{
    const TextMap variables = withSecretValues(services, m_options, stop).env;
    checkMounts(*m_host.connection, m_plan, stop);
    const QStringList first{m_name, shellJoin(m_host.facts.requireEngine().command),
                            stageVariables(*m_host.connection, variables, stop)};
    return m_host.connection->open(
        {hostScripts({"launch/run-attached", "launch/run-container"}), first + m_arguments, m_terminal});
}

void OneOffRun::kill() const
{
    m_host.connection->run(m_host.engineCall({"kill", m_name}), {});
}

} // namespace rockyard
