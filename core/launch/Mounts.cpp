#include "core/launch/Mounts.h"

#include "core/base/Files.h"
#include "core/base/Scripts.h"
#include "core/base/Text.h"

#include <QDir>

namespace rockyard {
namespace {

QString wholePath(const QString& path, const QString& home)
{
    static const QRegularExpression form(R"(\A(~|~?/\P{Cc}*)\z)");
    if (!form.match(path).hasMatch()) {
        throw Error(tr("'%1' is not an absolute path.").arg(path.left(200)), tr("Start it with / or ~/."));
    }
    return QDir::cleanPath(expandHome(path, home));
}

} // namespace

std::vector<Mount> resolveMounts(std::vector<Mount> mounts, const QString& home)
{
    static const QRegularExpression system(
        R"(\A/((s?bin|lib(64)?|etc|usr(/s?bin|/lib)?|dev|run|var|opt|sys)|proc(/.*)?)?\z)");
    QStringList taken;
    for (Mount& mount : mounts) {
        mount.source = wholePath(mount.source, home);
        mount.target = mount.target.isEmpty() ? mount.source : wholePath(mount.target, home);
        if (system.match(mount.target).hasMatch()) {
            throw Error(tr("A mount at %1 would hide the image's own system.").arg(mount.target),
                        tr("Choose a folder inside it, or another place in the container, such as /data."));
        }
        if (taken.contains(mount.target)) {
            throw Error(tr("Two mounts have the same path in the container, %1.").arg(mount.target),
                        tr("Remove one, or give it another path in the container."));
        }
        taken << mount.target;
    }
    return mounts;
}

void checkMounts(Connection& connection, const LaunchPlan& plan, const std::stop_token& stop)
{
    if (plan.mounts.empty()) {
        return;
    }
    QStringList arguments{plan.workspace};
    for (const Mount& mount : plan.mounts) {
        if (mount.source != plan.syncedCopy) {
            arguments << mount.source;
        }
    }
    const CommandResult result = connection.run({hostScript("launch/check-mounts"), arguments}, stop);
    if (result.status == 0) {
        return;
    }
    const QString line = QString::fromUtf8(result.out).section('\n', 0, 0);
    const QString problem = line.section(' ', 0, 0);
    const QString where = tr("%1 on %2").arg(line.section(' ', 1), connection.hostName());
    if (problem == "missing") {
        throw Error(tr("There is no %1.").arg(where),
                    tr("Correct the path, or remove the mount under Data. On the command line, --without leaves out a "
                       "mount that the image's recipe sets."));
    }
    if (problem == "closed") {
        throw Error(tr("You may not read %1.").arg(where), tr("Ask its owner for access, or remove the mount."));
    }
    throw Error(tr("You can't work in %1 on %2.").arg(plan.workspace, connection.hostName()),
                tr("Set Workspace (--workspace) to a folder that you may write to."), result.complaint());
}

FolderListing listFolders(Connection& connection, const QString& path, const std::stop_token& stop)
{
    const CommandResult result =
        connection.run({hostScript("launch/list-folders"), {path, QString::number(mostFoldersListed)}}, stop);
    if (result.status != 0) {
        throw Error(tr("%1 is not a folder that you may open on %2.").arg(path, connection.hostName()),
                    tr("Check the path and its permissions."));
    }
    const QStringList parts = QString::fromUtf8(result.out).split(QChar(0), Qt::SkipEmptyParts);
    FolderListing listing{parts.value(0), parts.mid(2), parts.value(1) == "writable"};
    std::ranges::sort(listing.folders, [](const QString& first, const QString& second) {
        return first.startsWith('.') == second.startsWith('.') ? naturallyBefore(first, second)
                                                               : second.startsWith('.');
    });
    return listing;
}

} // namespace rockyard
