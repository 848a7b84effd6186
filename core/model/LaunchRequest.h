#pragma once

#include "core/model/ImageFacts.h"
#include "core/model/Slurm.h"

#include <QMap>

#include <optional>
#include <vector>

namespace rockyard {

/// What a user chooses for a container. What is left unset comes from the image's defaults.
struct LaunchOptions {
    QString gpus = "all"; ///< As selectGpus reads it.
    std::optional<QString> workspace;
    std::vector<Mount> mounts;
    std::optional<QList<int>> ports;
    std::optional<bool> debug;
    std::optional<bool> rdma;
    int sharedGigabytes = 0; ///< Zero for the default.
    bool hostIpc = false;
    QMap<QString, QString> env;
    QMap<QString, QString> secrets; ///< For each variable, the name of its value in the keychain.
    std::optional<QString> sync;    ///< A folder of this computer, in whose copy work starts.
    SlurmRequest slurm;             ///< For a login node.
    QMap<QString, QString> limits;
    std::optional<bool> hostNetwork;
    std::optional<QString> workdir;
    std::optional<QString> setup;
    std::optional<QString> command;
    std::optional<bool> entrypoint;
    QStringList without; ///< The image's mounts, variables, secrets and limits that are not wanted.

    bool operator==(const LaunchOptions&) const = default;
    LaunchDefaults over(const LaunchDefaults& defaults) const;
    /// The reverse: takes what differs from `defaults`, so that a profile follows them in the rest. `sync` stays.
    void choose(const LaunchDefaults& wanted, const LaunchDefaults& defaults);
    /// With the image's variables and secrets as its own.
    LaunchOptions withVariablesOf(const LaunchDefaults& defaults) const;
    /// A container is found again by a hash of this.
    QString toText() const;
};

struct LaunchRequest {
    QString host;
    QString image;
    QString imageId;       ///< When known, this very image is launched, wherever its tag has moved since.
    QString containerName; ///< Empty for one made from the user's and the image's names.
    LaunchOptions options;
    bool sparesOthers = false;      ///< Nobody has seen the GPUs' use, so those that others use are not to be taken.
    bool agreesToShare = false;     ///< The answer to GpusTaken.
    bool agreesToSync = false;      ///< The answer to LargeSync.
    bool replacesContainer = false; ///< The user's own of that name, if it has another image.

    bool operator==(const LaunchRequest&) const = default;
};

/// A request kept under a name. It follows its image's tag.
struct LaunchProfile {
    QString name;
    LaunchRequest request;
    QStringList unsavedVariables; ///< It had these, but the user did not ask for their values to be saved.

    bool operator==(const LaunchProfile&) const = default;
    QString toText() const;
    static LaunchProfile fromText(const QString& json);
};

} // namespace rockyard
