#include "core/recipes/LocalFiles.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/recipes/Patches.h"
#include "core/recipes/Validation.h"

#include <QDir>

namespace rockyard {
namespace {

QString wholePathFrom(const QString& folder, const QString& path)
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(expandHome(path, QDir::homePath())));
}

void refuseLocalPackages(const QString& path, const QString& text)
{
    static const QRegularExpression local(R"(^[ \t]*(?:(?:-e|--editable)[ \t=]*)?(?:\.|file:).*)",
                                          QRegularExpression::MultilineOption);
    if (const QString line = local.match(text).captured().trimmed(); !line.isEmpty()) {
        throw Error(
            tr("%1 names a package of this computer: '%2'.").arg(path, line.left(200)),
            tr("Take that line out, and add a component of the kind python-git with that folder as its source."));
    }
}

TextMap readRequirements(QStringList open)
{
    constexpr qsizetype mostFiles = 100;
    TextMap texts;
    while (!open.isEmpty()) {
        const QString path = open.takeLast();
        if (texts.contains(path)) {
            continue;
        }
        if (texts.size() == mostFiles) {
            throw Error(tr("The requirements include more than %1 files.").arg(mostFiles), tr("Join some of them."));
        }
        const QString text = readTextFile(path);
        try {
            refuseCredentials(text);
        } catch (const Error& problem) {
            throw Error(path + ": " + problem.summary(), problem.advice());
        }
        refuseLocalPackages(path, text);
        texts[path] = text;
        withIncludesRenamed(path, text, [&](const QString& included) { return open.emplace_back(included); });
    }
    return texts;
}

} // namespace

Recipe withLocalFiles(Recipe recipe, const QString& folder)
{
    const auto complete = [&](QString& path) { path = wholePathFrom(folder, path); };
    const auto completeSource = [&](ComponentChoice& choice) {
        if (isLocalSource(choice.source)) {
            complete(choice.source);
        }
    };
    completeSource(recipe.rocm);
    std::ranges::for_each(recipe.components, completeSource);
    if (BaseBuild& base = recipe.baseBuild; recipe.buildsItsBase()) {
        complete(base.dockerfile);
        base.context = base.context.isEmpty() ? QFileInfo(base.dockerfile).path() : wholePathFrom(folder, base.context);
    }
    const TextMap copies = std::exchange(recipe.copy, {});
    for (const auto& [path, place] : copies.asKeyValueRange()) {
        if (recipe.copy.contains(wholePathFrom(folder, path))) {
            throw Error(tr("%1 is copied twice.").arg(path), tr("Copy it once, and again with a run step."));
        }
        recipe.copy[wholePathFrom(folder, path)] = place;
    }
    if (!recipe.launch.sync.isEmpty()) {
        complete(recipe.launch.sync);
    }
    std::ranges::for_each(recipe.requirements, complete);
    recipe.requirementTexts = readRequirements(recipe.requirements);
    return withPatchFilesRead(recipe, folder);
}

QStringList describeLocalFiles(const Recipe& recipe)
{
    QStringList paths;
    if (recipe.buildsItsBase()) {
        paths << recipe.baseBuild.dockerfile << recipe.baseBuild.context;
    }
    paths << (isLocalSource(recipe.rocm.source) ? recipe.rocm.source : QString());
    for (const ComponentChoice& choice : recipe.components) {
        paths << (isLocalSource(choice.source) ? choice.source : QString());
    }
    paths << recipe.requirements << recipe.requirementTexts.keys() << recipe.copy.keys();
    paths.removeAll({});
    paths.removeDuplicates();
    for (QString& path : paths) {
        if (const QString real = QFileInfo(path).canonicalFilePath(); !real.isEmpty() && real != path) {
            path = tr("%1, which is %2").arg(path, real);
        }
    }
    return paths;
}

QString withIncludesRenamed(const QString& path, const QString& text,
                            const std::function<QString(const QString&)>& nameOf)
{
    static const QRegularExpression include(
        R"re(^([ \t]*(?:--requirement[ \t=]+|--constraint[ \t=]+|-[rc][ \t]*))(?|"([^"\n]+)"|'([^'\n]+)'|(\S+)))re",
        QRegularExpression::MultilineOption);
    return replaceMatches(text, include, [&](const QRegularExpressionMatch& match) {
        return match.captured(2).contains("://")
                   ? match.captured()
                   : match.captured(1) + nameOf(wholePathFrom(QFileInfo(path).path(), match.captured(2)));
    });
}

QString sentSourcePath(const QString& component)
{
    return "sent/source-" + component;
}

QString sentSubmodulePath(const QString& component, qsizetype number)
{
    return QString("sent/submodule-%1-%2").arg(component).arg(number);
}

// A file keeps its name, in case its place is a folder.
QString sentCopyPath(const Recipe& recipe, const QString& path)
{
    static const QRegularExpression special(R"([*?\[\]\\$"'])");
    return QString("sent/copy-%1/").arg(recipe.copy.keys().indexOf(path) + 1) +
           QFileInfo(path).fileName().replace(special, "_");
}

} // namespace rockyard
