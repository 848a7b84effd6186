#pragma once

#include "app/cli/Syntax.h"
#include "core/images/ImageCopy.h"

/// Options that commands in several files take.
namespace rockyard::cli {

inline void declareHost(Syntax syntax, QString& host, const char* spelling = "--host")
{
    syntax.text(spelling, host, "The host's name").required();
}

inline void declareNetwork(Syntax syntax, QString& network)
{
    syntax.text("--network", network, "Of a build's steps: the host's, or the engine's own").oneOf({"host", "engine"});
}

inline constexpr const char* slurmHeading = "On a Slurm login node";

inline void declareSlurmRequest(Syntax syntax, SlurmRequest& slurm)
{
    syntax.text("--partition", slurm.partition, "The partition").under(slurmHeading);
    syntax.text("--account", slurm.account, "The account to charge").under(slurmHeading);
    syntax.text("--time", slurm.time, "The time limit: minutes, HOURS:MINUTES:SECONDS or DAYS-HOURS")
        .under(slurmHeading);
    syntax.number("--cpus", slurm.cpus, "Processors").within(1, 4096).under(slurmHeading);
    syntax.number("--memory", slurm.memoryGigabytes, "Memory in GB").within(1, 65536).under(slurmHeading);
}

struct OneHost : CommandOptions {
    QString host;

    void declare(Syntax syntax) override { declareHost(syntax, host, "NAME"); }
};

struct OneImage : CommandOptions {
    QString host;
    QString image;

    void declare(Syntax syntax) override
    {
        declareHost(syntax, host);
        syntax.text("IMAGE", image, "The image").required();
    }
};

struct OneContainer : CommandOptions {
    QString host;
    QString container;
    bool foreign = false;

    void declare(Syntax syntax) override
    {
        syntax.text("CONTAINER", container, "The container's name").required();
        syntax.flag("--foreign", foreign, "Even if you did not launch it through Rockyard");
        declareHost(syntax, host);
    }
};

/// The hosts that are to get an image, and its way there.
struct Receivers {
    QStringList hosts;
    QStringList tags;
    CopyRoute route;

    /// All but `hosts`, which each command spells in its own way.
    void declare(Syntax syntax)
    {
        syntax.texts("--tagged", tags, "Every host with this tag; may be repeated").repeated();
        syntax.flag("--over-ssh", route.overSsh, "Stream the image, even with a registry set");
        syntax.text("--compress", route.compression, "For a stream; auto measures the links")
            .oneOf({"auto", "zstd", "gzip", "none"});
    }
    bool areNone() const { return hosts.isEmpty() && tags.isEmpty(); }
    bool areMany() const { return hosts.size() > 1 || !tags.isEmpty(); }
};

} // namespace rockyard::cli
