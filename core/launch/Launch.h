#pragma once

#include "core/launch/Containers.h"

namespace rockyard {

struct LaunchRequest {
    QString image;
    QString gpus = "all";
    QString containerName; ///< Empty for one made from the user's and the image's names.
    QString imageId;       ///< When known, this very image is launched, wherever its tag has moved since.
};

struct Launched {
    QString container;
    QStringList devices; ///< Those that were seen to open inside.
    QStringList notes;
};

/// Starts a lasting container for the host's user. One launched before from the same image and settings is reused.
Launched launchContainer(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop);

/// One command in a container that is removed afterwards.
class OneOffRun {
public:
    OneOffRun(HostSession host, const LaunchRequest& request, const QStringList& command,
              std::optional<TerminalSize> terminal, const std::stop_token& stop);

    const QStringList& engineCommand() const { return m_words; }
    const QStringList& notes() const { return m_notes; }
    Channel start(const std::stop_token& stop) const;
    /// Closing the channel does not prove that the command has ended.
    void kill() const;

private:
    HostSession m_host;
    std::optional<TerminalSize> m_terminal;
    QString m_name;
    QString m_workspace;
    QStringList m_words;
    QStringList m_notes;
};

} // namespace rockyard
