#include "core/images/DiskReport.h"

#include "core/backends/Engine.h"
#include "core/backends/Scheduler.h"
#include "core/base/LogFilter.h"
#include "core/files/SyncedFolders.h"
#include "core/jobs/Jobs.h"

namespace rockyard {
namespace {

constexpr qint64 leastJobBytes = 1 << 20;

/// Each line once, and then what the engine holds under no name but a digest.
QStringList imageLines(const Sections& output)
{
    QStringList lines;
    QSet<QString> seen;
    for (const QString& line : output.lines("images")) {
        if (const QString idAndName = line.section('|', 0, 2); !seen.contains(idAndName)) {
            seen << idAndName;
            lines << line;
        }
    }
    const QString listed = output.text("images");
    for (const QString& line : output.lines("stored")) {
        if (const QString id = line.section('|', 0, 0); !listed.contains(id)) {
            lines << id + "|digest|<none>|" + line.section('|', 3);
        }
    }
    return lines;
}

void gather(Reclaimable& group, const Reclaimable& image)
{
    group.images << image.images;
    group.roots << image.roots;
    group.since = group.since.isValid() ? std::max(group.since, image.since) : image.since;
}

/// A line of measure in images/disk-use.sh. The id is the name that it ends with.
Reclaimable measured(Reclaimable::Kind kind, const QString& line)
{
    return {.kind = kind,
            .id = line.section(' ', 2),
            .since = QDateTime::fromSecsSinceEpoch(line.section(' ', 1, 1).toLongLong()),
            .wholeBytes = line.section(' ', 0, 0).toLongLong(),
            .isOwn = true};
}

class DiskReader {
public:
    DiskReader(const HostFacts& host, const Sections& output, const std::vector<Job>& jobs)
        : m_engine(host.requireEngine()), m_output(output), m_jobs(jobs)
    {
    }

    DiskReport read(const Folders& folders)
    {
        m_report.folder = m_engine.storageFolder;
        m_report.freeBytes = m_engine.freeBytes;
        m_report.isBuilding = !m_output.text("building").isEmpty() || std::ranges::any_of(m_jobs, [](const Job& job) {
            return job.kind == buildKind && job.isRunning();
        });
        if (m_output.has("unmeasured")) {
            m_report.caveat =
                tr("The engine could not measure its cache and its volumes, so these figures may be wrong.");
        }
        m_report.store = EngineStore(m_output, m_engine.hasContainerdStore, m_report.space);
        addImages();
        addCaches();
        addJobs();
        addHomes();
        addSyncedFolders(folders);
        for (Reclaimable& item : m_report.items) {
            item.bytes = m_report.bytesFreedBy({item.id});
            item.wholeBytes = std::max(item.wholeBytes, item.bytes);
        }
        std::ranges::stable_sort(m_report.items, std::greater(), [](const Reclaimable& item) {
            return std::tuple(!item.holdsWork(), item.isOwn, item.bytes, item.wholeBytes);
        });
        return m_report;
    }

private:
    const Job* findJob(const QString& id) const
    {
        const auto job = std::ranges::find(m_jobs, id, &Job::id);
        return job == m_jobs.end() ? nullptr : &*job;
    }

    /// For one that shares nothing.
    void addAlone(Reclaimable item)
    {
        item.roots << m_report.space.addRoot(item.wholeBytes);
        m_report.items.push_back(std::move(item));
    }

    void addImages()
    {
        QString used = m_output.text("used");
        for (const Job& job : m_jobs) {
            used += job.isRunning() ? job.run.imageId + '\n' : QString(); // A queued run has no container yet.
        }
        for (const QString& line : imageLines(m_output)) {
            const QStringList fields = line.split('|');
            const QString id = fields.value(0).remove("sha256:");
            const bool hasName = fields.value(1) != "<none>" && fields.value(2) != "<none>";
            const QString name = hasName ? fields.value(1) + ':' + fields.value(2) : id;
            const int root = m_report.store.addName(id, bytesInEngineText(fields.value(3)), m_report.space);
            Reclaimable image{.id = name,
                              .name = hasName ? name : id.left(12),
                              .since = timeInEngineText(fields.value(4)),
                              .wholeBytes = m_report.store.bytesOfImage(id),
                              .images = {name},
                              .roots = {root}};
            // A running build's own name for its base. One that a killed job has left is offered later.
            const bool isBuiltOn = m_report.isBuilding && name.startsWith("rockyard/unseen:");
            if (!addFailureState(image, id) && fields.size() >= 5 && !used.contains(id) && !isBuiltOn) {
                addUnused(image, id, fields[1] == "<none>");
            }
        }
    }

    void addUnused(Reclaimable image, const QString& id, bool isUntagged)
    {
        const auto madeIt = [&id](const Job& job) { return job.build.imageId.endsWith(id); };
        if (const auto maker = std::ranges::find_if(m_jobs, madeIt); maker != m_jobs.end() && image.id == id) {
            image.id = "image:" + maker->id;
            image.name = tr("%1, older").arg(maker->build.lock.recipe);
            image.remark = tr("An older image of %1, which you built.").arg(maker->build.lock.recipe);
            image.isOwn = true;
        } else if (isUntagged) {
            gather(m_untagged, image);
            if (m_report.store.isOwnStage(id)) {
                gather(m_ownCache, image);
            }
            return;
        } else {
            image.isOwn = std::ranges::any_of(m_jobs, [&](const Job& job) {
                const QString stem = shortImageName(job.build.image);
                const QStringList names{stem, stem + "-previous", stem + ":previous"};
                return madeIt(job) && names.contains(shortImageName(image.id));
            });
            const QString other = m_engine.rootless ? tr("An image.") : tr("An image that other users may need.");
            const QString own = image.id.endsWith("previous")
                                    ? tr("An image that you built, and have since replaced with a newer one.")
                                    : tr("The latest image that you built under this name.");
            image.remark = image.isOwn ? own : other;
        }
        m_report.items.push_back(image);
    }

    /// Its container is no work of the user's that it would have to wait for, so the two go together.
    bool addFailureState(Reclaimable image, const QString& id)
    {
        // After a failed check, the shell is in the job's own image.
        const QStringList containers = m_output.lines("containers");
        const QString checked = shortImageName(image.id).section(jobTagPrefix, 1);
        const QString state = containers.contains(failureContainerPrefix + checked)
                                  ? checked
                                  : shortImageName(image.id).section(failureTagPrefix, 1);
        if (state.isEmpty() || !m_output.lines("built").contains(id)) {
            return false;
        }
        const Job* job = findJob(QString(state).remove(beforeStepSuffix));
        const QString recipe = job ? job->build.lock.recipe : state.left(8);
        image.id = "failure:" + state;
        image.name = tr("%1, failed").arg(recipe);
        image.remark =
            (state.endsWith(beforeStepSuffix)
                 ? tr("A snapshot from before the failed step of your build of %1, kept for opening a shell.")
                 : tr("A snapshot of where your build of %1 failed, kept for opening a shell."))
                .arg(recipe);
        image.isOwn = true;
        if (containers.contains(failureContainerPrefix + state)) {
            image.containers << failureContainerPrefix + state;
            image.remark.prepend(tr("The edits that you made in its shell are deleted too. "));
        }
        m_report.items.push_back(image);
        return true;
    }

    void addCaches()
    {
        const EngineStore& store = m_report.store;
        m_untagged.isOwn = m_engine.rootless;
        m_ownCache.roots << store.cacheRoots(true);
        m_ownCache.since = m_ownCache.since.isValid() ? m_ownCache.since : store.cacheUsedAt(true);
        const Reclaimable all{.kind = Reclaimable::Kind::BuildCache,
                              .id = "build-cache",
                              .name = tr("All of the build cache"),
                              .remark = tr("This is every user's cache. Their next builds compile everything again."),
                              .since = store.cacheUsedAt(false),
                              .isOwn = m_engine.rootless,
                              .roots = store.cacheRoots(false)};
        for (const Reclaimable& item : {m_untagged, m_engine.rootless ? Reclaimable() : m_ownCache, all}) {
            if (!item.roots.isEmpty()) {
                m_report.items.push_back(item);
            }
        }
        Reclaimable cut{.kind = Reclaimable::Kind::CutCopies,
                        .id = "cut-copies",
                        .name = tr("Interrupted image copies"),
                        .remark = tr("Partly received images. Another try would resume from them."),
                        .isOwn = true};
        for (const QString& line : m_output.lines("spools")) {
            cut.wholeBytes += line.section(' ', 0, 0).toLongLong();
            cut.since = QDateTime::fromSecsSinceEpoch(qRound64(line.section(' ', 1).toDouble()));
        }
        if (cut.wholeBytes > 0) {
            addAlone(cut);
        }
    }

    void addJobs()
    {
        for (const QString& line : m_output.lines("jobs")) {
            const Job* job = findJob(line.section('\t', 1).remove('/'));
            const qint64 bytes = line.section('\t', 0, 0).toLongLong() * 1024;
            if (job && job->kind == buildKind && !job->isRunning() && bytes >= leastJobBytes) {
                addAlone({.kind = Reclaimable::Kind::Job,
                          .id = "job:" + job->id,
                          .name = tr("%1, log").arg(job->build.lock.recipe),
                          .remark = tr("The log and the record of your build of %1.").arg(job->build.lock.recipe),
                          .since = job->finishedAt,
                          .wholeBytes = bytes,
                          .isOwn = true});
            }
        }
        for (const QString& line : m_output.lines("runs")) {
            Reclaimable run = measured(Reclaimable::Kind::Run, line);
            if (const Job* job = findJob(run.id)) {
                const QString command = job->run.command.isEmpty() ? job->run.usualCommand : job->run.command.join(' ');
                run.usedBy = containerWith('/' + job->id);
                run.id.prepend("run:");
                run.name =
                    tr("Run: %1").arg((job->run.varied.values().join(' ') + ' ' + command).simplified().left(36));
                run.remark = tr("Its outputs, its log and its record.");
                run.since = job->finishedAt;
                addAlone(run);
            }
        }
    }

    /// The first container with a volume or a folder that ends so, or one inside that.
    QString containerWith(const QString& ending) const
    {
        for (const QString& line : m_output.lines("mounts")) {
            if (line.contains(ending + '|') || line.contains(ending + '/')) {
                return line.section('|', 0, 0).section('/', -1);
            }
        }
        return {};
    }

    void addHomes()
    {
        const Fields sizes(m_output.text("volumes"));
        for (const QString& line : m_output.lines("homes")) {
            const QString volume = line.section(' ', 0, 0);
            const QString stem = volume.section('-', 3);
            const auto waiting = std::ranges::find_if(m_jobs, [&stem](const Job& job) {
                return job.kind == runKind && job.isRunning() && imageStem(job.run.image) == stem;
            });
            addAlone({.kind = Reclaimable::Kind::Home,
                      .id = "home:" + stem,
                      .name = tr("Home in %1").arg(QString(stem).replace('_', '/')),
                      .remark = tr("Every file that you saved in the home folder of these containers."),
                      .since = timeInEngineText(line.section(' ', 1)),
                      .wholeBytes = bytesInEngineText(sizes.text(volume).section(' ', -1)),
                      .isOwn = true,
                      .usedBy = waiting == m_jobs.end() ? containerWith('|' + volume) : waiting->id});
        }
    }

    void addSyncedFolders(const Folders& folders)
    {
        TextMap origins;
        for (const QString& folder : listSyncedFolders(folders)) {
            origins[syncedCopyOf(folder).section('/', -1)] = folder;
        }
        for (const QString& line : m_output.lines("synced")) {
            Reclaimable copy = measured(Reclaimable::Kind::SyncedFolder, line);
            copy.name = origins.contains(copy.id) ? tr("Copy of %1").arg(origins[copy.id]) : "~/rockyard/" + copy.id;
            copy.remark = origins.contains(copy.id)
                              ? tr("This includes files that exist only on the host, in ~/rockyard/%1.").arg(copy.id)
                              : tr("It was not synced from this computer, so it may be the only copy.");
            copy.usedBy = containerWith("/rockyard/" + copy.id);
            copy.id.prepend("synced:");
            addAlone(copy);
        }
    }

    const EngineFacts& m_engine;
    const Sections& m_output;
    const std::vector<Job>& m_jobs;
    DiskReport m_report;
    Reclaimable m_untagged{.kind = Reclaimable::Kind::BuildCache,
                           .id = "untagged",
                           .name = tr("Images without a name"),
                           .remark = tr("The legacy builder and Podman keep their cache in them.")};
    Reclaimable m_ownCache{.kind = Reclaimable::Kind::BuildCache,
                           .id = "own-cache",
                           .name = tr("Your part of the build cache"),
                           .remark = tr("Your next builds compile these steps again."),
                           .isOwn = true};
};

} // namespace

bool Reclaimable::isAmong(const QStringList& ids) const
{
    return ids.contains(id) || (kind == Kind::Images && ids.contains(shortImageName(id)));
}

QList<int> DiskReport::rootsOf(const QStringList& ids) const
{
    QList<int> roots;
    for (const Reclaimable& item : items) {
        roots << (item.isAmong(ids) ? item.roots : QList<int>());
    }
    return roots;
}

qint64 DiskReport::bytesFreedBy(const QStringList& ids) const
{
    const QList<int> roots = rootsOf(ids);
    return space.bytesFreedBy(roots) + (ids.contains("build-cache") ? store.bytesOfRecordsInImages(roots, space) : 0);
}

DiskReport reportOnDisk(Services& services, const HostSession& host, const std::stop_token& stop)
{
    const std::vector<Job> jobs = readJobs(services, host.facts.hostName, stop);
    QStringList runs;
    for (const Job& job : jobs) {
        if (job.kind == runKind && !job.isRunning() && !job.run.isOutOfSight && job.run.folder.startsWith('/')) {
            runs << job.id + ' ' + job.run.folder;
        }
    }
    const Command list{schedulerOf(host.facts).jobScript("images/disk-use"),
                       QStringList{runs.join('\n')} + storeAndCommand(host.facts.requireEngine())};
    const Sections output(
        plainText(host.askThroughScript(list, tr("list its images"), stop, std::chrono::minutes(10))).toUtf8());
    return DiskReader(host.facts, output, jobs).read(services.folders);
}

QString describeAge(const QDateTime& since)
{
    const qint64 minutes = since.secsTo(QDateTime::currentDateTimeUtc()) / 60;
    if (!since.isValid() || since.toSecsSinceEpoch() <= 0) {
        return {};
    }
    if (minutes < 120) {
        return tr("%1 min").arg(std::max<qint64>(minutes, 0));
    }
    const qint64 hours = minutes / 60;
    return hours < 48 ? tr("%1 hours").arg(hours) : tr("%1 days").arg(hours / 24);
}

} // namespace rockyard
