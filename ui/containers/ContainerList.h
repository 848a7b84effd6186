#pragma once

#include "ui/containers/ContainerDetails.h"
#include "ui/launch/Launcher.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/RowButtons.h"
#include "ui/widgets/RowTable.h"

#include <QStackedWidget>

namespace rockyard {

/// The containers of all hosts, and what can be done with them.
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
    QWidget* makeActions();
    std::vector<RowButtons::Button> rowButtonsOf(const QString& key);
    /// Hosts answer one by one, and the table is made anew once for all that came together.
    void showRowsSoon();
    void showRows();
    void showSelected();
    const Container* find(const QString& key) const;
    /// Null unless exactly one is selected.
    const Container* selected() const;
    std::vector<Container> selection() const;
    void openTab(ShellTarget::Kind kind, bool asRoot);
    void change(const std::vector<Container>& containers, const QString& doing, const Change& change);
    void startOrStop();
    void start(const std::vector<Container>& containers, const std::function<void()>& proceed);
    void updateImage();
    void remove();

    Services& m_services;
    HostBoard& m_board;
    TerminalTabs& m_terminals;
    Banner& m_notice;
    std::map<QString, std::vector<Container>> m_containers;
    std::map<QString, std::map<QString, qint64>> m_sizes;
    std::map<QString, QStringList> m_outdated;
    QTimer m_redraw;
    QString m_filter;
    bool m_onlyOurs = false;
    RowTable* m_table = new RowTable("containerTable", tr("Containers"),
                                     {tr("Name"), tr("State"), tr("Host"), tr("Owner"), tr("Image"), tr("GPUs"),
                                      tr("Disk"), tr("Created"), tr("Quick actions")});
    QLabel* m_title = named("containerTitle", new ElidedLabel({}, TextStyle::Heading));
    QWidget* m_actions = nullptr;
    QWidget* m_forOne = new QWidget;
    ContainerDetails* m_details;
    ContainerLinks* m_links;
    QPushButton* m_startOrStop = makeButton("startOrStop", {});
    QPushButton* m_update = makeButton("updateContainer", tr("Update…"));
    QPushButton* m_more = makeButton("moreContainerActions", tr("More…"));
};

} // namespace rockyard
