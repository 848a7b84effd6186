#include "core/builds/SharedLayers.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/base/Quoting.h"
#include "core/images/ImageNames.h"

namespace rockyard {

SharedLayers planSharedLayers(Services& services, const EngineFacts& engine, const Lock& lock, SharingWish sharing,
                              const std::stop_token& stop)
{
    const Registry registry = findRegistry(services);
    SharedLayers layers;
    const LayerSharing way = backendOf(engine).builder.sharing;
    if (!registry.isSet() || way == LayerSharing::None) {
        return layers;
    }
    const QString image = cacheImageName(registry, lock.recipe, lock.targets);
    if (way == LayerSharing::ByLayer) {
        const QString repository = image.section(':', 0, -2) + "-layers";
        QStringList call{"share_layers"};
        if (sharing.takes) {
            call << "--cache-from=" + repository;
        }
        if (sharing.gives) {
            call << "--cache-to=" + repository;
        }
        layers.calls = call.size() > 1 ? QList<QStringList>{call} : QList<QStringList>();
    } else {
        layers.buildFlags =
            QStringList{"--build-arg", "BUILDKIT_INLINE_CACHE=1", "--label", QString(cacheLabel) + "=inline"};
        if (sharing.takes) {
            layers.calls << QStringList{"fetch_cache", image,
                                        transferLine(engine, {"pull", image}, !registry.user.isEmpty()),
                                        shellJoin(engine.command)};
        }
    }
    if (!layers.calls.isEmpty() && !registry.user.isEmpty()) {
        try {
            layers.files["secrets/.registry/config.json"] = registryLogin(services, registry, stop);
        } catch (const Error& problem) {
            layers.calls.clear();
            layers.warnings << tr("No layers are shared with your team. ") + problem.message();
        }
    }
    return layers;
}

} // namespace rockyard
