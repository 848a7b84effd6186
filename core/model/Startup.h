#pragma once

#include <QStringList>

namespace rockyard {

/// What a new container runs for its user. Each function gives the words to run in it.
struct Startup {
    QString setup;          ///< Shell text, which runs once before all else.
    QString command;        ///< Shell text, with the entrypoint. Empty for just a shell.
    QStringList entrypoint; ///< The image's, where it is wanted.

    bool isEmpty() const { return setup.isEmpty() && command.isEmpty(); }
    /// For a container that ends with its command. `given` takes the place of ours.
    QStringList once(const QStringList& given) const;
    /// The same, where the command is given later, as further words or none.
    QStringList beforeArguments() const;
    /// A shell follows the command. A container that `lasts` remembers that it is set up.
    QStringList beforeShell(bool lasts) const;
    /// For a container that lasts.
    QStringList setupAlone() const;
};

/// True for `bash` and its kin with nothing to run.
bool isBareShell(const QStringList& words);

} // namespace rockyard
