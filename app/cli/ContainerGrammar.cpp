#include "app/cli/Grammar.h"

namespace rockyard::cli {

CLI::App* Grammar::withLaunchOptions(CLI::App* command)
{
    withHost(command);
    addText(command, "IMAGE", m_options.image, "The image; a profile names one too");
    addText(command, "--profile", m_options.profile, "Start from these saved settings");
    addText(command, "--gpus", m_options.gpus,
            "all (the default), discrete, none, free:N, or indices, PCI addresses or device paths; on Slurm, a number");
    addText(command, "--workspace", m_options.workspace, "The host's folder to work in; empty for none");
    addTexts(command, "--mount", m_options.mounts, "PATH[:TARGET][:ro] of the host; may be repeated")
        ->allow_extra_args(false);
    addTexts(command, "--env", m_options.variables, "NAME=VALUE; may be repeated")->allow_extra_args(false);
    addTexts(command, "--secret", m_options.secrets, "VARIABLE=NAME, with the value from the keychain; may be repeated")
        ->allow_extra_args(false);
    addSwitch(command, "debug", m_options.debug, "Let debuggers and profilers attach");
    addSwitch(command, "rdma", m_options.rdma, "Pass the RDMA devices and the host's network");
    addNumber(command, "--shm-size", m_options.sharedGigabytes, 1, 65536, "Shared memory in GB; 64 by default");
    command->add_flag("--host-ipc", m_options.hostIpc, "Use the host's shared memory")->excludes("--shm-size");
    command->add_flag("--print", m_options.print, "Print the engine's command, and run nothing");
    addText(withSlurmRequest(command), "--runtime", m_options.slurm.runtime, "Without it, whichever is found")
        ->check(CLI::IsMember({"podman", "apptainer", "pyxis"}))
        ->group("On a Slurm login node");
    return command;
}

CLI::App* Grammar::withContainer(CLI::App* command)
{
    addText(command, "CONTAINER", m_options.container, "The container's name")->required();
    command->add_flag("--foreign", m_options.foreign, "Even if you did not launch it through Rockyard");
    return withHost(command);
}

void Grammar::declareLaunches()
{
    withLaunchOptions(addCommand(&m_app, "run", "Run the command after -- in a container, as your user", run));

    CLI::App* lasting =
        withLaunchOptions(addCommand(&m_app, "launch", "Start a lasting container and a shell in it", launch));
    addText(lasting, "--name", m_options.container, "The container's name");
    lasting->add_option("--port", m_options.ports, "A port of the container to reach; may be repeated")
        ->check(CLI::Range(1, 65535))
        ->delimiter(',')
        ->allow_extra_args(false);
    addText(lasting, "--save-profile", m_options.newName, "Keep these settings under this name");
    lasting->add_flag("--detach", m_options.detach, "Open no shell");
    addText(lasting, "--export", m_options.exportAs, "Print these settings for another scheduler, and run nothing")
        ->check(CLI::IsMember({"sbatch", "kubernetes"}));

    withContainer(addCommand(&m_app, "shell", "Open a shell, or run the command after --, in a container", shell))
        ->add_flag("--root", m_options.root, "As root");

    CLI::App* profiles = addGroup("profile", "Saved launch settings");
    addCommand(profiles, "list", "List them", profileList);
    addText(withHost(addCommand(profiles, "remove", "Delete one", profileRemove)), "NAME", m_options.profile,
            "Its name")
        ->required();
}

void Grammar::declareContainers()
{
    CLI::App* group = addGroup("container", "A host's containers");
    CLI::App* list = withHost(addCommand(group, "list", "List those that you launched", containerList));
    list->add_flag("--all", m_options.all, "Everyone's");
    list->add_flag("--size", m_options.size, "With the disk space that each has used");
    withContainer(addCommand(group, "start", "Start a stopped one", containerStart));
    withContainer(addCommand(group, "stop", "Interrupt its programs and stop it; its files stay", containerStop));
    CLI::App* remove =
        withContainer(addCommand(group, "remove", "Delete one; its mounts and its home stay", containerRemove));
    remove->add_flag("--with-home", m_options.withHome, "Delete its home too");
    remove->add_flag("--force", m_options.force, "Although a program of yours runs in it");
    withContainer(addCommand(group, "logs", "Print what its main process has printed", containerLogs))
        ->add_flag("--follow", m_options.follow, "Go on until it stops");
    withContainer(addCommand(group, "forward", "Tunnel its ports to this computer", containerForward));

    CLI::App* images = addGroup("image", "A host's images");
    withHost(addCommand(images, "list", "List them", imageList));
    for (CLI::App* command : {addCommand(images, "show", "Show one's layers, environment, pins and lock", imageShow),
                              addCommand(images, "pull", "Have the host pull one", imagePull)}) {
        addText(withHost(command), "IMAGE", m_options.image, "The image")->required();
    }
}

} // namespace rockyard::cli
