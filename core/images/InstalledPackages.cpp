#include "core/images/InstalledPackages.h"

#include "core/backends/Scheduler.h"
#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/model/Records.h"
#include "core/store/Cache.h"

namespace rockyard {
namespace {

QString lookInside(const Services& services, const HostSession& host, const ImageFacts& image,
                   const std::stop_token& stop)
{
    const QString script = hostScript("images/packages");
    const Cache cache(services.folders);
    if (const std::optional<QString> known = cache.find(image.id + script)) {
        return *known;
    }
    const Host stored = storedHost(services, host.facts.hostName);
    const QStringList run{"run",          "--rm",    "--network=none", "--user=0:0", "--workdir=/",
                          "--entrypoint", "/bin/sh", image.id,         "-c",         script};
    const CommandResult result = host.connection->run(
        schedulerOf(stored).engineCall(stored, host.facts.requireEngine(), image.id, run), stop, std::chrono::hours(1));
    const QString found = plainText(result.out);
    if (!Sections(found.toUtf8()).has("end")) {
        throw Error(tr("%1 could not list the packages in %2.").arg(stored.name, image.reference),
                    tr("The image needs a /bin/sh that runs on that machine's processor."), result.complaint());
    }
    cache.keep(image.id + script, found);
    return found;
}

Installed readInstalled(Services& services, const ImageOnHost& wanted, const std::stop_token& stop)
{
    const HostSession host = probeHostOnce(services, wanted.host, stop);
    ImageFacts image = requireImage(host, {.image = wanted.image}, stop);
    const Sections found(lookInside(services, host, image, stop).toUtf8());
    // An image that was made from one of ours has its lock, and perhaps other packages. A name is only a hint.
    Lock lock = fromJson<Lock>(parseJson(found.text("lock"))).value_or(Lock());
    lock.packages.clear();
    image.rocmVersion.clear();
    for (const QString& line : found.lines("packages")) {
        lock.packages[line.section(' ', 0, 0)] = line.section(' ', 1);
    }
    for (QString& value : image.env) {
        value = plainText(value.toUtf8());
    }
    return installedByLock(image, lock);
}

} // namespace

std::vector<ImageDifference> diffImages(Services& services, const ImageOnHost& first, const ImageOnHost& second,
                                        const std::stop_token& stop)
{
    const std::vector<Installed> both = mapConcurrently(
        std::vector{first, second}, [&](const ImageOnHost& image) { return readInstalled(services, image, stop); });
    return compareInstalled(both.front(), both.back());
}

} // namespace rockyard
