#pragma once

#include "core/images/EngineStore.h"
#include "core/model/Job.h"
#include "core/probe/Probe.h"

namespace rockyard {

/// Something on a host that can be deleted to make room.
struct Reclaimable {
    enum class Kind {
        Images,
        BuildCache,
        Job,
        CutCopies,
        // From here on they hold the user's work, which no build can bring back.
        Home,
        SyncedFolder,
        Run
    };
    Kind kind = Kind::Images;
    QString id;   ///< An image's name, or a word such as untagged or home:NAME. docs/disk-space.md has them all.
    QString name; ///< As the user knows it.
    QString remark;
    QDateTime since;
    qint64 wholeBytes = 0;  ///< With what it shares.
    qint64 bytes = 0;       ///< What deleting it alone would free.
    bool isOwn = false;     ///< This user's, and of no use to a colleague.
    QString usedBy;         ///< A container or a run, for whose sake it can't be deleted.
    QStringList images;     ///< As the engine is to be told them.
    QStringList containers; ///< They have those images, and go first.
    QList<int> roots;       ///< In the report's space.

    bool holdsWork() const { return kind >= Kind::Home; }
    /// An image also counts under the short name that other lists show.
    bool isAmong(const QStringList& ids) const;
};

struct DiskReport {
    QString folder; ///< Where the engine keeps its images.
    qint64 freeBytes = 0;
    std::vector<Reclaimable> items; ///< The user's own first, then others', then the user's work; each by size.
    bool isBuilding = false;        ///< For any user.
    QString caveat;                 ///< A sentence, if the figures can't be relied on.
    HeldSpace space;
    EngineStore store;

    /// Together they may free more than each alone, since layers are shared.
    qint64 bytesFreedBy(const QStringList& ids) const;
    QList<int> rootsOf(const QStringList& ids) const;
};

DiskReport reportOnDisk(Services& services, const HostSession& host, const std::stop_token& stop);

/// "3 days", or nothing for a time that is not known.
QString describeAge(const QDateTime& since);

} // namespace rockyard
