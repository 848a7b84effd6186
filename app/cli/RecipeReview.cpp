#include "app/cli/RecipeReview.h"

#include "app/cli/Console.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Review.h"

#include <QRegularExpression>

namespace rockyard::cli {

void settleReview(const Context& context, const Recipe& recipe, const QString& path)
{
    if (!canAsk()) {
        printNote(QString("%1 was imported, and has not been reviewed as it is now.").arg(recipe.name));
        return;
    }
    // An escape sequence could hide a command from the reader.
    static const QRegularExpression control(R"([^\P{C}\n\t])");
    printNote(QString("%1 came from a file, and it runs code on your host.\n\n%2\n")
                  .arg(recipe.name, describeForReview(recipe).replace(control, "?")));
    if (!QStringList{"y", "yes"}.contains(ask("Trust it and go on? [y/N] ", Echo::On, context.stop).trimmed(),
                                          Qt::CaseInsensitive)) {
        throw Error(QString("%1 was not trusted, so nothing of it has run.").arg(recipe.name),
                    QString("Its file is %1.").arg(path));
    }
    approveRecipe(context.services.folders, path, reviewKeyOf(recipe));
}

} // namespace rockyard::cli
