#pragma once

#include "app/cli/SharedOptions.h"
#include "core/model/LaunchRequest.h"

namespace rockyard::cli {

QStringList runtimeNames();

/// Reads NAME=VALUE. `form` says how, in an error.
void assignInto(QMap<QString, QString>& values, const QStringList& assignments, const QString& form);

inline const std::vector<int>& portOption(Syntax syntax)
{
    return syntax.numbers("--port", "A container port to forward to this computer; may be repeated",
                          {.within = {{1, 65535}}, .withCommas = true, .repeated = true});
}

struct ContainerOptions : OnHost {
    const QString& profile = syntax.text("--profile", "Start from the settings of this saved profile");
    const QString& gpus =
        syntax.text("--gpus", "The GPUs to use: all, discrete, none, free:N, or a list of indices, PCI addresses or "
                              "device paths; on Slurm, a number. The default is all, or free:1 for a submitted run");
    const QString& workspace =
        syntax.text("--workspace", "The folder on the host to mount and work in; empty for none");
    const QString& sync =
        syntax.text("--sync", "A folder on this computer to sync to the host and work in; empty for none");
    const bool& yes = largeSyncOption(syntax);
    const QStringList& mounts =
        syntax.texts("--mount", "Mount a path of the host, as PATH[:TARGET][:ro]; may be repeated", {.repeated = true});
    const QStringList& variables =
        syntax.texts("--env", "Set a variable, as NAME=VALUE; may be repeated", {.repeated = true});
    const QStringList& secrets = syntax.texts(
        "--secret", "Set a variable to a secret from the keychain, as VARIABLE=SECRET_NAME; may be repeated",
        {.repeated = true});
    const std::optional<bool>& debug = syntax.toggle("debug", "Let debuggers and profilers attach");
    const std::optional<bool>& rdma = syntax.toggle("rdma", "Pass the RDMA devices and the host's network");
    const std::optional<int>& sharedGigabytes =
        syntax.number("--shm-size", "Shared memory in GB; 64 by default", {.within = {{1, 65536}}});
    const bool& hostIpc = syntax.flag("--host-ipc", "Use the host's shared memory", {.excludes = "--shm-size"});
    const std::optional<bool>& hostNetwork = syntax.toggle("host-network", "Share the host's network");
    const QStringList& limits = syntax.texts(
        "--limit", "cpus=N, memory=SIZE, or a ulimit such as memlock=unlimited; may be repeated", {.repeated = true});
    const QString& workdir =
        syntax.text("--workdir", "The working folder in the container; 'image' for the image's WORKDIR");
    const QString& setup = syntax.text("--setup", "A shell command to run once in a new container; empty for none");
    const QString& startCommand =
        syntax.text("--command", "A shell command to run when the container starts; empty for none");
    const std::optional<bool>& entrypoint = syntax.toggle("entrypoint", "Run the image's own entrypoint and command");
    const QStringList& without = syntax.texts(
        "--without", "Leave out this mount, variable, secret or limit that the image's recipe sets; may be repeated",
        {.repeated = true});
    SlurmOptions slurm{syntax};
    const QString& runtime =
        syntax.text("--runtime", "The container runtime on the node; by default, whichever is found",
                    {.oneOf = runtimeNames(), .heading = SlurmOptions::heading});
};

/// What `run`, `launch` and `submit` share.
struct LaunchingOptions : ContainerOptions {
    const QString& image = syntax.text("IMAGE", "The image to start; optional with --profile");
    const bool& print = syntax.flag("--print", "Print the container engine's command instead of running it");

    void checkImage() const;
};

/// The profile, if one is named, with what the command line changes or adds.
LaunchRequest requestOf(const Context& context, const ContainerOptions& given, const QString& host);
LaunchRequest requestOf(const Context& context, const LaunchingOptions& given, const QString& host);

} // namespace rockyard::cli
