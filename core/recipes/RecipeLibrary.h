#pragma once

#include "core/base/Error.h"
#include "core/recipes/Catalog.h"

namespace rockyard {

inline constexpr const char* starterRecipeName = "hip-starter";

struct ListedRecipe {
    Recipe recipe;
    QString path;
    QString text; ///< As its author wrote it.

    /// With its patch files read.
    Recipe forBuilding() const;
};

struct RecipeListing {
    std::map<QString, ListedRecipe> recipes; ///< By name. The user's replace the starters.
    std::vector<Error> problems;             ///< One for each file that could not be read.
};

RecipeListing listRecipes(const Folders& folders, const Catalog& catalog);

/// Throws an Error that suggests the nearest name.
ListedRecipe findRecipe(const QString& name, const Folders& folders, const Catalog& catalog);
/// `nameOrFile` is a file if there is one at that path or it looks like a path, and a recipe's name otherwise.
ListedRecipe loadRecipe(const QString& nameOrFile, const Folders& folders, const Catalog& catalog);

/// Where a recipe of this name is saved, so that it is listed.
QString savedRecipePath(const Folders& folders, const QString& name);
bool isStarter(const QString& name);
bool isInLibrary(const Folders& folders, const QString& path);

/// Text that says the same in any folder: the author's own, with its patch files written out.
QString portableText(const ListedRecipe& listed, const Catalog& catalog);
/// The same recipe under another name, with its author's comments and layout, and its patch files written out.
QString renamedText(const ListedRecipe& listed, const QString& name, const Catalog& catalog);

/// Copies a recipe among the user's, or makes one from a spack.yaml. `name` may be empty, to keep the file's. One of
/// that name that the user already has is never replaced.
ListedRecipe importRecipe(const QString& path, QString name, const Folders& folders, const Catalog& catalog);

class NameTaken : public Error {
public:
    explicit NameTaken(const QString& name)
        : Error(tr("There is already a recipe called %1.").arg(name), tr("Give this one another name.")), m_name(name)
    {
    }
    const QString& name() const { return m_name; }

private:
    QString m_name;
};
void requireFreeRecipeName(const QString& name, const Folders& folders, const Catalog& catalog);

/// It gets the line ends of the file `original`.
void saveRecipe(const QString& path, const QString& text, const QString& original = {});
void deleteRecipe(const QString& path);

/// Stands for all that a recipe would do. Its patch files must be read.
QString reviewKeyOf(const Recipe& recipe);
/// The key of what the user last approved in that file, which is empty before the first time. Nothing for a recipe
/// that they wrote themselves.
std::optional<QString> findReview(const QString& path);
void keepReview(const QString& path, const std::optional<QString>& key);
/// Has no effect on a file that is not among the user's recipes.
void approveRecipe(const Folders& folders, const QString& path, const QString& key);
bool awaitsReview(const ListedRecipe& listed);

} // namespace rockyard
