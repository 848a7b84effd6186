#include "app/cli/Grammar.h"

namespace rockyard::cli {

Grammar::Grammar(CommandLine& line) : m_line(line), m_options(line.options)
{
    m_app.set_version_flag("--version", ROCKYARD_VERSION);
    m_app.require_subcommand(1);
    declareHosts();
    declareKeys();
    declareRecipes();
    declareCatalog();
    declareBuilds();
    declareLaunches();
    declareContainers();
    declareFleet();
}

CLI::Option* Grammar::addText(CLI::App* command, const std::string& name, QString& value, const std::string& help)
{
    return command->add_option_function<std::string>(
        name, [&value](const std::string& text) { value = text.empty() ? QString("") : QString::fromStdString(text); },
        help);
}

CLI::Option* Grammar::addTexts(CLI::App* command, const std::string& name, QStringList& values, const std::string& help)
{
    return command->add_option_function<std::vector<std::string>>(
        name,
        [&values](const std::vector<std::string>& texts) {
            std::ranges::transform(texts, std::back_inserter(values), QString::fromStdString);
        },
        help);
}

void Grammar::addNumber(CLI::App* command, const std::string& name, std::optional<int>& value, int least, int most,
                        const std::string& help)
{
    command->add_option_function<int>(
               name, [&value](int number) { value = number; }, help)
        ->check(CLI::Range(least, most));
}

void Grammar::addSwitch(CLI::App* command, const std::string& name, std::optional<bool>& value, const std::string& help)
{
    command->add_flag_function(
        "--" + name + ",!--no-" + name, [&value](std::int64_t count) { value = count > 0; }, help);
}

CLI::App* Grammar::addGroup(const std::string& name, const std::string& help)
{
    return m_app.add_subcommand(name, help)->require_subcommand(1);
}

CLI::App* Grammar::addCommand(CLI::App* parent, const std::string& name, const std::string& help, Handler handler)
{
    CLI::App* command = parent->add_subcommand(name, help);
    command->add_flag("--json", m_options.json, "Print the result as one JSON value");
    return command->callback([this, handler] { m_line.handler = handler; });
}

CLI::App* Grammar::withHost(CLI::App* command, const std::string& spelling)
{
    addText(command, spelling, m_options.host, "The host's name")->required();
    return command;
}

CLI::App* Grammar::withHostSettings(CLI::App* command)
{
    withHost(command, "NAME");
    addText(command, "--key", m_options.key, "The private key file; without it, the keys that ssh would use");
    addText(command, "--jump", m_options.jump, "Jump hosts, as for ssh -J");
    addText(command, "--engine", m_options.engine, "Without it, whichever works")
        ->check(CLI::IsMember({"docker", "podman", ""}));
    addSwitch(command, "sudo", m_options.sudo, "Call the engine through sudo -n");
    addTexts(command, "--tag", m_options.tags, "A tag; may be repeated")->allow_extra_args(false);
    addText(command, "--note", m_options.note, "Any text");
    addText(command, "--reserved-until", m_options.reservedUntil, "When your reservation ends: 2027-01-31 [18:00]");
    addNumber(command, "--builds-at-once", m_options.buildsAtOnce, 1, 100,
              "A build that compiles waits while this many are ahead; 1 by default");
    addNumber(command, "--keep-days", m_options.keepDays, 0, 36500,
              "Then a job's log is deleted; 90 by default, 0 for never");
    addText(command, "--job-folder", m_options.jobFolder, "Where jobs keep their logs, if not in your home there");
    addSwitch(command, "slurm", m_options.isLoginNode, "It is a Slurm login node");
    return withSlurmRequest(withNetwork(command));
}

CLI::App* Grammar::withNetwork(CLI::App* command)
{
    addText(command, "--network", m_options.network, "Of a build's steps: the host's, or the engine's own")
        ->check(CLI::IsMember({"host", "engine"}));
    return command;
}

CLI::App* Grammar::withBuildOptions(CLI::App* command)
{
    addNumber(command, "--jobs", m_options.jobs, 1, mostLimitedJobs, "At most this many in each compiling step");
    command->add_flag("--keep-base", m_options.keepBase, "Don't ask whether the base's tag has moved");
    command->add_flag("--replace", m_options.replace, "Take the name even if another's image has it");
    command->add_flag("--detach", m_options.detach, "Return once the job has started");
    return withSlurmRequest(withLogChoice(withNetwork(command)));
}

CLI::App* Grammar::withLogChoice(CLI::App* command)
{
    command->add_flag("--log", m_options.log, "Show the log on a terminal too, in place of the steps");
    return command;
}

void Grammar::declareHosts()
{
    const std::string destination = "[USER@]ADDRESS[:PORT]; ADDRESS may be an ssh alias";
    CLI::App* group = addGroup("host", "The inventory of hosts");
    CLI::App* add = withHostSettings(addCommand(group, "add", "Add a host", hostAdd));
    addText(add, "DESTINATION", m_options.destination, destination)->required();

    CLI::App* edit =
        withHostSettings(addCommand(group, "edit", "Change a host; an empty value clears a setting", hostEdit));
    addText(edit, "--name", m_options.newName, "Its new name");
    addText(edit, "--address", m_options.destination, destination);
    addTexts(edit, "--untag", m_options.unwantedTags, "A tag to remove; may be repeated")->allow_extra_args(false);

    CLI::App* read = addCommand(group, "import", "Add the hosts of a file", hostImport);
    addText(read, "FILE", m_options.file, "An ssh configuration, an Ansible inventory, CSV, TSV or a plain list")
        ->required();
    read->add_flag("--dry-run", m_options.dryRun, "Show what would happen, and change nothing");
    read->add_flag("--replace", m_options.replace, "Where a host is there with other settings, take the file's");
    addText(addCommand(group, "export", "Write the hosts as CSV", hostExport), "FILE", m_options.file,
            "Without it, standard output");

    addCommand(group, "list", "List the hosts", hostList);

    CLI::App* which =
        addCommand(group, "probe", "Show hosts' GPUs, their use, the engine and what is wrong", hostProbe);
    CLI::Option* names = addTexts(which, "NAME", m_options.hosts, "The hosts' names");
    which->add_flag("--all", m_options.all, "Every host")->excludes(names);
    addText(which, "--filter", m_options.filter, "Show only hosts that match, as in '4 free gfx942'");

    CLI::App* trust = withHost(addCommand(group, "trust", "Accept a host's key", hostTrust), "NAME");
    addText(trust, "FINGERPRINT", m_options.fingerprint, "The SHA256 fingerprint that the key must have")->required();
    withHost(
        addCommand(group, "unlock", "Keep a host's password, or its key's passphrase, in the keychain", hostUnlock),
        "NAME");
    withHost(addCommand(group, "remove", "Forget a host; nothing on it is touched", hostRemove), "NAME");
    withHost(addCommand(group, "shell", "Open a shell on the host itself", hostShell), "NAME");
    withHost(addCommand(group, "space", "List what could be freed on a host's disk", hostSpace), "NAME");
    addTexts(withHost(addCommand(group, "free", "Delete some of that", hostFree), "NAME"), "ITEM", m_options.items,
             "As 'host space' names them")
        ->required();
}

void Grammar::declareKeys()
{
    CLI::App* group = addGroup("key", "Your SSH keys");
    const auto withKey = [this](CLI::App* command) {
        addText(command, "KEY", m_options.key, "A key's name, file or fingerprint")->required();
        return command;
    };
    addCommand(group, "list", "List your keys and the agent's, with the hosts that use them", keyList);
    CLI::App* generate = addCommand(group, "generate", "Make an Ed25519 key", keyGenerate);
    addText(generate, "NAME", m_options.key, "The name of its file in ~/.ssh");
    generate->add_flag("--no-passphrase", m_options.noPassphrase, "Leave it unprotected");
    addText(addCommand(group, "import", "Copy a private key into ~/.ssh", keyImport), "FILE", m_options.file, "The key")
        ->required();
    withKey(addCommand(group, "show", "Print a key's public half", keyShow));
    withHost(
        withKey(addCommand(group, "install", "Log in once, and have a host take this key from then on", keyInstall)));
}

CLI::App* Grammar::withRecipe(CLI::App* command)
{
    addText(command, "RECIPE", m_options.recipe, "A recipe's name, or a file")->required();
    return command;
}

void Grammar::declareRecipes()
{
    CLI::App* group = addGroup("recipe", "Recipes for images");
    addCommand(group, "list", "List the recipes", recipeList);
    const auto withGpus = [this](CLI::App* command) {
        CLI::Option* host =
            addText(withRecipe(command), "--host", m_options.host, "For this host's GPUs, with versions pinned");
        addTexts(command, "--target", m_options.targets, "For these GPUs, such as gfx942; needs no network")
            ->delimiter(',')
            ->excludes(host);
        return command;
    };
    withGpus(addCommand(group, "render", "Print a recipe's Dockerfile", recipeRender));
    addText(withGpus(addCommand(group, "export", "Print a recipe, or what it becomes elsewhere", recipeExport)), "--as",
            m_options.form, "The recipe itself by default")
        ->check(CLI::IsMember({"recipe", "dockerfile", "github", "spack"}));

    CLI::App* read = addCommand(group, "import", "Copy a recipe or a spack.yaml among your recipes", recipeImport);
    addText(read, "FILE", m_options.file, "The file")->required();
    addText(read, "--name", m_options.newName, "Another name for it");
    withHost(withRecipe(addCommand(group, "preview", "Print the tree that Spack would build", recipePreview)));

    CLI::App* versions =
        withRecipe(addCommand(group, "versions", "List a component's branches, tags or releases", recipeVersions));
    addText(versions, "COMPONENT", m_options.component, "One of the recipe's, or rocm")->required();
    addText(versions, "--host", m_options.host, "Ask through this host; without it, those already known");
}

void Grammar::declareCatalog()
{
    addCommand(addGroup("catalog", "What recipes can be made of"), "list", "List the entries", catalogList);
    CLI::App* bases = addGroup("base", "Images to start from");
    addText(addCommand(bases, "list", "List the usual ones", baseList), "RECIPE", m_options.recipe,
            "Mark the smallest that serves this recipe");
    addText(withHost(addCommand(bases, "inspect", "Show what one holds", baseInspect)), "IMAGE", m_options.image,
            "An image that is on the host")
        ->required();

    CLI::App* secrets = addGroup("secret", "The values behind recipes' secrets");
    for (CLI::App* command :
         {addCommand(secrets, "set", "Keep one in the keychain; it is read from standard input", secretSet),
          addCommand(secrets, "remove", "Delete one from the keychain", secretRemove)}) {
        addText(command, "NAME", m_options.secret, "Its name, as recipes give it")->required();
    }
}

void Grammar::declareBuilds()
{
    CLI::App* start = withRecipe(addCommand(&m_app, "build", "Build a recipe on a host, or for many", build));
    addTexts(start, "--host", m_options.hosts, "The host's name; may be repeated")
        ->delimiter(',')
        ->allow_extra_args(false);
    withRoute(start);
    addText(start, "--tag", m_options.image, "The image's name; without it, rockyard/RECIPE:USER");
    addText(start, "--locked", m_options.lockFile, "Use the base, commits, targets and packages of this lock file");
    start->add_flag("--dry-run", m_options.dryRun, "Say what has moved and what would be compiled, and build nothing");
    withBuildOptions(start);

    CLI::App* group = addGroup("job", "Builds, running and finished");
    const auto addJobCommand = [&](const std::string& name, const std::string& help, Handler handler) {
        CLI::App* command = addCommand(group, name, help, handler);
        addText(command, "ID", m_options.job, "The job's id")->required();
        return command;
    };
    addCommand(group, "list", "List the jobs of all hosts", jobList);
    addJobCommand("show", "Print a job's report", jobShow);
    addJobCommand("logs", "Print a job's log", jobLogs)->add_flag("--follow", m_options.follow, "Go on until it ends");
    addJobCommand("lock", "Print a job's lock, for build --locked", jobLock);
    addJobCommand("cancel", "Stop a job", jobCancel);
    withLogChoice(addJobCommand("watch", "Follow a job to its end, as build does", jobWatch));
    withBuildOptions(addJobCommand("retry", "Go on from the cache, with the fix that the diagnosis offers", jobRetry));
    addJobCommand("start", "Start a queued job without waiting for its turn", jobStart);
    addJobCommand("remove", "Delete a job's log and record; its image stays", jobRemove);
    addText(addJobCommand("compare", "Show two jobs' versions, commits, sizes and times", jobCompare), "OTHER",
            m_options.otherJob, "The other job's id")
        ->required();
}

} // namespace rockyard::cli
