#pragma once

#include "core/model/HostFacts.h"

/// Code outside this folder asks what a backend can do, and never which one it is.
namespace rockyard {

enum class LayerSharing {
    None,
    InImage, ///< A pushed image tells which steps made its layers.
    ByLayer  ///< Each step's layer is pushed as it is made.
};

/// What an archive that is to be loaded must have of a layer that the engine holds.
enum class HeldLayer {
    IsNeeded,
    MayBeEmpty,   ///< If all layers below it are the same too.
    NeedsSameBlob ///< It may be left out of an OCI layout. If it was packed otherwise, the image comes out hollow.
};

struct BuilderAbilities {
    bool mounts = false; ///< Secrets and caches, into a step.
    bool runsStagesSideBySide = false;
    bool clipsOutput = false;
    bool tellsItsCache = false;
    bool fetchesPackedLayers = false; ///< Those that a pull has passed over.
    bool coloursErrors = false;       ///< All that a step prints to standard error is red.
    bool leavesStepsRunning = false;  ///< When it is signalled.
    LayerSharing sharing = LayerSharing::None;
};

/// How one host keeps images, runs builds and starts containers.
struct Backend {
    QString name; ///< docker, podman or slurm.
    BuilderAbilities builder;

    bool runsContainers = true; ///< On the host itself, so that it can look into an image.
    bool reachesRegistries = true;
    bool pushesWithoutName = false;
    bool digestProvesPull = false;    ///< Others give a digest to an image that was made on the host too.
    bool keysCacheByManifest = false; ///< Of the base, where others go by its layers.
    bool failsOnNetworkStorage = false;
    HeldLayer heldLayers = HeldLayer::IsNeeded;
    QString savedLayerFile; ///< In its archives, with %1 for the layer's digest. Empty where only the archive tells.

    bool labelsVolumesAtStart = true;
    bool needsCdi = false; ///< For NVIDIA's GPUs.
    bool needsCrunForGroups = false;
    bool mayLackItsNetwork = false; ///< Only asking for that network tells.
    /// The usual keys for detaching start with Ctrl-P, which shells and editors need.
    QString detachKeys;
};

BuilderAbilities abilitiesOf(Builder builder);
/// For the name that a job has stored.
BuilderAbilities abilitiesOf(const QString& builder);
Backend backendOf(const EngineFacts& engine);
/// Throws for a host that has none.
Backend backendOf(const HostFacts& host);

} // namespace rockyard
