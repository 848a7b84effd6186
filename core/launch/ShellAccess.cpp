#include "core/launch/ShellAccess.h"

#include "core/backends/Scheduler.h"
#include "core/inventory/Inventory.h"
#include "core/launch/Allocation.h"
#include "core/launch/Containers.h"
#include "core/launch/SyncedLaunch.h"
#include "core/launch/Variables.h"

namespace rockyard {
namespace {

ShellAccess reachAllocation(Services& services, const ShellTarget& target, std::optional<TerminalSize> terminal,
                            Visit visit, const std::stop_token& stop)
{
    if (visit == Visit::Reconnecting) {
        // It runs only if tmux has not kept the shell.
        const QStringList farewell{"echo",
                                   tr("The shell has ended. The Hosts page lists the Slurm jobs that you still have.")};
        return {probeHostOnce(services, target.host, stop), {.command = farewell, .terminal = terminal}};
    }
    Allocation launch = prepareAllocation(services, target.launch, target.asRoot, stop);
    launch.options = withSecretValues(services, launch.options, stop);
    LaunchRequest request = target.launch;
    request.options.sync = launch.options.sync;
    const QStringList notes = target.notes + launch.plan.launch.notes + syncBeforeLaunch(services, request, stop);
    return {launch.host,
            launch.shell(target.command, terminal, stop),
            {},
            notes,
            launch.options.sync.value_or(QString()),
            containerOfJob(target.host, launch.name, launch.plan.launch.ports)};
}

void startIfWanted(const HostSession& host, const ShellTarget& target, Visit visit, const std::stop_token& stop)
{
    const Container container = findContainer(host, target.container, Whose::Anyones, stop);
    if (!container.running && (visit == Visit::Reconnecting || (!container.isOurs && !target.startsForeign))) {
        throw Error(tr("%1 has been stopped.").arg(container.name),
                    container.isOurs ? tr("Try again to start it.") : tr("You can start it on the Containers page."));
    }
    startContainer(host, container, stop);
}

} // namespace

Visit Reconnection::nextVisit()
{
    return hasFailed() || (m_isResuming && !std::exchange(m_wasAsked, false)) ? Visit::Reconnecting : Visit::Asked;
}

bool Reconnection::arrive()
{
    const Reconnection before = std::exchange(*this, {});
    return before.hasFailed() || before.isResuming();
}

std::optional<std::chrono::seconds> Reconnection::fail(bool mayPass, bool hadShell)
{
    if (!mayPass || !(hadShell || hasFailed() || m_isResuming)) {
        m_failures = 0;
        return std::nullopt;
    }
    return std::min(reconnectDelay(m_failures++), std::chrono::seconds(10));
}

ShellAccess reachShell(Services& services, const ShellTarget& target, std::optional<TerminalSize> terminal, Visit visit,
                       const std::stop_token& stop)
{
    if (target.kind == ShellTarget::Kind::Launch && schedulerOf(storedHost(services, target.host)).allocates()) {
        return reachAllocation(services, target, terminal, visit, stop);
    }
    if (target.kind == ShellTarget::Kind::Launch) {
        Launched launched = launchContainer(services, target.launch, stop);
        launched.plan.notes << target.notes;
        const Startup& startup = launched.plan.startup;
        const QStringList command =
            target.command.isEmpty() && !startup.isEmpty() ? startup.beforeShell(true) : target.command;
        return {launched.host,
                {launched.container, target.asRoot, command, terminal},
                launched,
                launched.plan.notes,
                launched.syncedFolder};
    }
    const HostSession host = probeHostOnce(services, target.host, stop);
    if (target.kind == ShellTarget::Kind::Container && !target.seenRunning) {
        startIfWanted(host, target, visit, stop);
    }
    const bool needsShell = !target.runner.isEmpty() && target.command.isEmpty();
    return {host,
            {target.container, target.asRoot,
             target.runner + (needsShell ? Startup().beforeShell(false) : target.command), terminal}};
}

} // namespace rockyard
