#include "core/recipes/RecipeLibrary.h"

#include "core/base/Text.h"
#include "core/recipes/LocalFiles.h"
#include "core/recipes/RecipeEdit.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Spack.h"
#include "core/recipes/Validation.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>

namespace rockyard {
namespace {

ListedRecipe readRecipeFile(const QString& path, const Catalog& catalog)
{
    const QString text = readTextFile(path);
    return {readRecipe(text, path, catalog), path, text};
}

QString lineEndOfFile(const QString& path)
{
    static const QRegularExpression lineEnd(R"(\r\n?|\n)");
    try {
        const QString first = path.isEmpty() ? QString() : lineEnd.match(readExactText(path)).captured();
        return first.isEmpty() ? "\n" : first;
    } catch (const Error&) {
        return "\n"; // A file that has gone must not stop its text from being saved.
    }
}

constexpr const char* reviewSuffix = ".review";
// How the first release marked a recipe that had yet to be approved.
constexpr const char* unreviewedSuffix = ".unreviewed";

ListedRecipe recipeFromSpackYaml(const QString& text, const QString& path, const Catalog& catalog)
{
    const Recipe recipe = recipeOfSpackYaml(text, path);
    requireRecipe(recipe, catalog);
    return {recipe, path, writeRecipe(recipe)};
}

} // namespace

Recipe ListedRecipe::forBuilding() const
{
    return withLocalFiles(recipe, QFileInfo(path).absolutePath());
}

RecipeListing listRecipes(const Folders& folders, const Catalog& catalog)
{
    RecipeListing listing;
    for (const QString& path : knowledgeFiles(folders, "recipes")) {
        try {
            const ListedRecipe listed = readRecipeFile(path, catalog);
            listing.recipes[listed.recipe.name] = listed;
        } catch (const Error& problem) {
            listing.problems.push_back(problem);
        }
    }
    return listing;
}

ListedRecipe findRecipe(const QString& name, const Folders& folders, const Catalog& catalog)
{
    // A broken saved recipe must report its fault, where the listing would offer a starter in its place.
    if (const QString path = savedRecipePath(folders, name); QFile::exists(path)) {
        return readRecipeFile(path, catalog);
    }
    QStringList names;
    for (const auto& [listedName, listed] : listRecipes(folders, catalog).recipes) {
        if (listedName == name) {
            return listed;
        }
        names << listedName;
    }
    throw Error(tr("There is no recipe or file called '%1'.").arg(name), suggestion(name, names));
}

ListedRecipe loadRecipe(const QString& nameOrFile, const Folders& folders, const Catalog& catalog)
{
    const bool isFile = QFileInfo(nameOrFile).isFile() || nameOrFile.contains('/') || nameOrFile.endsWith(".yaml") ||
                        nameOrFile.endsWith(".yml");
    return isFile ? readRecipeFile(nameOrFile, catalog) : findRecipe(nameOrFile, folders, catalog);
}

QString savedRecipePath(const Folders& folders, const QString& name)
{
    return QString("%1/recipes/%2.yaml").arg(folders.config, name);
}

bool isStarter(const QString& name)
{
    return QFile::exists(QString(":/recipes/%1.yaml").arg(name));
}

bool isInLibrary(const Folders& folders, const QString& path)
{
    return knowledgeFiles(folders, "recipes").contains(path);
}

QString portableText(const ListedRecipe& listed, const Catalog& catalog)
{
    const Recipe whole = listed.forBuilding();
    return whole == listed.recipe ? listed.text : editRecipeText(listed.text, whole, catalog);
}

QString renamedText(const ListedRecipe& listed, const QString& name, const Catalog& catalog)
{
    requireRecipeName(name);
    Recipe renamed = listed.forBuilding();
    renamed.name = name;
    return editRecipeText(listed.text, renamed, catalog);
}

ListedRecipe importRecipe(const QString& path, QString name, const Folders& folders, const Catalog& catalog)
{
    const QString text = readTextFile(path);
    const ListedRecipe found = YamlValue::parse(text, path)["spack"].isSet() ? recipeFromSpackYaml(text, path, catalog)
                                                                             : readRecipeFile(path, catalog);
    if (name.isEmpty()) {
        name = found.recipe.name;
    }
    const QString copy = renamedText(found, name, catalog);
    requireFreeRecipeName(name, folders, catalog);
    keepReview(savedRecipePath(folders, name), QString());
    saveRecipe(savedRecipePath(folders, name), copy, path);
    return readRecipeFile(savedRecipePath(folders, name), catalog);
}

void requireFreeRecipeName(const QString& name, const Folders& folders, const Catalog& catalog)
{
    if (QFile::exists(savedRecipePath(folders, name)) || listRecipes(folders, catalog).recipes.contains(name)) {
        throw NameTaken(name);
    }
}

void saveRecipe(const QString& path, const QString& text, const QString& original)
{
    ensureFolder(QFileInfo(path).path());
    writeFile(path, QString(text).replace('\n', lineEndOfFile(original)).toUtf8());
}

void deleteRecipe(const QString& path)
{
    if (QFile file(path); !file.remove()) {
        throw Error(tr("Can't delete %1: %2.").arg(path, file.errorString()), tr("Check its folder's permissions."));
    }
    keepReview(path, std::nullopt);
}

QString reviewKeyOf(const Recipe& recipe)
{
    return QCryptographicHash::hash(writeRecipe(recipe).toUtf8(), QCryptographicHash::Sha256).toHex();
}

std::optional<QString> findReview(const QString& path)
{
    if (QFile::exists(path + unreviewedSuffix)) {
        return QString();
    }
    return QFile::exists(path + reviewSuffix) ? std::optional(readTextFile(path + reviewSuffix)) : std::nullopt;
}

void keepReview(const QString& path, const std::optional<QString>& key)
{
    if (key) {
        ensureFolder(QFileInfo(path).path());
        writeFile(path + reviewSuffix, key->toUtf8());
    } else {
        QFile::remove(path + reviewSuffix);
    }
    QFile::remove(path + unreviewedSuffix);
}

void approveRecipe(const Folders& folders, const QString& path, const QString& key)
{
    if (isInLibrary(folders, path) || findReview(path)) {
        keepReview(path, key);
    }
}

bool awaitsReview(const ListedRecipe& listed)
{
    const std::optional<QString> approved = findReview(listed.path);
    return approved && *approved != reviewKeyOf(listed.forBuilding());
}

} // namespace rockyard
