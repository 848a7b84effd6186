#include "core/recipes/Dockerfile.h"

#include "core/backends/Backend.h"
#include "core/base/Quoting.h"
#include "core/base/Text.h"
#include "core/files/SyncedFolders.h"
#include "core/model/Rocm.h"
#include "core/recipes/DockerfileText.h"
#include "core/recipes/Export.h"
#include "core/recipes/LocalFiles.h"
#include "core/recipes/Mirrors.h"
#include "core/recipes/Patches.h"
#include "core/recipes/StepCommands.h"

namespace rockyard {
namespace {

using Components = std::vector<const PlannedComponent*>;

// Under /dev no step comes across it, and it leaves no trace in a layer.
constexpr const char* overflowMount = "--mount=type=cache,id=rockyard-logs,target=/dev/rockyard-logs";

// Every stage needs the proxies and pip's settings. The rest stays out of the foundation, so changing it compiles
// nothing.
TextMap variablesOf(const Recipe& recipe, bool forNetwork)
{
    TextMap variables = recipe.env;
    variables.removeIf([forNetwork](const TextMap::iterator& variable) {
        return (variable.key().startsWith("PIP_") || variable.key().endsWith("_proxy", Qt::CaseInsensitive)) !=
               forNetwork;
    });
    if (const auto path = variables.find("PATH"); path != variables.end() && !path->contains("PATH")) {
        *path += ":/opt/rockyard/bin";
    }
    return variables;
}

QString stageOf(const PlannedComponent& component)
{
    return "build-" + component.name.toLower();
}

class DockerfileWriter {
public:
    DockerfileWriter(const Plan& plan, const Lock& lock, const Rendering& rendering)
        : m_plan(plan), m_recipe(plan.recipe), m_lock(lock), m_rendering(rendering),
          m_can(rendering.builder ? abilitiesOf(*rendering.builder) : BuilderAbilities{.mounts = true}),
          m_context(!rendering.builder), m_out(m_context, rendering.asOneFile)
    {
    }

    Dockerfile write()
    {
        if (writeFoundation() && std::ranges::all_of(m_plan.components, [this](const PlannedComponent& component) {
                return component.entry.shared || !component.entry.isCompiled() ||
                       writeBuildStage(component, "foundation");
            })) {
            writeImage();
        }
        QStringList heading{m_recipe.name + ", rendered by Rockyard."};
        if (!m_rendering.builder) {
            heading << describeUnpinned(m_plan, m_lock);
        }
        return {m_out.text(heading), m_context.files(), m_out.steps(), m_stageKeys, m_marks};
    }

private:
    /// False, here and below, once the stage to preview is written.
    bool writeFoundation()
    {
        // A shared component that is compiled splits the foundation in two. The last part has the plain name.
        auto partsLeft = std::ranges::count_if(m_plan.components, [](const PlannedComponent& component) {
            return component.entry.shared && component.entry.isCompiled();
        });
        int part = 0;
        const auto nextPart = [&] { return partsLeft-- == 0 ? "foundation" : QString("foundation-%1").arg(++part); };
        const QString base = m_recipe.buildsItsBase() ? "image-of-your-dockerfile" : m_recipe.base;
        m_out.startStage(m_rendering.from.isEmpty() ? base : m_rendering.from, nextPart(), "What every stage shares");
        writeTools();
        for (const PlannedComponent& component : m_plan.components) {
            if (!component.entry.shared) {
                break;
            }
            m_out.setComponent(component.name);
            if (const QString parent = m_out.stage(); component.entry.isCompiled()) {
                if (!writeBuildStage(component, parent)) {
                    return false;
                }
                m_out.startStage(parent, nextPart(), "What every stage shares, with " + component.name);
            }
            if (!component.entry.buildOnly) {
                install({&component});
            }
        }
        m_out.setComponent({});
        if (!m_recipe.apt.isEmpty()) {
            addStep("recipe.packages", aptCommands({{{}, m_recipe.apt}}), "Installing the recipe's apt packages");
        }
        m_out.addRun({shellJoin(QStringList{"rockyard-tool", "hold"} + m_recipe.replaces)},
                     "Keeping pip from swapping ROCm, PyTorch, Triton or JAX");
        return true;
    }

    void writeTools()
    {
        m_out.add("USER root", "Switching to root");
        m_out.add(R"(SHELL ["/bin/sh", "-c"])", "Switching to sh");
        if (!m_recipe.launch.entrypoint && !m_recipe.buildsItsBase()) {
            m_out.add("ENTRYPOINT []", "Dropping the base's entrypoint");
            m_out.add(R"(CMD ["/bin/bash"])", "Dropping the base's command");
        }
        TextMap variables{{"PATH", "/opt/rockyard/python/bin:$PATH:/opt/rockyard/bin"},
                          {"PIP_BREAK_SYSTEM_PACKAGES", "1"},
                          {"PIP_CONSTRAINT", "/opt/rockyard/constraints.txt $PIP_CONSTRAINT"},
                          {"PIP_DISABLE_PIP_VERSION_CHECK", "1"}};
        variables.insert(pipMirrorSettings(m_recipe.mirrors));
        variables.insert(variablesOf(m_recipe, true));
        m_out.addEnvironment(variables);
        if (keepsWholeOutput()) {
            m_out.provideFor({"/opt/rockyard/lib/step.sh"});
        }
        m_out.addRun(QStringList{startCommand} +
                         m_context.shortened("recipe.mirrors", gitMirrorCommands(m_recipe.mirrors)),
                     "Adding Rockyard's helpers");
        if (keepsWholeOutput()) {
            m_out.runThrough("/opt/rockyard/bin/rockyard-step", overflowMount);
        }
    }

    // A preview is no job, so nothing would read its overflow.
    bool keepsWholeOutput() const { return m_can.clipsOutput && m_rendering.previewOf.isEmpty(); }

    bool writeBuildStage(const PlannedComponent& component, const QString& parent)
    {
        const CatalogEntry& entry = component.entry;
        m_out.setComponent(component.name);
        m_out.startStage(parent, stageOf(component), (component.name + ' ' + component.version).trimmed());
        Components needs = m_plan.needsOf(component);
        std::erase_if(needs, [](const PlannedComponent* need) { return need->entry.shared && !need->entry.buildOnly; });
        install(needs);

        std::vector<PackageNeed> tools = fetchTools(component);
        tools.insert(tools.end(), entry.packages.begin(), entry.packages.end());
        tools.insert(tools.end(), entry.buildPackages.begin(), entry.buildPackages.end());
        const QStringList exports = buildExports(component, m_plan);
        const QString& name = component.name;
        addStep(name + ".tools", aptCommands(tools), "Installing the build tools of " + name);
        if (!entry.setUp.isEmpty()) {
            addStep(name + ".set-up", exports + commandsFor(entry, entry.setUp),
                    "Installing the build tools of " + name);
        }
        fetch(component);
        patch(component);
        if (!entry.prepare.isEmpty()) {
            addStep(name + ".prepare", inSource(exports + commandsFor(entry, entry.prepare)), "Preparing " + name,
                    secretMounts(component));
        }
        if (name == m_rendering.previewOf) {
            m_out.copyFilesFor(commandsFor(entry, entry.preview));
            return false;
        }
        if (component.editable) {
            m_out.addRun({"rockyard-tool keep-checkout"}, "Keeping the checkout of " + name);
        }
        // The job count is found when the step runs, so that it is in no cache key.
        const QString compile = QString("name=%1 gigabytes=%2 jobs=%3 ccache=%4")
                                    .arg(component.name, QString::number(entry.gigabytesPerJob),
                                         QString(component.buildEnv.contains("MAX_JOBS") ? "$MAX_JOBS" : "fit"),
                                         QString(entry.compilerCache ? "yes" : "no"));
        QStringList mounts = secretMounts(component);
        if (m_rendering.builder && m_can.mounts) {
            mounts << "--mount=type=cache,id=rockyard,target=/var/cache/rockyard";
        }
        QStringList commands{m_context.addScript(
            name + ".build", inSource(exports) + QStringList{compile, ". /opt/rockyard/lib/compile.sh"} +
                                 commandsFor(entry, entry.build) +
                                 QStringList{"/opt/rockyard/bin/rockyard-tool follow-links"})};
        if (entry.wheels != CatalogEntry::Wheels::None) {
            commands.back() += " && rockyard-tool unpack-wheels " + name;
        }
        if (keepsWholeOutput()) {
            m_marks.compiling[name] = markFor(m_context.filesUsedBy(commands).values().join('\n'));
            commands.prepend(": " + m_marks.compiling[name]);
        }
        m_out.addRun(commands, "Compiling " + name, mounts);
        m_stageKeys[name] = m_out.keyOf(stageOf(component));
        return true;
    }

    void fetch(const PlannedComponent& component)
    {
        const QString title = "Fetching " + component.name;
        const LockedComponent* locked = m_lock.find(component.name);
        QStringList commands;
        QStringList mounts;
        if (component.isSent()) {
            m_out.add(QString("COPY %1/ /fetched/").arg(sentSourcePath(component.name)), title);
            // The builder goes by the files. This tells the stage's key of them.
            if (locked && !(locked->commit + locked->content).isEmpty()) {
                commands << ": " + (locked->content.isEmpty() ? locked->commit : locked->content);
            }
            commands << "rockyard-tool adopt-source";
        } else if (component.isFetched() && !component.comesFromGit()) {
            m_out.addDownload(component.source, "/source.archive", title);
            commands << "rockyard-tool unpack /source.archive";
        } else if (component.isFetched() && locked && !component.secret.isEmpty() && !m_can.mounts) {
            m_out.addCopy(sourceImageName(*locked), "/src /fetched", title);
            commands << "rockyard-tool adopt-source";
        } else if (component.isFetched()) {
            commands << m_context.shortened(component.name + ".login", loginCommands(component))
                     << cloneCommand(component, locked ? locked->commit : QString());
            mounts = secretMounts(component.secret.split(' ', Qt::SkipEmptyParts));
        }
        qsizetype number = 0;
        for (const SentSubmodule& submodule : component.sentSubmodules) {
            const QString sent = sentSubmodulePath(component.name, ++number);
            m_out.add(QString("COPY %1/ /%1/").arg(sent), title);
            commands << shellJoin({"mkdir", "-p", "/src/" + submodule.path})
                     << shellJoin({"cp", "-a", '/' + sent + "/.", "/src/" + submodule.path});
        }
        if (const QStringList tools = aptCommands(component.entry.sourcePackages); !tools.isEmpty()) {
            commands << m_context.shortened(component.name + ".source-tools", inSource(tools));
        }
        m_out.addRun(commands, title, mounts);
    }

    void patch(const PlannedComponent& component)
    {
        int number = 0;
        for (const QString& patch : component.patches) {
            const QString title = QString("Applying patch %1 to %2").arg(++number).arg(component.name);
            QString path = QString("/patch-%1").arg(number);
            if (patchForm(patch) == PatchForm::Url) {
                m_out.addDownload(throughMirrors(patch, m_recipe.mirrors), path, title);
            } else {
                path = m_context.add(QString("patches/%1.%2.patch").arg(component.name).arg(number), patch);
            }
            m_out.addRun({"git -C /src apply --verbose --whitespace=nowarn " + path}, title);
        }
    }

    void writeImage()
    {
        m_out.setComponent({});
        m_out.startStage("foundation", "image", "The image");
        Components components;
        for (const PlannedComponent& component : m_plan.components) {
            if (!component.entry.shared && !component.entry.buildOnly) {
                components.push_back(&component);
            }
        }
        install(components, variablesOf(m_recipe, false));
        QStringList editable;
        for (const PlannedComponent* component : components) {
            if (component->editable) {
                addCheckout(*component);
                editable << component->name;
            }
        }
        const QStringList targets = exportCommands(targetVariables(m_plan.targets));
        m_out.addRun(aptCommands(pipTools(m_recipe)), "Installing pip");
        installRequirements(targets);
        if (!m_recipe.pip.isEmpty()) {
            const QString packages = throughMirrors(shellJoin(m_recipe.pip), m_recipe.mirrors);
            addStep("recipe.pip", targets + QStringList{"rockyard-tool pip-install " + packages},
                    "Installing the recipe's pip packages", secretMounts());
        }
        for (const auto& [path, place] : m_recipe.copy.asKeyValueRange()) {
            m_out.add(QString(R"(COPY ["%1", "%2"])").arg(sentCopyPath(m_recipe, path), place), "Copying to " + place);
        }
        for (qsizetype index = 0; index < m_recipe.run.size(); ++index) {
            addStep(QString("recipe.run-%1").arg(index + 1),
                    targets + QStringList{strictCommand({m_recipe.run[index]})},
                    QString("The recipe's run step %1").arg(index + 1), secretMounts());
        }
        writeLock();
        if (keepsWholeOutput()) {
            m_out.add(R"(SHELL ["/bin/sh", "-c"])", "Switching back to sh");
        }
        LaunchDefaults launch = m_recipe.launch;
        launch.sync = launch.sync.isEmpty() || !m_rendering.builder ? QString() : syncIdOf(launch.sync);
        if (!editable.isEmpty() && launch.workspace.isEmpty()) {
            launch.workspace = "~/work/" + m_recipe.name;
        }
        // All are always written, or a base built by Rockyard would pass on its own.
        m_out.addLabels({{recipeLabel, m_recipe.name},
                         {targetsLabel, m_plan.targets.join(',')},
                         {launchLabel, launch.toText()},
                         {editableLabel, editable.join(',')}});
    }

    void installRequirements(const QStringList& exports)
    {
        const QStringList paths = m_recipe.requirementTexts.keys();
        const auto nameOf = [&](const QString& path) {
            return QString("requirements-%1.txt").arg(paths.indexOf(path) + 1);
        };
        for (const QString& path : paths) {
            const QString text = withIncludesRenamed(path, m_recipe.requirementTexts[path], nameOf);
            m_out.provideFor({m_context.add("steps/" + nameOf(path), throughMirrors(text, m_recipe.mirrors))});
        }
        QString install = "rockyard-tool pip-install";
        for (const QString& path : m_recipe.requirements) {
            install += QString(" -r ") + scriptFolder + nameOf(path);
        }
        if (!m_recipe.requirements.isEmpty()) {
            addStep("recipe.requirements", exports + QStringList{install}, "Installing the recipe's requirements",
                    secretMounts());
        }
    }

    // The image carries the checkout and the tools that build it, so that a launch needs no network.
    void addCheckout(const PlannedComponent& component)
    {
        const CatalogEntry& entry = component.entry;
        const QString folder = "/opt/rockyard/editable/" + component.name;
        const QString title = QString("Making %1 editable").arg(component.name);
        m_out.setComponent(component.name);
        m_out.addCopy(stageOf(component), "/checkout " + folder,
                      QString("Copying the checkout of %1").arg(component.name));
        std::vector<PackageNeed> tools = fetchTools(component);
        tools.insert(tools.end(), entry.buildPackages.begin(), entry.buildPackages.end());
        tools.insert(tools.end(), entry.sourcePackages.begin(), entry.sourcePackages.end());
        const QStringList exports = buildExports(component, m_plan);
        QStringList commands =
            QStringList{"cd " + folder} + aptCommands(tools) + exports + commandsFor(entry, entry.setUp);
        if (entry.wheels != CatalogEntry::Wheels::None) {
            const QString enter = "cd ./" + shellQuote(component.options.value("subdirectory", "."));
            const QStringList install = exports + QStringList{enter, "rockyard-tool develop"};
            commands << enter << "rockyard-tool build-needs"
                     << shellJoin(QStringList{"rockyard-tool", "write-installer", folder} + install);
            m_out.provideFor({"rockyard-tool uninstall-wheels"});
        }
        addStep(component.name + ".editable", commands, title);
        m_out.setComponent({});
    }

    // Versions are put right at the end, and not forced along the way, so that a replay can use the cache.
    void writeLock()
    {
        QString wanted;
        for (const auto& [name, version] : m_lock.packages.asKeyValueRange()) {
            wanted += name + ' ' + version + '\n';
        }
        if (!wanted.isEmpty()) {
            m_out.addRun({"rockyard-tool restore " + m_context.add("steps/packages.txt", wanted)},
                         "Restoring the lock file's package versions", secretMounts());
        }
        const Lock pins{m_lock.recipe, m_lock.base, m_lock.targets, m_lock.components, {}, {}, {}, m_lock.files};
        m_out.add("ARG ROCKYARD_BASE", "Taking the base's identity");
        // Checks need rockyard-sh.
        m_out.provideFor({"rockyard-sh"});
        m_out.addRun(
            {"rockyard-tool verify && rockyard-tool write-lock " + m_context.add("steps/pins.json", pins.toText())},
            "Checking and recording what is installed");
    }

    QString markFor(const QString& nextStep) const
    {
        return "cached-as-" + shortHash(m_out.textKeyOf(m_out.stage()) + nextStep);
    }

    // The mark is a pattern that matches nothing. Without it, all copies onto one step look alike to BuildKit, which
    // then compiles a component that a teammate's layers hold, only to compare its files with those of the others.
    // Between components that comparison is wanted: it spares a stage whose needs have come out the same.
    void copyOutput(const PlannedComponent& component)
    {
        QString paths = "/out/ /";
        if (const auto taker = std::ranges::find(m_plan.components, m_out.stage(), stageOf);
            taker != m_plan.components.end()) {
            m_marks.copies.push_back({component.name, taker->name});
        } else if (keepsWholeOutput()) {
            m_marks.copies.push_back({component.name, {}, markFor(m_out.keyOf(stageOf(component)))});
            paths = QString("/out/ /out/%1* /").arg(m_marks.copies.back().mark);
        }
        m_out.addCopy(stageOf(component), paths, "Copying " + component.name);
    }

    // What no new commit changes comes first, and components that don't build on each other share one step.
    void install(const Components& components, const TextMap& lastVariables = {})
    {
        std::vector<PackageNeed> packages;
        for (const PlannedComponent* component : components) {
            packages.insert(packages.end(), component->entry.packages.begin(), component->entry.packages.end());
        }
        const QString owner = components.size() == 1 ? components.front()->name : m_out.stage();
        addRunFor(components, m_context.shortened(owner + ".packages", aptCommands(packages)),
                  "Installing the apt packages of ");
        for (const PlannedComponent* component : components) {
            m_out.addEnvironment(component->entry.env);
            const QStringList uninstall = commandsFor(component->entry, component->entry.uninstall);
            addRunFor({component}, m_context.shortened(component->name + ".uninstall", uninstall), "Making way for ");
        }
        m_out.addEnvironment(lastVariables);
        Components batch;
        for (const PlannedComponent* component : components) {
            if (std::ranges::any_of(batch, [&](const PlannedComponent* other) {
                    return component->entry.needs.contains(other->name) || component->entry.after.contains(other->name);
                })) {
                finishInstalling(std::exchange(batch, {}));
            }
            if (component->entry.isCompiled()) {
                copyOutput(*component);
            }
            batch.push_back(component);
        }
        finishInstalling(batch);
    }

    void finishInstalling(const Components& batch)
    {
        QStringList wheels;
        QStringList commands;
        for (const PlannedComponent* component : batch) {
            const CatalogEntry& entry = component->entry;
            if (entry.wheels != CatalogEntry::Wheels::None) {
                wheels << component->name + (entry.wheels == CatalogEntry::Wheels::Alone ? ":no-deps" : "");
            }
            if (!entry.install.isEmpty()) {
                const QStringList all = exportCommands(entry.isCompiled() ? TextMap() : component->buildEnv) +
                                        commandsFor(entry, entry.install);
                QStringList own = m_context.shortened(component->name + ".install", all);
                if (batch.size() > 1 && own == all) {
                    own.front().prepend("( ");
                    own.back().append(" )");
                }
                commands << own;
            }
        }
        if (!wheels.isEmpty()) {
            commands.prepend("rockyard-tool install-wheels " + wheels.join(' '));
        }
        addRunFor(batch, commands, "Installing ");
    }

    void addStep(const QString& name, const QStringList& commands, const QString& title, const QStringList& mounts = {})
    {
        m_out.addRun(m_context.shortened(name, commands), title, mounts);
    }

    QStringList commandsFor(const CatalogEntry& entry, const QStringList& commands)
    {
        m_out.provideFor(entry.isUsersOwn && !commands.isEmpty() ? documentedHelpers() : QStringList());
        return commandsOf(entry, commands);
    }

    // In a component's own stage, all is that component's.
    void addRunFor(const Components& components, const QStringList& commands, const QString& verb)
    {
        const QString owner = m_out.setComponent({});
        m_out.setComponent(owner.isEmpty() && components.size() == 1 ? components.front()->name : owner);
        m_out.addRun(commands, verb + namesOf(components));
        m_out.setComponent(owner);
    }

    static QString namesOf(const Components& components)
    {
        QStringList names;
        std::ranges::transform(components, std::back_inserter(names), &PlannedComponent::name);
        return names.size() > 4 ? QString("%1 and %2 more").arg(names.mid(0, 3).join(", ")).arg(names.size() - 3)
                                : names.join(", ");
    }

    QStringList secretMounts(const QStringList& secrets) const
    {
        QStringList mounts;
        for (const QString& secret : m_can.mounts ? secrets : QStringList()) {
            mounts << "--mount=type=secret,id=" + secret;
        }
        return mounts;
    }
    QStringList secretMounts() const { return secretMounts(m_recipe.secrets); }
    // A component's build runs its authors' code, so it sees only the secrets that its commands name.
    QStringList secretMounts(const PlannedComponent& component) const
    {
        const QString commands = (component.entry.prepare + component.entry.build).join('\n');
        QStringList secrets = m_recipe.secrets;
        secrets.removeIf([&](const QString& secret) { return !commands.contains("/run/secrets/" + secret); });
        return secretMounts(secrets);
    }

    const Plan& m_plan;
    const Recipe& m_recipe;
    const Lock& m_lock;
    const Rendering& m_rendering;
    const BuilderAbilities m_can;
    BuildContext m_context;
    DockerfileText m_out;
    TextMap m_stageKeys;
    CacheMarks m_marks;
};

} // namespace

QString Dockerfile::stepScripts() const
{
    QStringList scripts;
    for (const auto& [path, content] : context.asKeyValueRange()) {
        if (path.startsWith("steps/") && path.endsWith(".sh")) {
            scripts << "# ---- " + path + '\n' + content;
        }
    }
    return scripts.join('\n');
}

Dockerfile renderDockerfile(const Plan& plan, const Lock& lock, const Rendering& rendering)
{
    return DockerfileWriter(plan, lock, rendering).write();
}

QString overflowDockerfile(const QString& base)
{
    BuildContext none(false);
    DockerfileText out(none);
    out.startStage(base, "reader", "The reader");
    out.add("USER root", {});
    out.add("ARG REQUEST", {});
    out.add("ARG ROCKYARD_OVERFLOW", {});
    out.add(QString(R"(RUN %1 ["/bin/sh", "-c", "eval \"$ROCKYARD_OVERFLOW\""])").arg(overflowMount), "Reading");
    out.startStage("scratch", "output", "What it read");
    out.addCopy("reader", "/rockyard-overflow/ /", "Copying");
    return out.text({"Reads a step's output out of BuildKit's cache."});
}

} // namespace rockyard
