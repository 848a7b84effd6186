#include "core/imports/Imports.h"

#include "core/imports/Readers.h"
#include "core/inventory/NamedSecrets.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"

#include <QDir>

namespace rockyard {
namespace {

ImportDraft requireRunLine(const QString& text, const QString& project, const Error& otherwise)
{
    if (const std::optional<ImportDraft> draft = draftOfRunLine(text, project)) {
        return *draft;
    }
    throw Error(otherwise);
}

ImportDraft draftOfPasted(const ImportRequest& request)
{
    const QFileInfo project(expandHome(request.project, QDir::homePath()));
    if (!request.project.isEmpty() && !project.isDir()) {
        throw Error(tr("%1 is not a folder.").arg(request.project), tr("Choose the project's folder, or none."));
    }
    return requireRunLine(QString(request.text).remove('\r'),
                          request.project.isEmpty() ? QString() : QDir::cleanPath(project.absoluteFilePath()),
                          {tr("The text has no 'docker run' or 'podman run' line."), tr("Paste the whole command.")});
}

/// Nothing for a file that is a recipe already.
std::optional<ImportDraft> draftOfFile(const QString& given)
{
    static const QRegularExpression recipeKey(R"((^|\{\s*)["']?(format|spack)["']?\s*:|^\s*"format"\s*:\s*1\b)",
                                              QRegularExpression::MultilineOption);
    static const QRegularExpression dockerfileName(
        R"((?i)(\A|\.)(docker|container)file(\z|[._-](?!.*\.(md|sh|txt|ya?ml)\z)))");
    const QFileInfo file(given);
    const QString path = QDir::cleanPath(file.absoluteFilePath());
    const QString text = readTextFile(given);
    if (file.fileName().endsWith("devcontainer.json") ||
        (file.suffix().startsWith("json") && !text.contains(recipeKey))) {
        return draftOfDevContainer(text, path);
    }
    if (file.fileName().contains(dockerfileName) || looksLikeDockerfile(text)) {
        return draftOfDockerfile(text, path);
    }
    const QString project = file.isFile() && !path.startsWith("/dev/") ? file.absolutePath() : QDir::currentPath();
    if (text.contains(recipeKey)) {
        return std::nullopt;
    }
    if (file.suffix() == "yaml" || file.suffix() == "yml") {
        return draftOfRunLine(text, QDir::cleanPath(project));
    }
    return requireRunLine(text, QDir::cleanPath(project),
                          {tr("%1 holds nothing to import.").arg(given),
                           tr("Choose a recipe, a spack.yaml, a Dockerfile, a devcontainer.json, or a text with a "
                              "'docker run' line.")});
}

/// A secret that the user has is never replaced.
QString freeSecretName(Services& services, const QString& stem, const QString& value, const std::stop_token& stop)
{
    QString name = stem;
    for (int number = 2;
         hasNamedSecret(services, name, stop) && readNamedSecrets(services, {name}, stop)[name] != value.trimmed();
         ++number) {
        name = QString("%1-%2").arg(stem).arg(number);
    }
    return name;
}

QStringList keepImportedSecrets(Services& services, ImportDraft& draft, const std::stop_token& stop)
{
    QStringList notes;
    for (const auto& [variable, value] : draft.secretValues.asKeyValueRange()) {
        const QString stem = draft.recipe.name.left(28) + '-' + variable.toLower().replace('_', '-').left(28);
        const QString name = freeSecretName(services, stem, value, stop);
        draft.recipe.launch.secrets[variable] = name;
        if (keepNamedSecret(services, name, value, stop)) {
            notes << tr("The value of %1 is in your keychain, as the secret %2.").arg(variable, name);
        } else {
            draft.leftOut.push_back({tr("The value of %1").arg(variable),
                                     tr("There is no keychain, so it is forgotten when Rockyard ends. Start one, then "
                                        "give it again with 'rockyard-cli secret set %1'.")
                                         .arg(name)});
        }
    }
    return notes;
}

} // namespace

Imported importAsRecipe(Services& services, const ImportRequest& request, const std::stop_token& stop)
{
    const Folders& folders = services.folders;
    const Catalog catalog = Catalog::load(folders);
    std::optional<ImportDraft> draft = request.path.isEmpty() ? draftOfPasted(request) : draftOfFile(request.path);
    if (!draft) {
        return {importRecipe(request.path, request.name, folders, catalog)};
    }
    Recipe& recipe = draft->recipe;
    recipe.name = request.name.isEmpty() ? recipe.name : request.name;
    requireRecipe(recipe, catalog);
    requireFreeRecipeName(recipe.name, folders, catalog);
    const QStringList notes = keepImportedSecrets(services, *draft, stop);
    const QString path = savedRecipePath(folders, recipe.name);
    const QString text = writeRecipe(recipe);
    const ListedRecipe listed{readRecipe(text, path, catalog), path, text};
    keepReview(path, QString());
    saveRecipe(path, text);
    return {listed, draft->leftOut, notes};
}

} // namespace rockyard
