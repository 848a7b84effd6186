#pragma once

#include "core/inventory/Services.h"

/// What a user has changed in a component's source, in a shell at its failure, as a patch for the recipe.
namespace rockyard {

struct SourceEdit {
    QString path;       ///< In the source.
    bool isNew = false; ///< The user's own file, or one that a command of theirs has made.
    QString patch;
};

struct SourceEdits {
    QString component;
    QString recipePath;
    QString patchPath;
    std::vector<SourceEdit> files;
    QStringList leftOut; ///< What the build made, a crowd of new files, and what is no text of up to a megabyte.

    QString patchOf(const QStringList& paths) const;
};

/// The one whose source the failed step had, with all its patches. Empty if there is none.
QString patchableComponent(const Job& job);

/// Throws if there are none.
SourceEdits readSourceEdits(Services& services, const Job& job, const std::stop_token& stop);

/// Writes those files' patch beside the recipe, and names it there. It replaces one that was kept from this build
/// before.
void keepAsPatch(const Folders& folders, const Job& job, const SourceEdits& edits, const QStringList& paths);

} // namespace rockyard
