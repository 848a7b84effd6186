#pragma once

#include "core/launch/ShellAccess.h"
#include "core/launch/Shells.h"
#include "ui/files/SyncDialog.h"
#include "ui/terminal/ContainerLinks.h"
#include "ui/terminal/LaunchNotice.h"
#include "ui/terminal/TerminalPanel.h"

#include <QTimer>

namespace rockyard {

/// A terminal joined to a shell, or to a container's log. A shell that tmux keeps outlasts the tab.
class ShellTab : public QWidget {
    Q_OBJECT
public:
    ShellTab(Services& services, PortBoard& ports, ShellTarget target);
    ~ShellTab() override;

    QString title() const;
    TerminalView& view() { return m_panel->view(); }
    /// For the tab bar's corner. It goes with the tab.
    QWidget* tools() const { return m_tools; }
    /// True while it is starting a container for this very target.
    bool isLaunching(const ShellTarget& target) const
    {
        return m_busy && !m_channel && target.kind == ShellTarget::Kind::Launch && m_target == target;
    }
    const KeptShell& shell() const { return m_shell; }
    const ShellTarget& target() const { return m_target; }
    /// For a worker: the programs that would end with the tab. Null if its shell would go on, or if it has none.
    std::function<QStringList(const std::stop_token&)> programsAtRisk() const;
    /// Another shell in the same place.
    ShellTarget twin() const;
    void open();
    /// Goes back to a shell of an earlier run. It starts no container.
    void resume(const KeptShell& shell);
    /// Tries at once, if it has yet to get back to its shell.
    void hurry();
    /// Frees this computer's ports that led to its allocation, if it has one.
    void closeTunnels();

Q_SIGNALS:
    /// It is about to start a shell that tmux may keep.
    void shellNamed();
    void shellIsNotKept();
    void opened();
    void ended();
    /// For the edits that were made at the failure of that build.
    void patchRequested(const QString& jobId);
    void shellRequested(const rockyard::ShellTarget& target);

private:
    void makeTools(PortBoard& ports);
    /// On the worker's thread: these reach the tab only through `task`.
    static int runShell(ShellTab* tab, Services& services, const ShellTarget& target, const KeptShell& shell,
                        TerminalSize size, Visit visit, const TaskContext& task);
    static int runLog(ShellTab* tab, Services& services, const ShellTarget& target, const TaskContext& task);

    void adopt(const ShellAccess& access);
    void join(const HostSession& host, const Channel& channel, KeptShell::Start start);
    void showContainer(const HostSession& host);
    void fetchHistory();
    void showLastWords(const QByteArray& lines);
    void finish(int status);
    void fail(const Error& error, bool mayPass);
    void askAboutGpus(const Error& taken);
    void askAboutSync(const Error& large);
    void leave();
    void offerOpening(const QString& verb);

    Services& m_services;
    ShellTarget m_target;
    KeptShell m_shell;
    Banner* m_banner = new Banner("shellBanner");
    LaunchNotice* m_notice;
    TerminalPanel* m_panel = new TerminalPanel;
    QWidget* m_tools = new QWidget;
    ContainerLinks* m_links = nullptr;
    SyncButton* m_sync = new SyncButton;
    QString m_workFolder;
    QPushButton* m_rootShell = makeButton("rootShellHere", tr("Root shell"));
    Channel m_channel;
    std::weak_ptr<Connection> m_keeper; ///< Set while tmux keeps the shell.
    Task m_fetching;
    QTimer m_retry;
    Reconnection m_reconnection;
    std::optional<HostSession> m_fleeting; ///< Set while the shell would end with the connection.
    bool m_busy = false;
};

} // namespace rockyard
