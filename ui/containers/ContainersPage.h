#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/terminal/ShellTab.h"
#include "ui/widgets/RowTable.h"

#include <QStackedWidget>

namespace rockyard {

/// The containers that the user launched, on every host that is ready.
class ContainersPage : public QWidget {
    Q_OBJECT
public:
    ContainersPage(Services& services, HostBoard& board);
    void refresh();

Q_SIGNALS:
    void buildsRequested();
    void shellRequested(const rockyard::ShellTarget& target);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    using Change = std::function<void(const HostSession&, const std::stop_token&)>;
    Task readHosts(const QStringList& names);
    /// Makes the change, then lists the host's containers.
    void updateHost(const QString& hostName, const Change& change);
    void showRows();
    const Container* selected() const;
    void openShell(bool asRoot);
    void stopSelected();
    void removeSelected();

    Services& m_services;
    HostBoard& m_board;
    std::map<QString, std::vector<Container>> m_containers;
    Task m_refreshing;
    Banner* m_notice = new Banner("containerNotice");
    QStackedWidget* m_content = new QStackedWidget;
    RowTable* m_table =
        new RowTable("containerTable", {tr("Name"), tr("State"), tr("Host"), tr("Image"), tr("Created")});
    QPushButton* m_stop = makeButton("stopContainer", tr("Stop…"));
};

} // namespace rockyard
