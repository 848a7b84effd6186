#pragma once

#include "core/inventory/Registry.h"
#include "core/model/Recipe.h"

namespace rockyard {

/// What a job needs to reuse layers through the team's registry.
struct SharedLayers {
    QList<QStringList> calls; ///< Of builds/shared-layers.sh, before the build.
    QStringList buildFlags;
    TextMap files;
    QStringList warnings;
};

struct SharingWish {
    bool takes = false; ///< For a host's first build of the recipe.
    bool gives = false; ///< Podman pushes its layers as it builds. BuildKit's travel with the image.
};

SharedLayers planSharedLayers(Services& services, const EngineFacts& engine, const Lock& lock, SharingWish sharing,
                              const std::stop_token& stop);

} // namespace rockyard
