#include "core/recipes/Dockerfile.h"

#include "core/base/Json.h"
#include "core/base/Quoting.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

// A value is plain text, except that a variable may extend itself, as in PATH: /opt/tool/bin:$PATH.
QString environmentValue(const QString& name, const QString& value)
{
    const QRegularExpression itself(QString(R"(\$(?:%1\b|\{%1\}))").arg(name));
    QStringList pieces = value.split(itself);
    for (QString& piece : pieces) {
        piece = dockerfileQuote(piece).mid(1).chopped(1);
    }
    return '"' + pieces.join("${" + name + '}') + '"';
}

// Every stage needs the proxies and pip's settings. The rest stays out of the foundation, so changing it compiles
// nothing.
TextMap variablesOf(const Recipe& recipe, bool forNetwork)
{
    TextMap variables = recipe.env;
    variables.removeIf([forNetwork](const TextMap::iterator& variable) {
        return (variable.key().startsWith("PIP_") || variable.key().endsWith("_proxy", Qt::CaseInsensitive)) !=
               forNetwork;
    });
    return variables;
}

// Asks the network only for what the base lacks.
QStringList aptCommands(const std::vector<PackageNeed>& needs)
{
    const auto isMet = [](const PackageNeed& need) {
        return QString("(%1) >/dev/null 2>&1")
            .arg(need.unless.isEmpty() ? "dpkg -s " + need.install.join(' ') : need.unless);
    };
    const auto installIf = [](const QString& condition, const QString& packages) {
        return QStringList{QString("if %1; then apt-get update").arg(condition),
                           "DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends " + packages,
                           "rm -rf /var/lib/apt/lists/*; fi"};
    };
    if (needs.size() == 1) {
        return installIf("! " + isMet(needs.front()), needs.front().install.join(' '));
    }
    QStringList commands{"missing="};
    for (const PackageNeed& need : needs) {
        commands << QString(R"({ %1 || missing="$missing %2"; })").arg(isMet(need), need.install.join(' '));
    }
    return commands + installIf(R"([ -n "$missing" ])", "$missing");
}

class DockerfileWriter {
public:
    DockerfileWriter(const Plan& plan, const Lock& lock) : m_plan(plan), m_lock(lock) {}

    Dockerfile write()
    {
        m_file.text = QString("# %1, rendered by Rockyard.\n").arg(m_plan.recipe.name);
        writeFoundation();
        for (const PlannedComponent& component : m_plan.components) {
            if (component.entry.isCompiled()) {
                writeBuildStage(component);
            }
        }
        writeImage();
        return m_file;
    }

private:
    void writeFoundation()
    {
        startStage(m_plan.recipe.base, "foundation", "What every stage shares");
        add("USER root", "Switching to root");
        addEnvironment(variablesOf(m_plan.recipe, true));
        for (const PlannedComponent& component : m_plan.components) {
            if (!component.entry.isCompiled()) {
                install(component);
            }
        }
        if (!m_plan.recipe.apt.isEmpty()) {
            addPackages({{{}, m_plan.recipe.apt}}, "Installing the recipe's apt packages");
        }
    }

    void writeBuildStage(const PlannedComponent& component)
    {
        const CatalogEntry& entry = component.entry;
        startStage("foundation", stageOf(component), (component.name + ' ' + component.version).trimmed());
        for (const PlannedComponent* need : compiledNeedsOf(component)) {
            install(*need);
        }
        std::vector<PackageNeed> tools = entry.packages;
        tools.insert(tools.end(), entry.buildPackages.begin(), entry.buildPackages.end());
        if (component.comesFromGit()) {
            tools.push_back({"command -v git && test -d /etc/ssl/certs", {"git", "ca-certificates"}});
        } else if (component.source.contains(".tar.xz") || component.source.contains(".tar.bz2")) {
            tools.push_back({"command -v xz && command -v bzip2", {"xz-utils", "bzip2"}});
        }
        addPackages(tools, "Installing the build tools of " + component.name);
        fetch(component);
        if (!entry.sourcePackages.empty()) {
            addRun(QStringList{"cd /src"} + aptCommands(entry.sourcePackages),
                   "Installing the build tools of " + component.name);
        }
        TextMap environment = entry.env;
        // No GPU is visible during a build, so tools can't find the targets themselves.
        if (!m_plan.targets.isEmpty()) {
            for (const char* name : {"GPU_ARCHS", "GPU_TARGETS", "PYTORCH_ROCM_ARCH"}) {
                environment[name] = m_plan.targets.join(';');
            }
        }
        environment.insert(component.buildEnv);
        addEnvironment(environment);
        addRun(QStringList{"mkdir -p /out", "cd /src"} + entry.build, "Compiling " + component.name);
    }

    void writeImage()
    {
        const Recipe& recipe = m_plan.recipe;
        startStage("foundation", "image", "The image");
        addEnvironment(variablesOf(recipe, false));
        for (const PlannedComponent& component : m_plan.components) {
            if (component.entry.isCompiled()) {
                install(component);
            }
        }
        if (!recipe.pip.isEmpty()) {
            addPackages({{"python3 -m pip --version", {"python3-pip"}}}, "Installing pip");
            addRun({"PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install --no-cache-dir " + shellJoin(recipe.pip)},
                   "Installing the recipe's pip packages");
        }
        for (qsizetype index = 0; index < recipe.run.size(); ++index) {
            addRun({recipe.run[index]}, QString("The recipe's run step %1").arg(index + 1));
        }
        // All three are always written, or a base built by Rockyard would pass on its own.
        addAssignments("LABEL", {{recipeLabel, dockerfileQuote(recipe.name)},
                                 {targetsLabel, dockerfileQuote(m_plan.targets.join(','))},
                                 {launchLabel, dockerfileQuote(compactJson(recipe.launch.toJson()))}});
    }

    void fetch(const PlannedComponent& component)
    {
        const QString title = "Fetching " + component.name;
        if (!component.comesFromGit()) {
            add(QString("ADD %1 /source.archive").arg(dockerfileQuote(component.source)), title);
            addRun({"rm -rf /src", "mkdir /unpacked", "tar -xf /source.archive -C /unpacked --no-same-owner",
                    "set -- /unpacked/*",
                    R"(if [ $# -eq 1 ] && [ -d "$1" ]; then mv "$1" /src; else mv /unpacked /src; fi)"},
                   title);
            return;
        }
        // The commit is in the text of the step, so a branch that has moved is never served from the cache.
        const LockedComponent* locked = m_lock.find(component.name);
        const bool pinned = locked && !locked->commit.isEmpty();
        const QString revision = shellQuote(pinned ? locked->commit : component.tagSpelling());
        QStringList commands{"rm -rf /src",
                             "git clone -q --filter=blob:none --no-checkout " + shellQuote(component.source) + " /src",
                             "cd /src"};
        if (pinned) {
            commands << "commit=" + revision
                     << "{ git cat-file -e $commit 2>/dev/null || git fetch -q origin $commit; }"
                     << "git checkout -q $commit";
        } else {
            commands << QString("git checkout -q %1 --").arg(revision);
        }
        addRun(commands << "git submodule update --init --recursive", title);
    }

    void install(const PlannedComponent& component)
    {
        const QString title = "Installing " + component.name;
        addPackages(component.entry.packages, title);
        addRun(component.entry.uninstall, title);
        if (component.entry.isCompiled()) {
            add(QString("COPY --from=%1 /out/ /").arg(stageOf(component)), title);
        }
        TextMap environment = component.entry.env;
        if (!component.entry.isCompiled()) {
            environment.insert(component.buildEnv);
        }
        addEnvironment(environment);
        addRun(component.entry.install, title);
    }

    std::vector<const PlannedComponent*> compiledNeedsOf(const PlannedComponent& component) const
    {
        // Needs come before those who need them, so one pass backwards finds the indirect ones too.
        QStringList needed = component.entry.needs.keys();
        std::vector<const PlannedComponent*> found;
        for (auto index = std::ssize(m_plan.components) - 1; index >= 0; --index) {
            if (const PlannedComponent& other = m_plan.components[index]; needed.contains(other.name)) {
                needed << other.entry.needs.keys();
                if (other.entry.isCompiled()) {
                    found.insert(found.begin(), &other);
                }
            }
        }
        return found;
    }

    static QString stageOf(const PlannedComponent& component) { return "build-" + component.name.toLower(); }

    void startStage(const QString& base, const QString& stage, const QString& comment)
    {
        m_stage = stage;
        m_file.text += QString("\n# ---- %1\n").arg(comment);
        add(QString("FROM %1 AS %2").arg(base, stage), "Starting from " + base);
    }

    void addPackages(const std::vector<PackageNeed>& needs, const QString& title)
    {
        if (!needs.empty()) {
            addRun(aptCommands(needs), title);
        }
    }

    void addRun(const QStringList& commands, const QString& title)
    {
        if (!commands.isEmpty()) {
            add(dockerfileRun(commands), title);
        }
    }

    void addEnvironment(TextMap variables)
    {
        for (auto variable = variables.begin(); variable != variables.end(); ++variable) {
            *variable = environmentValue(variable.key(), *variable);
        }
        addAssignments("ENV", variables);
    }

    void addAssignments(const QString& keyword, const TextMap& quotedValues)
    {
        QStringList assignments;
        for (const auto& [name, value] : quotedValues.asKeyValueRange()) {
            assignments << name + '=' + value;
        }
        if (!assignments.isEmpty()) {
            add(keyword + ' ' + assignments.join(" \\\n    "), "Setting " + quotedValues.keys().join(", "));
        }
    }

    void add(const QString& instruction, const QString& title)
    {
        const QString keyword = instruction.section(' ', 0, 0);
        if (QStringList{"RUN", "COPY", "ADD"}.contains(keyword) && std::exchange(m_lastComment, title) != title) {
            m_file.text += "# " + title + '\n';
        }
        m_file.text += instruction + '\n';
        m_file.steps.push_back({m_stage, keyword, title});
    }

    const Plan& m_plan;
    const Lock& m_lock;
    Dockerfile m_file;
    QString m_stage;
    QString m_lastComment;
};

} // namespace

Dockerfile renderDockerfile(const Plan& plan, const Lock& lock)
{
    return DockerfileWriter(plan, lock).write();
}

} // namespace rockyard
