#pragma once

#include "app/cli/Syntax.h"
#include "core/model/LaunchRequest.h"

namespace rockyard::cli {

/// What `run` and `launch` share.
struct LaunchingOptions : CommandOptions {
    QString host;
    QString image;
    QString profile;
    QString gpus;
    QString workspace;
    QStringList mounts;
    QStringList variables;
    QStringList secrets;
    std::optional<bool> debug;
    std::optional<bool> rdma;
    std::optional<int> sharedGigabytes;
    bool hostIpc = false;
    bool print = false;
    SlurmRequest slurm;
    // Only one of `run` and `launch` declares each of these.
    QStringList command;
    QString container;
    std::vector<int> ports;
    QString newName;
    bool detach = false;
    QString exportAs;

    void declare(Syntax syntax) override;
    void check() const override;
};

/// The profile, if one is named, with what the command line changes or adds.
LaunchRequest requestOf(const Context& context, const LaunchingOptions& given);

} // namespace rockyard::cli
