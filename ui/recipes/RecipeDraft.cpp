#include "ui/recipes/RecipeDraft.h"

#include "core/recipes/LocalFiles.h"
#include "core/recipes/RecipeFile.h"

#include <QDir>

namespace rockyard {

bool RecipeDraft::isOwn(const Folders& folders) const
{
    return (path.endsWith(".yaml") || path.endsWith(".yml")) &&
           QDir::cleanPath(QFileInfo(path).path()) == QDir::cleanPath(RecipeDraft().folder(folders));
}

QString RecipeDraft::folder(const Folders& folders) const
{
    return QFileInfo(hasFile() ? path : savedRecipePath(folders, "any")).path();
}

QString RecipeDraft::reviewKeyOf(const QString& version, const Folders& folders, const Catalog& catalog) const
{
    try {
        return rockyard::reviewKeyOf(withLocalFiles(readRecipe(version, label, catalog), folder(folders)));
    } catch (const Error&) {
        return {};
    }
}

bool RecipeDraft::isTrusted(const Folders& folders, const Catalog& catalog) const
{
    return !review || (!review->isEmpty() && (review == reviewKeyOf(savedText, folders, catalog) ||
                                              review == reviewKeyOf(text, folders, catalog)));
}

std::optional<QString> RecipeDraft::reviewFor(const QString& version, const Folders& folders,
                                              const Catalog& catalog) const
{
    if (!review) {
        return std::nullopt;
    }
    return isTrusted(folders, catalog) ? reviewKeyOf(version, folders, catalog) : QString();
}

} // namespace rockyard
