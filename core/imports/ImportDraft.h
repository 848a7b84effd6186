#pragma once

#include "core/model/Recipe.h"

namespace rockyard {

struct LeftOut {
    QString what;
    QString why;
};

/// A recipe on its way from another tool's file. Its words may hold the marks of ShellWords.
struct ImportDraft {
    QString project;        ///< The folder of this computer that the file belongs to, if known.
    TextMap shellVariables; ///< What earlier lines have set.
    Recipe recipe;
    std::vector<LeftOut> leftOut;
    TextMap secretValues; ///< By variable. They are for the keychain alone.
    bool startsInProject = false;
    QStringList movedTargets; ///< Of mounts that went from the image's home to the user's.

    /// `what` is shown without its tokens.
    void leaveOut(const QString& what, const QString& why);
    /// Leaves `what` out, for the reason that `action` throws.
    void attempt(const QString& what, const std::function<void()>& action);

    // Each throws its reason for what can't become a setting.
    void addVariable(const QString& name, const QString& value);
    void addMount(const Mount& mount);
    /// From the value of --mount.
    void addMountFields(const QString& fields);
    void setWorkdir(const QString& folder);
    void addPort(const QString& port);

    /// Corrects what only the whole shows: a secret that another setting repeats, and a path that has moved.
    void finish();

    /// After `text`, as far as a recipe's name allows.
    void nameAfter(const QString& text);

private:
    void addSync(const QString& folder, const Mount& mount);
};

/// For ImportDraft::attempt.
[[noreturn]] void refuseSetting(const QString& why);
/// Refuses a word with a value that only a shell would know.
void requireKnownWord(const QString& word);

} // namespace rockyard
