#include "app/cli/Grammar.h"

namespace rockyard::cli {

CLI::App* Grammar::withSlurmRequest(CLI::App* command)
{
    SlurmRequest& slurm = m_options.slurm;
    const auto group = [](CLI::Option* option) { return option->group("On a Slurm login node"); };
    group(addText(command, "--partition", slurm.partition, "The partition"));
    group(addText(command, "--account", slurm.account, "The account to charge"));
    group(addText(command, "--time", slurm.time, "The time limit: minutes, HOURS:MINUTES:SECONDS or DAYS-HOURS"));
    group(command->add_option("--cpus", slurm.cpus, "Processors"))->check(CLI::Range(1, 4096));
    group(command->add_option("--memory", slurm.gigabytes, "Memory in GB"))->check(CLI::Range(1, 65536));
    return command;
}

CLI::App* Grammar::withRoute(CLI::App* command)
{
    addTexts(command, "--tagged", m_options.tags, "Every host with this tag; may be repeated")->allow_extra_args(false);
    command->add_flag("--over-ssh", m_options.overSsh, "Stream the image, even with a registry set");
    addText(command, "--compress", m_options.compression, "For a stream; auto measures the links")
        ->check(CLI::IsMember({"auto", "zstd", "gzip", "none"}));
    return command;
}

void Grammar::declareFleet()
{
    CLI::App* images = m_app.get_subcommand("image");
    CLI::App* copy = withHost(addCommand(images, "copy", "Copy one to other hosts", imageCopy), "--from");
    addText(copy, "IMAGE", m_options.image, "The image")->required();
    addTexts(copy, "--to", m_options.hosts, "The hosts that get it")->delimiter(',');
    withRoute(copy)->add_flag("--replace", m_options.replace,
                              "Take the name even if another's image, or a newer one, has it");
    addText(withHost(addCommand(images, "push", "Push one to your registry", imagePush)), "IMAGE", m_options.image,
            "The image")
        ->required();

    CLI::App* registry = addGroup("registry", "The registry through which images go to other hosts");
    CLI::App* set = addCommand(registry, "set", "Use this one", registrySet);
    addText(set, "ADDRESS", m_options.destination, "HOST[:PORT][/PATH]")->required();
    addText(set, "--user", m_options.user, "Log in as this user; the password is read from standard input");
    addCommand(registry, "show", "Print which one is set", registryShow);
    addCommand(registry, "remove", "Use none, and forget its password", registryRemove);

    CLI::App* cluster = addGroup("cluster", "Slurm, through a login node");
    withHost(addCommand(cluster, "show", "Show its partitions, their GPUs and your jobs", clusterShow), "NAME");
    addText(withHost(addCommand(cluster, "cancel", "Cancel one of your jobs", clusterCancel), "NAME"), "JOB",
            m_options.job, "Slurm's number for it")
        ->required();
}

} // namespace rockyard::cli
