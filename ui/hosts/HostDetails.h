#pragma once

#include "ui/hosts/ClusterPanel.h"
#include "ui/hosts/GpuCard.h"
#include "ui/hosts/LoginPanel.h"

#include <QGridLayout>

namespace rockyard {

/// One host: what its login still needs, what is wrong with it, and a card for each GPU.
class HostDetails : public QWidget {
    Q_OBJECT
public:
    HostDetails(Services& services, HostBoard& board);
    void showHost(const HostBoard::Entry& entry);
    /// There its coming and going moves none of their buttons.
    void addBelowFindings(QWidget* widget);
    /// Moves the keyboard to the login's question, if there is one.
    void focusQuestion();

Q_SIGNALS:
    void loggedIn();
    void keyInstallRequested(const QString& hostName);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showState(const HostBoard::Entry& entry);
    void offerSlurm(const Host& host);
    void showHealth(const HostBoard::Entry& entry);
    void showGpus(const HostBoard::Entry& entry);
    void arrangeCards();

    Services& m_services;
    HostBoard& m_board;
    QString m_hostName;
    // What each part shows. News of other things must not wipe a password that is being typed.
    QString m_shownState;
    QStringList m_shownHealth;
    QStringList m_shownGpus;
    Banner* m_notice = new Banner("hostNotice");
    LoginPanel* m_state = new LoginPanel("hostState");
    QWidget* m_health = named("hostHealth", new QWidget);
    ClusterPanel* m_cluster = new ClusterPanel;
    QGridLayout* m_grid = new QGridLayout;
    std::vector<GpuCard*> m_cards;
    int m_columns = 0;
};

} // namespace rockyard
