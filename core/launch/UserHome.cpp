#include "core/launch/UserHome.h"

#include "core/backends/Backend.h"

namespace rockyard {
namespace {

/// The home, and the folders that the engine makes in it on the way to a mount.
QStringList foldersToOwn(const LaunchPlan& plan, const QString& home)
{
    QStringList folders{home};
    for (const Mount& mount : plan.mounts) {
        for (QString above = mount.target; above.startsWith(home + '/'); above = above.section('/', 0, -2)) {
            folders << above;
        }
    }
    folders.removeIf([&](const QString& folder) {
        return folder.size() <= 1 ||
               std::ranges::any_of(plan.mounts, [&](const Mount& mount) { return isWithin(folder, mount.target); });
    });
    return folders;
}

} // namespace

void labelHomeVolume(const HostSession& host, const LaunchPlan& plan, const std::stop_token& stop)
{
    if (!plan.homeVolume.isEmpty() && !backendOf(host.facts).labelsVolumesAtStart) {
        // This fails for one that exists, which does no harm.
        host.connection->run(
            host.engineCall({"volume", "create", "--label", ownerLabel(host.facts.account), plan.homeVolume}), stop);
    }
}

QStringList userSetUpArguments(const HostFacts& host, const LaunchPlan& plan)
{
    QStringList groups = plan.addedGroups();
    groups.removeAll("keep-groups");
    QStringList words{host.account.name};
    return words << QString::number(host.actsAsRootInside() ? 0 : host.account.uid) << QString::number(host.account.gid)
                 << host.account.home << groups.join(' ') << foldersToOwn(plan, host.account.home);
}

} // namespace rockyard
