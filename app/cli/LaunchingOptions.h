#pragma once

#include "app/cli/SharedOptions.h"
#include "core/model/LaunchRequest.h"

namespace rockyard::cli {

QStringList runtimeNames();

/// Reads NAME=VALUE. `form` says how, in an error.
void assignInto(QMap<QString, QString>& values, const QStringList& assignments, const QString& form);

inline const std::vector<int>& portOption(Syntax syntax)
{
    return syntax.numbers("--port", "A port of the container to reach; may be repeated",
                          {.within = {{1, 65535}}, .withCommas = true, .repeated = true});
}

struct ContainerOptions : OnHost {
    const QString& profile = syntax.text("--profile", "Start from these saved settings");
    const QString& gpus = syntax.text("--gpus", "all, discrete, none, free:N, or indices, PCI addresses or device "
                                                "paths; on Slurm, a number. Without it, all, or for a job free:1");
    const QString& workspace = syntax.text("--workspace", "The host's folder to work in; empty for none");
    const QString& sync = syntax.text("--sync", "This computer's folder, to work in a copy of it; empty for none");
    const bool& yes = largeSyncOption(syntax);
    const QStringList& mounts =
        syntax.texts("--mount", "PATH[:TARGET][:ro] of the host; may be repeated", {.repeated = true});
    const QStringList& variables = syntax.texts("--env", "NAME=VALUE; may be repeated", {.repeated = true});
    const QStringList& secrets = syntax.texts(
        "--secret", "VARIABLE=NAME, with the value from the keychain; may be repeated", {.repeated = true});
    const std::optional<bool>& debug = syntax.toggle("debug", "Let debuggers and profilers attach");
    const std::optional<bool>& rdma = syntax.toggle("rdma", "Pass the RDMA devices and the host's network");
    const std::optional<int>& sharedGigabytes =
        syntax.number("--shm-size", "Shared memory in GB; 64 by default", {.within = {{1, 65536}}});
    const bool& hostIpc = syntax.flag("--host-ipc", "Use the host's shared memory", {.excludes = "--shm-size"});
    const std::optional<bool>& hostNetwork = syntax.toggle("host-network", "Share the host's network");
    const QStringList& limits = syntax.texts(
        "--limit", "cpus=N, memory=SIZE, or a ulimit such as memlock=unlimited; may be repeated", {.repeated = true});
    const QString& workdir =
        syntax.text("--workdir", "The container's folder to start in; 'image' for the image's own");
    const QString& setup = syntax.text("--setup", "Shell text to run once in a new container; empty for none");
    const QString& startCommand = syntax.text("--command", "Shell text to run at the start; empty for none");
    const std::optional<bool>& entrypoint = syntax.toggle("entrypoint", "Run the image's own entrypoint and command");
    const QStringList& without = syntax.texts(
        "--without", "A mount, variable, secret or limit of the image's recipe to leave out; may be repeated",
        {.repeated = true});
    SlurmOptions slurm{syntax};
    const QString& runtime = syntax.text("--runtime", "Without it, whichever is found",
                                         {.oneOf = runtimeNames(), .heading = SlurmOptions::heading});
};

/// What `run`, `launch` and `submit` share.
struct LaunchingOptions : ContainerOptions {
    const QString& image = syntax.text("IMAGE", "The image; a profile names one too");
    const bool& print = syntax.flag("--print", "Print the engine's command, and run nothing");

    void checkImage() const;
};

/// The profile, if one is named, with what the command line changes or adds.
LaunchRequest requestOf(const Context& context, const ContainerOptions& given, const QString& host);
LaunchRequest requestOf(const Context& context, const LaunchingOptions& given, const QString& host);

} // namespace rockyard::cli
