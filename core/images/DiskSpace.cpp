#include "core/images/DiskSpace.h"

#include "core/backends/Engine.h"
#include "core/backends/Scheduler.h"
#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/base/Text.h"
#include "core/images/Images.h"
#include "core/jobs/Jobs.h"
#include "core/probe/Probe.h"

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

/// Its container is no work of the user's that it would have to wait for, so the two go together.
std::optional<Reclaimable> failureState(const QString& image, const QString& id, qint64 bytes,
                                        const std::vector<Job>& jobs, const Sections& output)
{
    // After a failed check, the shell is in the job's own image.
    const QString checked = shortImageName(image).section(jobTagPrefix, 1);
    const QString state = output.lines("containers").contains(failureContainerPrefix + checked)
                              ? checked
                              : shortImageName(image).section(failureTagPrefix, 1);
    if (state.isEmpty() || !output.lines("built").contains(id)) {
        return std::nullopt;
    }
    const auto job = std::ranges::find(jobs, QString(state).remove(beforeStepSuffix), &Job::id);
    Reclaimable item{"failure:" + state,
                     (state.endsWith(beforeStepSuffix)
                          ? tr("The state before the failed step of your build of %1, for a shell.")
                          : tr("The state in which your build of %1 failed, for a shell."))
                         .arg(job == jobs.end() ? state.left(8) : job->build.lock.recipe),
                     bytes,
                     true,
                     {image}};
    if (output.lines("containers").contains(failureContainerPrefix + state)) {
        item.containers << failureContainerPrefix + state;
        item.remark.prepend(tr("Your edits in its shell go too. "));
    }
    return item;
}

void addImages(std::vector<Reclaimable>& items, const Sections& output, const QString& used,
               const std::vector<Job>& jobs, bool isOwnStore)
{
    Reclaimable untagged{"untagged",
                         tr("Images without a name. The legacy builder and Podman keep their cache in them."), 0,
                         isOwnStore};
    const Fields sizes(output.text("sizes"));
    for (const QString& line : imageLines(output)) {
        const QStringList fields = line.split('|');
        const QString id = fields.value(0).remove("sha256:");
        const qint64 bytes = listedImageBytes(sizes, id, fields.value(3));
        if (const auto state = failureState(fields.value(1) + ':' + fields.value(2), id, bytes, jobs, output)) {
            items.push_back(*state);
            continue;
        }
        if (fields.size() < 5 || used.contains(id)) {
            continue;
        }
        const auto maker = std::ranges::find_if(jobs, [&](const Job& job) { return job.build.imageId.endsWith(id); });
        if (maker != jobs.end() && (fields[1] == "<none>" || fields[2] == "<none>")) {
            items.push_back(
                {"image:" + maker->id,
                 tr("An older image of %1, which you built %2.").arg(maker->build.lock.recipe, fields[4].toLower()),
                 bytes,
                 true,
                 {id}});
            continue;
        }
        if (fields[1] == "<none>") {
            untagged.bytes += bytes;
            untagged.images << id;
            continue;
        }
        const QString name = fields[2] == "<none>" ? id : fields[1] + ':' + fields[2];
        const bool isOwn = std::ranges::any_of(jobs, [&](const Job& job) {
            const QString stem = shortImageName(job.build.image);
            const QStringList names{stem, stem + "-previous", stem + ":previous"};
            return job.build.imageId.endsWith(id) && names.contains(shortImageName(name));
        });
        const QString origin = isOwn ? tr("An image that you built") : tr("An image made");
        const QString caution = isOwn || isOwnStore ? "" : tr(" Others may need it.");
        items.push_back({name, QString("%1 %2.%3").arg(origin, fields[4].toLower(), caution), bytes, isOwn, {name}});
    }
    if (untagged.bytes > 0) {
        items.push_back(untagged);
    }
}

DiskReport reportOn(Services& services, const HostSession& host, const std::stop_token& stop)
{
    const EngineFacts& engine = host.facts.requireEngine();
    std::vector<Job> jobs = readJobs(services, host.facts.hostName, stop);
    QString awaited; // A queued run has no container yet.
    for (const Job& job : jobs) {
        awaited += job.isRunning() ? job.run.imageId + '\n' : QString();
    }
    std::erase_if(jobs, [](const Job& job) { return job.kind != buildKind; });
    const Command list{schedulerOf(host.facts).jobScript("images/disk-use"), storeAndCommand(engine)};
    const Sections output(
        plainText(host.askThroughScript(list, tr("list its images"), stop, std::chrono::minutes(5))).toUtf8());
    DiskReport report{engine.storageFolder, engine.freeBytes};
    report.isBuilding = !output.text("building").isEmpty() || std::ranges::any_of(jobs, &Job::isRunning);
    addImages(report.items, output, output.text("used") + awaited, jobs, engine.rootless);
    // A running build's own name for its base. One that a killed job has left is offered later.
    std::erase_if(report.items,
                  [&](const Reclaimable& item) { return report.isBuilding && item.id.startsWith("rockyard/unseen:"); });
    for (const QString& line : output.lines("totals")) {
        if (const qint64 bytes = bytesInEngineText(line.section('|', 1)); line.startsWith("Build Cache") && bytes > 0) {
            report.items.push_back({"build-cache",
                                    tr("BuildKit's cache, of all users. The next builds compile everything again."),
                                    bytes, engine.rootless});
        }
    }
    for (const QString& line : output.lines("jobs")) {
        const auto job = std::ranges::find(jobs, line.section('\t', 1).remove('/'), &Job::id);
        if (const qint64 bytes = line.section('\t', 0, 0).toLongLong() * 1024;
            job != jobs.end() && bytes >= leastJobBytes) {
            report.items.push_back({"job:" + job->id,
                                    tr("The log and the record of your build of %1.").arg(job->build.lock.recipe),
                                    bytes, true});
        }
    }
    std::ranges::stable_sort(report.items, std::greater(),
                             [](const Reclaimable& item) { return std::pair(item.isOwn, item.bytes); });
    return report;
}

} // namespace

DiskReport readDiskUse(Services& services, const QString& hostName, const std::stop_token& stop)
{
    return reportOn(services, probeHostNow(services, hostName, stop), stop);
}

void deleteImages(Services& services, const QString& hostName, const QStringList& names, const std::stop_token& stop)
{
    const HostSession host = probeHostNow(services, hostName, stop);
    TextMap unused;
    for (const Reclaimable& item : reportOn(services, host, stop).items) {
        for (const QString& image : item.containers.isEmpty() ? item.images : QStringList()) {
            unused[shortImageName(image)] = image;
        }
    }
    QStringList images;
    for (const QString& name : names) {
        if (!unused.contains(name)) {
            throw Error(tr("%1 is in use on %2, or is gone, so nothing was deleted there.").arg(name, hostName),
                        tr("Remove its containers first, also stopped ones, and let its runs end."));
        }
        images << unused[name];
    }
    removeImages(host, images, stop);
}

DiskReport freeDiskSpace(Services& services, const QString& hostName, const QStringList& ids,
                         const std::stop_token& stop, const std::vector<Reclaimable>& shown)
{
    const HostSession host = probeHostNow(services, hostName, stop);
    const DiskReport before = reportOn(services, host, stop);
    if (before.isBuilding && (ids.contains("untagged") || ids.contains("build-cache"))) {
        throw Error(tr("A build is running on %1, and may need its cache, so nothing was deleted.").arg(hostName),
                    tr("Wait for its end, or leave out the untagged images and the build cache."));
    }
    std::vector<Reclaimable> picked = before.items;
    std::erase_if(picked, [&ids](const Reclaimable& item) { return !ids.contains(item.id); });
    for (const QString& id : ids) {
        if (std::ranges::count(picked, id, &Reclaimable::id) == 0) {
            throw Error(tr("'%1' is not among what can be freed on %2, so nothing was deleted.").arg(id, hostName),
                        tr("It may be gone, or a container may use it. List them again."));
        }
    }
    // A prune would also take images that were pulled by digest.
    for (Reclaimable& item : picked) {
        if (const auto seen = std::ranges::find(shown, item.id, &Reclaimable::id); seen != shown.end()) {
            if (!item.containers.isEmpty() && seen->containers.isEmpty()) {
                continue;
            }
            item.images.removeIf([&seen](const QString& image) { return !seen->images.contains(image); });
        }
        if (!item.containers.isEmpty()) {
            host.askEngine(QStringList{"rm", "--force"} + item.containers, tr("remove %1").arg(item.id), stop);
        }
        if (!item.images.isEmpty()) {
            removeImages(host, item.images, stop);
        } else if (const std::optional<Job> job = services.database.job(item.id.section(':', 1))) {
            removeJob(services, *job, stop);
        }
    }
    if (ids.contains("build-cache")) {
        host.askEngine({"builder", "prune", "--all", "--force"}, tr("empty its build cache"), stop);
    }
    return readDiskUse(services, hostName, stop);
}

} // namespace rockyard
