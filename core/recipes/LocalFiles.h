#pragma once

#include "core/model/Recipe.h"

/// What a recipe takes from this computer.
namespace rockyard {

/// With its patches and requirements read, and whole paths in place of those that start at `folder`.
Recipe withLocalFiles(Recipe recipe, const QString& folder);

/// Every path of this computer whose content a build of it sends to the host, with what a link stands for.
QStringList describeLocalFiles(const Recipe& recipe);

/// The text of one of `requirementTexts`, with each file that it includes named by `nameOf` its whole path.
QString withIncludesRenamed(const QString& path, const QString& text,
                            const std::function<QString(const QString&)>& nameOf);

/// Where a build's context has them.
QString sentSourcePath(const QString& component);
QString sentSubmodulePath(const QString& component, qsizetype number);
QString sentCopyPath(const Recipe& recipe, const QString& path);

} // namespace rockyard
