#pragma once

#include "core/model/LaunchPlan.h"
#include "core/probe/Probe.h"

namespace rockyard {

/// One command in a container that is removed afterwards.
class OneOffRun {
public:
    /// Without a command it runs that of the settings.
    OneOffRun(const Folders& folders, HostSession host, LaunchRequest request, const QStringList& command,
              std::optional<TerminalSize> terminal, const std::stop_token& stop);

    /// For the user to run.
    const QStringList& engineCommand() const { return m_words; }
    const QStringList& notes() const { return m_plan.notes; }
    Channel start(Services& services, const std::stop_token& stop) const;
    /// Closing the channel does not prove that the command has ended.
    void kill() const;

    /// It has to be sent before the start.
    const std::optional<QString>& syncedFolder() const { return m_syncedFolder; }

private:
    std::optional<QString> m_syncedFolder;
    HostSession m_host;
    std::optional<TerminalSize> m_terminal;
    QString m_name;
    LaunchPlan m_plan;
    QStringList m_words;
    QStringList m_arguments; ///< Those after `run`, without the variables.
    LaunchOptions m_options; ///< With the image's variables.
};

} // namespace rockyard
