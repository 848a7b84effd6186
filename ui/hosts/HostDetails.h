#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Banner.h"

#include <QGridLayout>

namespace rockyard {

/// One host: what its login still needs or what is wrong with it, and a card for each GPU.
class HostDetails : public QWidget {
    Q_OBJECT
public:
    HostDetails(Services& services, HostBoard& board);
    void showHost(const HostBoard::Entry& entry);

private:
    void showState(const HostBoard::Entry& entry);
    void askToTrust(const UnknownHostKey& question);
    void askForPassphrase(const LockedKey& question);
    void showGpus(const std::vector<Gpu>& gpus);

    Services& m_services;
    HostBoard& m_board;
    QString m_hostName;
    QString m_shownState;
    bool m_userIsAnswering = false;
    Banner* m_notice = new Banner("hostNotice");
    Banner* m_state = new Banner("hostState");
    QGridLayout* m_cards = new QGridLayout;
};

} // namespace rockyard
