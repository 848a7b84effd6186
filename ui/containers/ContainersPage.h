#pragma once

#include "ui/containers/ContainerList.h"
#include "ui/containers/ImageList.h"
#include "ui/widgets/Preferences.h"

namespace rockyard {

/// The containers and the images of every host that is ready.
class ContainersPage : public QWidget {
    Q_OBJECT
public:
    ContainersPage(Services& services, HostBoard& board, Launcher& launcher);

    void showContainerList() { m_tabs->setCurrentWidget(m_containers); }
    void showImages() { m_tabs->setCurrentWidget(m_images); }
    void askForPull();

Q_SIGNALS:
    void recipeRequested(const QString& host, const QString& image);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh();
    /// Only what is on the screen.
    Task read(const QStringList& hosts);
    void applyFilter();
    void askForCopy(const QString& host, const QString& image);
    void push(const QString& host, const QString& image);

    Services& m_services;
    HostBoard& m_board;
    Task m_refreshing;
    Banner* m_notice = new Banner("containerNotice");
    QLineEdit* m_search = makePageSearch(this, "containerSearch", tr("Search"));
    QCheckBox* m_onlyOurs = remembered(makeCheckBox("onlyMine", tr("Only mine")));
    QVBoxLayout* m_copies = new QVBoxLayout;
    QTabWidget* m_tabs = remembered(named("containerTabs", new QTabWidget));
    ContainerList* m_containers;
    ImageList* m_images;
};

} // namespace rockyard
