#include "core/backends/Backend.h"

namespace rockyard {

BuilderAbilities abilitiesOf(Builder builder)
{
    switch (builder) {
    case Builder::DockerLegacy:
        // It would give up its own cache for a teammate's, and can't match earlier stages.
        return {.coloursErrors = true};
    case Builder::BuildKit:
        return {.mounts = true,
                .runsStagesSideBySide = true,
                .clipsOutput = true,
                .tellsItsCache = true,
                .fetchesPackedLayers = true,
                .sharing = LayerSharing::InImage};
    case Builder::Podman:
        break;
    }
    return {.mounts = true, .leavesStepsRunning = true, .sharing = LayerSharing::ByLayer};
}

BuilderAbilities abilitiesOf(const QString& builder)
{
    for (const Builder each : {Builder::DockerLegacy, Builder::BuildKit, Builder::Podman}) {
        if (builderName(each) == builder) {
            return abilitiesOf(each);
        }
    }
    return {};
}

Backend backendOf(const EngineFacts& engine)
{
    const BuilderAbilities builder = abilitiesOf(engine.builder);
    if (engine.isLoginNode) {
        return {.name = "slurm", .builder = builder, .runsContainers = false, .reachesRegistries = false};
    }
    if (engine.isPodman()) {
        return {.name = "podman",
                .builder = builder,
                .pushesWithoutName = true,
                .failsOnNetworkStorage = true,
                .heldLayers = HeldLayer::MayBeEmpty,
                .savedLayerFile = "%1.tar",
                .labelsVolumesAtStart = false,
                .needsCdi = true,
                .needsCrunForGroups = engine.rootless};
    }
    return {.name = "docker",
            .builder = builder,
            .digestProvesPull = !engine.hasContainerdStore,
            .keysCacheByManifest = engine.hasContainerdStore && engine.builder == Builder::BuildKit,
            .heldLayers = engine.hasContainerdStore ? HeldLayer::NeedsSameBlob : HeldLayer::MayBeEmpty,
            .savedLayerFile =
                !engine.hasContainerdStore && engine.version.section('.', 0, 0).toInt() >= 25 ? "blobs/sha256/%1" : "",
            .mayLackItsNetwork = true,
            .detachKeys = "ctrl-@,ctrl-^,ctrl-@,ctrl-^"};
}

Backend backendOf(const HostFacts& host)
{
    return backendOf(host.requireEngine());
}

} // namespace rockyard
