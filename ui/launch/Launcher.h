#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/terminal/TerminalTabs.h"

namespace rockyard {

/// Its name, or for the one that keeps an image's last settings, words that say so.
QString profileTitle(const LaunchProfile& profile);

/// What every page calls to get a shell: at once, from a profile, or by way of the launch sheet.
class Launcher : public QObject {
    Q_OBJECT
public:
    Launcher(Services& services, HostBoard& board, TerminalTabs& terminals);

    TerminalTabs& terminals() { return m_terminals; }
    /// The most recent first.
    const std::vector<LaunchProfile>& profiles() const { return m_profiles; }

    /// It leaves other users their GPUs, and opens the sheet where something is yet to be chosen. A profile with a name
    /// becomes the most recent.
    void launch(const LaunchProfile& profile);
    /// The profile may lack a name, and its request an image.
    void openSheet(const LaunchProfile& profile);
    /// Asks for the sheet of a run, which starts from the subject's most recent launch.
    void offerRun(const LaunchRequest& subject);

Q_SIGNALS:
    void runRequested(const rockyard::LaunchProfile& start);
    void profilesChanged();
    void launched(const QString& host, const QString& image);

private:
    void readProfiles();
    void open(const LaunchRequest& request);
    LaunchProfile withUnsavedValues(LaunchProfile profile) const;
    QMap<QString, QString> unsavedValuesOf(const LaunchProfile& profile) const;

    Services& m_services;
    const HostBoard& m_board;
    TerminalTabs& m_terminals;
    QMap<QStringList, QMap<QString, QString>> m_unsavedValues; ///< By host and profile, while the window is open.
    std::vector<LaunchProfile> m_profiles;
    Task m_reading;
};

} // namespace rockyard
