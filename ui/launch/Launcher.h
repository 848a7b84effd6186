#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/terminal/TerminalTabs.h"

namespace rockyard {

/// What every page calls to get a shell: at once, from a profile, or by way of the launch sheet.
class Launcher : public QObject {
    Q_OBJECT
public:
    Launcher(Services& services, HostBoard& board, TerminalTabs& terminals);

    TerminalTabs& terminals() { return m_terminals; }
    /// The most recent first.
    const std::vector<LaunchProfile>& profiles() const { return m_profiles; }

    /// A profile with a name becomes the most recent.
    void launch(const LaunchProfile& profile);
    /// The profile may lack a name, and its request an image.
    void openSheet(const LaunchProfile& profile);

Q_SIGNALS:
    void profilesChanged();

private:
    void readProfiles();

    Services& m_services;
    TerminalTabs& m_terminals;
    std::vector<LaunchProfile> m_profiles;
    Task m_reading;
};

} // namespace rockyard
