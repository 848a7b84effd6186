#pragma once

#include "ui/terminal/ShellTab.h"
#include "ui/widgets/Preferences.h"

#include <QLockFile>

namespace rockyard {

/// Remembers each shell that tmux keeps, until its server has been ended. So tabs return after a quit or a crash, and
/// one that was closed while its host was away is ended later.
class ShellKeeper : public QObject {
    Q_OBJECT
public:
    struct Kept {
        ShellTarget target;
        KeptShell shell;
    };

    ShellKeeper(Services& services, Preferences& preferences, QObject* parent);

    /// The oldest first. Those of another open window are left to it.
    std::vector<Kept> earlierShells();
    void remember(const ShellTarget& target, const KeptShell& shell);
    void forget(const KeptShell& shell);
    /// Ends the shell, now or once its host answers.
    void end(const KeptShell& shell);
    void endClosedShellsOn(const QStringList& hosts);
    bool isEnding() const { return !m_ending.isEmpty(); }

private:
    /// False if another window has that shell.
    bool claim(const QString& server);
    QStringList servers();

    Services& m_services;
    Preferences& m_preferences;
    std::map<QString, QLockFile> m_claims;
    QSet<QString> m_ending;
};

} // namespace rockyard
