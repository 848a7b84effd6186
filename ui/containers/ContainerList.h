#pragma once

#include "ui/launch/Launcher.h"
#include "ui/widgets/RowTable.h"

#include <QStackedWidget>

namespace rockyard {

/// The containers of all hosts, and what can be done with one.
class ContainerList : public QStackedWidget {
    Q_OBJECT
public:
    /// `notice` gets what there is to say, and must outlive the list.
    ContainerList(Services& services, HostBoard& board, TerminalTabs& terminals, Banner& notice);

    Task read(const QStringList& hosts);
    void setFilter(const QString& text, bool onlyOurs);

Q_SIGNALS:
    void imagesRequested();
    void runRequested(const rockyard::LaunchRequest& subject);

private:
    using Change = std::function<void(const HostSession&, const Container&, const std::stop_token&)>;

    QWidget* makeTableArea();
    void showRows();
    void showSelected();
    const Container* selected() const;
    void openTab(ShellTarget::Kind kind, bool asRoot);
    void change(const Container& container, const QString& doing, const Change& change);
    void startOrStop();
    void updateImage();
    void remove();

    Services& m_services;
    HostBoard& m_board;
    TerminalTabs& m_terminals;
    Banner& m_notice;
    std::map<QString, std::vector<Container>> m_containers;
    std::map<QString, std::map<QString, qint64>> m_sizes;
    std::map<QString, QStringList> m_outdated;
    QString m_filter;
    bool m_onlyOurs = false;
    RowTable* m_table = new RowTable(
        "containerTable", tr("Containers"),
        {tr("Name"), tr("State"), tr("Host"), tr("Owner"), tr("Image"), tr("GPUs"), tr("Disk"), tr("Created")});
    QWidget* m_actions = new QWidget;
    ContainerLinks* m_links;
    QPushButton* m_startOrStop = makeButton("startOrStop", {});
    QPushButton* m_update = makeButton("updateContainer", tr("Update…"));
};

} // namespace rockyard
