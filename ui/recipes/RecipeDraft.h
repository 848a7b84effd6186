#pragma once

#include "core/recipes/RecipeLibrary.h"

namespace rockyard {

/// A recipe that the window has open, with its unsaved edits.
struct RecipeDraft {
    QString label;
    QString path; ///< Empty for a new one, or one taken from a build.
    QString savedText;
    QString text;
    std::optional<QString> review; ///< As findReview gives it.

    bool isEdited() const { return text != savedText; }
    bool isStarter() const { return path.startsWith(':'); }
    bool hasFile() const { return !path.isEmpty() && !isStarter(); }
    /// Its file is among the user's recipes.
    bool isOwn(const Folders& folders) const;
    bool isFromElsewhere(const Folders& folders) const { return hasFile() && !isOwn(folders); }
    /// Where its paths start.
    QString folder(const Folders& folders) const;

    // These read the files that the recipe names, so they are for a task.

    /// Empty while `version` of its text is malformed.
    QString reviewKeyOf(const QString& version, const Folders& folders, const Catalog& catalog) const;
    /// The user wrote it, or has approved it as it is or as it was before their edits.
    bool isTrusted(const Folders& folders, const Catalog& catalog) const;
    /// For a file that is to hold `version`, which stems from this recipe.
    std::optional<QString> reviewFor(const QString& version, const Folders& folders, const Catalog& catalog) const;
};

} // namespace rockyard
