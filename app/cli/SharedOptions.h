#pragma once

#include "app/cli/Syntax.h"
#include "core/images/ImageCopy.h"

/// Options that commands in several files take.
namespace rockyard::cli {

inline const QString& hostOption(Syntax syntax, const char* spelling = "--host")
{
    return syntax.text(spelling, "The host's name", {.required = true});
}

inline const bool& largeSyncOption(Syntax syntax)
{
    return syntax.flag("--yes", "Don't ask before the first sync of your home folder, or of more than 1 GB");
}

inline const QString& networkOption(Syntax syntax)
{
    return syntax.text("--network", "The network for build steps: the host's, or the container engine's own",
                       {.oneOf = {"host", "engine"}});
}

struct SlurmOptions : CommandOptions {
    static constexpr const char* heading = "On a Slurm login node";
    const QString& partition = syntax.text("--partition", "The partition", {.heading = heading});
    const QString& account = syntax.text("--account", "The account to charge", {.heading = heading});
    const QString& time =
        syntax.text("--time", "The time limit: minutes, HOURS:MINUTES:SECONDS or DAYS-HOURS", {.heading = heading});
    const std::optional<int>& cpus =
        syntax.number("--cpus", "The number of CPUs", {.within = {{1, 4096}}, .heading = heading});
    const std::optional<int>& memory =
        syntax.number("--memory", "Memory in GB", {.within = {{1, 65536}}, .heading = heading});

    SlurmRequest request(const QString& runtime = {}) const
    {
        return {partition, account, time, cpus.value_or(0), memory.value_or(0), runtime};
    }
};

struct OneHost : CommandOptions {
    const QString& host = hostOption(syntax, "NAME");
};

struct OnHost : CommandOptions {
    const QString& host = hostOption(syntax);
};

struct OneImage : OnHost {
    const QString& image = syntax.text("IMAGE", "The image", {.required = true});
};

struct OneContainer : OnHost {
    const QString& container = syntax.text("CONTAINER", "The container's name", {.required = true});
    const bool& foreign = syntax.flag("--foreign", "Allow a container that you did not launch with Rockyard");
};

/// The hosts that are to get an image, and its way there.
struct Receivers : CommandOptions {
    const QStringList& hosts; ///< Each command spells this in its own way.
    const QStringList& tags = syntax.texts("--tagged", "Every host with this tag; may be repeated", {.repeated = true});
    const bool& overSsh = syntax.flag("--over-ssh", "Stream the image over SSH, even if a registry is set");
    const QString& compression =
        syntax.text("--compress", "How to compress an image that is streamed; auto chooses by the network's speed",
                    {.oneOf = {"auto", "zstd", "gzip", "none"}});

    CopyRoute route() const { return {overSsh, compression.isNull() ? "auto" : compression}; }
    bool areNone() const { return hosts.isEmpty() && tags.isEmpty(); }
    bool areMany() const { return hosts.size() > 1 || !tags.isEmpty(); }
};

} // namespace rockyard::cli
