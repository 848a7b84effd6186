#pragma once

#include "ui/terminal/ShellKeeper.h"
#include "ui/terminal/ShellTab.h"
#include "ui/widgets/Preferences.h"

#include <QStackedWidget>
#include <QTabWidget>

namespace rockyard {

/// The open shells. Hidden while there are none.
class TerminalTabs : public QTabWidget {
    Q_OBJECT
public:
    TerminalTabs(Services& services, Preferences& preferences);

    void openShell(const ShellTarget& target);
    /// Opens a tab for each shell that the last window left running.
    void resumeShells();
    /// These hosts can be reached.
    void catchUpWith(const QStringList& hosts);
    /// Calls `done` with a line for each tab in which quitting would end something. Returns false, and calls nothing,
    /// if it is plain at once that there is none.
    bool findProgramsAtRisk(const std::function<void(const QStringList&)>& done);
    void closeCurrentTab();
    PortBoard& ports() { return *m_ports; }
    void setEnlarged(bool enlarged) { m_enlarge->setChecked(enlarged); }

Q_SIGNALS:
    /// A container may have been made, started or stopped.
    void containersChanged(const QString& host);
    void patchRequested(const QString& jobId);
    /// The user wants the terminal to fill the window, or no longer.
    void enlargedChanged(bool enlarged);

protected:
    void tabRemoved(int index) override;

private:
    ShellTab* tabAt(int index) const { return static_cast<ShellTab*>(widget(index)); }
    ShellTab* addShellTab(const ShellTarget& target);
    void closeShellTab(ShellTab* tab);
    void showTitle(ShellTab* tab);
    void addCloseButton(ShellTab* tab);
    void showCurrentTools();

    Services& m_services;
    Preferences& m_preferences;
    PortBoard* m_ports;
    ShellKeeper* m_keeper;
    Task m_search;
    /// As wide as the widest tab's tools, so that a change of tab moves no tab.
    QStackedWidget* m_tools = new QStackedWidget;
    QPushButton* m_enlarge =
        makeToolButton("enlargeTerminal", {}, themedIcon("enlarge"), tr("Fill the window (Ctrl+Shift+M)"));
};

} // namespace rockyard
