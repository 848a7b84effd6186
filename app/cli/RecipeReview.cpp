#include "app/cli/RecipeReview.h"

#include "app/cli/Console.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Review.h"

#include <QRegularExpression>

namespace rockyard::cli {

void settleReview(const Context& context, const Recipe& recipe, const QString& path, const QString& hostName)
{
    if (!canAsk()) {
        printNote(QString("%1 was imported, and this version of it has not been reviewed.").arg(recipe.name));
        return;
    }
    // An escape sequence could hide a command from the reader.
    static const QRegularExpression control(R"([^\P{C}\n\t])");
    printNote(QString("%1 came from a file, and it runs code on %2.\n\n%3\n")
                  .arg(recipe.name, hostName, describeForReview(recipe).replace(control, "?")));
    if (!QStringList{"y", "yes"}.contains(
            ask(QString("Trust it and run it on %1? [y/N] ").arg(hostName), Echo::On, context.stop).trimmed(),
            Qt::CaseInsensitive)) {
        throw Error(QString("%1 was not trusted, so nothing of it has run.").arg(recipe.name),
                    QString("Its file is %1.").arg(path));
    }
    approveRecipe(context.services.folders, path, reviewKeyOf(recipe));
}

} // namespace rockyard::cli
