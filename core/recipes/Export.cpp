#include "core/recipes/Export.h"

#include "core/base/Files.h"
#include "core/base/Quoting.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/Patches.h"

#include <QDir>

#include <yaml-cpp/yaml.h>

namespace rockyard {
namespace {

// GitHub takes ${{ for an expression wherever it stands.
std::string withoutExpressions(QString text)
{
    return text.replace("${{", "${{ '${{' }}").toStdString();
}

// GitHub's names have no dashes or dots, and may not start with GITHUB_.
QString actionsSecretName(const QString& secret)
{
    return "ROCKYARD_" + secret.toUpper().replace('-', '_').replace('.', '_');
}

} // namespace

QStringList unpinnedVersions(const Plan& plan, const Lock& lock)
{
    static const QRegularExpression hash("[0-9a-f]{40}");
    QStringList loose;
    if (!plan.recipe.base.contains('@')) {
        loose << tr("the base %1").arg(plan.recipe.baseName());
    }
    for (const PlannedComponent& component : plan.components) {
        const CatalogEntry& entry = component.entry;
        const LockedComponent* locked = lock.find(component.name);
        const bool choosesItself = component.version.isEmpty() && !component.isFetched() && !entry.versions.isEmpty() &&
                                   (entry.isCompiled() || !component.source.isEmpty() || !entry.releases.url.isEmpty());
        const bool isBareArchive = component.isFetched() && component.version.isEmpty();
        const PlannedComponent* pinner = plan.pinnerOf(component.name);
        if (pinner && !plan.recipeGivesVersion(component.name) && !plan.pinsAreRead) {
            loose << tr("the version of %1 that %2 pins").arg(component.name, pinner->name);
        } else if (component.comesFromGit() ? !locked || locked->commit.isEmpty()
                                            : choosesItself || isBareArchive || component.version == latestVersion) {
            loose << (component.version.isEmpty() ? tr("the version of %1").arg(component.name)
                                                  : tr("%1 at %2").arg(component.name, component.version));
        }
        std::ranges::copy_if(component.patches, std::back_inserter(loose), [](const QString& patch) {
            return patchForm(patch) == PatchForm::Url && !patch.contains(hash);
        });
    }
    static const QRegularExpression exact(R"(^[^;]*==[^*;]*(;|$))");
    std::ranges::remove_copy_if(plan.recipe.pip, std::back_inserter(loose), [](const QString& requirement) {
        return requirement.contains(exact) || requirement.contains(hash);
    });
    return loose << tr("the apt and pip packages that the steps install");
}

QString describeUnpinned(const Plan& plan, const Lock& lock)
{
    return tr("Not pinned: %1.").arg(unpinnedVersions(plan, lock).join(", "));
}

void requireExportable(const Plan& plan)
{
    QStringList needed = plan.recipe.copy.keys();
    if (plan.recipe.buildsItsBase()) {
        needed.prepend(plan.recipe.baseBuild.dockerfile);
    }
    for (const PlannedComponent& component : plan.components) {
        if (component.isSent()) {
            needed << component.source;
        }
    }
    if (!needed.isEmpty()) {
        throw Error(tr("An export can't include what %1 takes from this computer: %2.")
                        .arg(plan.recipe.name, needed.join(", ")),
                    tr("Build it with Rockyard and share the image, or take those out of the recipe."));
    }
}

void exportFolder(const Plan& plan, const Lock& lock, const QString& folder)
{
    requireExportable(plan);
    const Dockerfile dockerfile = renderDockerfile(plan, lock);
    TextMap files = dockerfile.context;
    files["Dockerfile"] = dockerfile.text;
    const QDir top(folder);
    files.removeIf([&](const TextMap::iterator& each) {
        QFile present(top.filePath(each.key()));
        const QByteArray content = each->toUtf8();
        return present.size() == content.size() && present.open(QIODevice::ReadOnly) && present.readAll() == content;
    });
    QStringList taken = files.keys();
    taken.removeIf([&](const QString& path) { return !top.exists(path) && !QFileInfo(top, path).isSymLink(); });
    for (const QString& path : files.keys().filter("/")) {
        if (const QString parent = path.section('/', 0, 0); top.exists(parent) && !QFileInfo(top, parent).isDir()) {
            taken << parent;
        }
    }
    taken.removeDuplicates();
    if (!taken.isEmpty()) {
        throw Error(tr("The export would overwrite %1 in %2.").arg(taken.join(", "), folder),
                    tr("Delete those if you have not changed them, or export to another folder."));
    }
    for (const auto& [path, content] : files.asKeyValueRange()) {
        // Not private, as Rockyard's own folders are.
        if (const QString parent = QFileInfo(top, path).path(); !QDir().mkpath(parent)) {
            throw Error(tr("Can't make the folder %1.").arg(parent),
                        tr("Choose a place where you may write, and where no file has that name."));
        }
        writeFile(top.filePath(path), content.toUtf8());
    }
}

QString exportedDockerfileName(const Recipe& recipe)
{
    return recipe.name + ".Dockerfile";
}

QString writeGitHubWorkflow(const Plan& plan)
{
    requireExportable(plan);
    const Recipe& recipe = plan.recipe;
    const QString image = "image:ci";
    YAML::Node checkout;
    checkout["uses"] = "actions/checkout@v4";
    YAML::Node build;
    build["name"] = "Build";
    QStringList command{"docker", "build", "--network=host", "--tag", image};
    for (const QString& secret : recipe.secrets) {
        const QString name = actionsSecretName(secret);
        build["env"][name.toStdString()] = QString("${{ secrets.%1 }}").arg(name).toStdString();
        command << "--secret" << QString("id=%1,env=%2").arg(secret, name);
    }
    build["run"] = (shellJoin(command) + " - <" + exportedDockerfileName(recipe)).toStdString();

    YAML::Node job;
    job["runs-on"] = "ubuntu-latest";
    job["steps"].push_back(checkout);
    job["steps"].push_back(build);
    for (const auto& [component, check] : plan.checks()) {
        if (!check.needsGpu) {
            YAML::Node step;
            step["name"] = withoutExpressions("Check: " + check.title());
            step["env"]["CHECK"] = withoutExpressions(check.command + '\n');
            step["run"] = QString(R"(docker run --rm --network=host --workdir=/ %1 rockyard-sh --lines "$CHECK")")
                              .arg(image)
                              .toStdString();
            job["steps"].push_back(step);
        }
    }
    YAML::Node jobs;
    jobs["jobs"]["image"] = job;
    return QString("# Builds %1, which is expected at the top of the repository.\n"
                   "# A large image needs a runner with more disk than GitHub's standard one.\n"
                   "name: \"%2\"\non: [push, workflow_dispatch]\npermissions: {contents: read}\n")
               .arg(exportedDockerfileName(recipe), recipe.name) +
           QString::fromStdString(YAML::Dump(jobs)) + '\n';
}

} // namespace rockyard
