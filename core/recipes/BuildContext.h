#pragma once

#include "core/model/Recipe.h"

namespace rockyard {

/// Where a stage keeps the files that it has taken from the context.
inline constexpr const char* scriptFolder = "/opt/rockyard/lib/";
/// Of those that stand in a Dockerfile, whose lines then have at most 160 characters.
inline constexpr int longestCommand = 145;

/// The files beside a Dockerfile: helpers/ from resources/scripts/recipes, and the recipe's own steps/ and patches/.
class BuildContext {
public:
    /// Builds get the helpers without their comments, so that a reworded one compiles nothing.
    explicit BuildContext(bool withComments) : m_withComments(withComments) {}

    /// Returns its path in a stage. A command that names that path gets the file.
    QString add(const QString& path, const QString& text);
    /// Returns the command that runs them.
    QString addScript(const QString& name, const QStringList& commands);
    /// The commands themselves if they read well in a Dockerfile, or else the call of a script.
    QStringList shortened(const QString& name, const QStringList& commands);
    /// The files that these commands name, however indirectly, by their paths in the context.
    TextMap filesUsedBy(const QStringList& commands);

    const TextMap& files() const { return m_files; }

private:
    bool m_withComments;
    TextMap m_files;
};

/// Those of docs/catalog-entries.md that are files. A user's commands may call these from any script, so they get them
/// all.
QStringList documentedHelpers();

/// Commands that write `text` to `path`. Each is short enough for a step.
QStringList fileWritingCommands(const QString& path, const QString& text);

} // namespace rockyard
