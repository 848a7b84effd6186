#pragma once

#include "ui/hosts/HostDetails.h"
#include "ui/widgets/RowTable.h"

namespace rockyard {

class HostsPage : public QWidget {
    Q_OBJECT
public:
    HostsPage(Services& services, HostBoard& board);
    void addHost();

Q_SIGNALS:
    void starterRequested(const QString& hostName);
    void recipesRequested(const QString& hostName);

private:
    void showRows();
    void showSelected();
    void editHost(const std::optional<Host>& existing);
    void removeSelected();

    Services& m_services;
    HostBoard& m_board;
    Banner* m_problem = new Banner("hostsProblem");
    QLineEdit* m_search = makeLineEdit("hostSearch", tr("Search"));
    RowTable* m_table =
        new RowTable("hostTable", {tr("Name"), tr("State"), tr("GPUs"), tr("Engine"), tr("Free disk"), tr("Tags")});
    QWidget* m_selected = new QWidget;
    QLabel* m_name = makeLabel({}, TextStyle::Heading);
    QLabel* m_summary = makeParagraph({}, TextStyle::Muted);
    QPushButton* m_reconnect = makeButton("reconnect", tr("Reconnect"));
    QPushButton* m_edit = makeButton("editHost", tr("Edit…"));
    QPushButton* m_remove = makeButton("removeHost", tr("Remove…"));
    QPushButton* m_chooseRecipe = makeButton("chooseRecipe", tr("Build here…"));
    QPushButton* m_buildStarter = makePrimaryButton("buildStarter", tr("Build hip-starter"), "builds");
    HostDetails* m_details;
};

} // namespace rockyard
