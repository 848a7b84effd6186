#include "core/images/ImageRepair.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/images/Images.h"
#include "core/inventory/Registry.h"

namespace rockyard {

ImageFacts mendImage(Services& services, const HostSession& host, const ImageFacts& image, const std::stop_token& stop)
{
    const EngineFacts& engine = host.facts.requireEngine();
    if (!image.isHollow || !backendOf(engine).builder.fetchesPackedLayers) {
        return image;
    }
    const Registry registry = findRegistry(services);
    for (const QString& name : image.digestNames) {
        const QString login = registry.holds(name) ? registryLogin(services, registry, stop) : QString();
        const QString tag = "rockyard/mending:" + randomToken();
        const QString build = transferLine(engine, {"build", "--quiet", "--tag", tag, "-"}, !login.isEmpty());
        host.connection->run({hostScript("images/mend"), {name, login, shellJoin(engine.command), build, tag}}, stop,
                             std::chrono::hours(12));
        if (ImageFacts now = requireImage(host, {.image = image.reference, .imageId = image.id}, stop); !now.isHollow) {
            return now;
        }
    }
    return image;
}

ImageFacts requireWhole(Services& services, const HostSession& host, const ImageFacts& image,
                        const std::stop_token& stop)
{
    ImageFacts mended = mendImage(services, host, image, stop);
    if (mended.isHollow) {
        throw Error(tr("Docker on %1 can run %2, but can't send it. It never downloaded the layers that it shared with "
                       "another image, and their registry did not provide them now.")
                        .arg(host.facts.hostName, image.reference),
                    tr("Check that %1 has buildx and reaches that registry, or take the image from another host.")
                        .arg(host.facts.hostName));
    }
    return mended;
}

QString whyUnstartable(const HostSession& host, const QString& id, const std::stop_token& stop)
{
    const EngineFacts& engine = host.facts.requireEngine();
    if (!engine.hasContainerdStore) {
        return {};
    }
    const CommandResult result =
        host.connection->run({hostScript("images/try"), QStringList{id} + engine.command}, stop, std::chrono::hours(1));
    if (result.status == 0) {
        return {};
    }
    return result.complaint().isEmpty() ? tr("The engine could not create a container from it.") : result.complaint();
}

} // namespace rockyard
