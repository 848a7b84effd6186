#pragma once

#include "core/runs/Network.h"
#include "ui/hosts/HostBoard.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/TickList.h"

namespace rockyard {

/// Tests the network between hosts, as containers of one image would use it.
class NetworkDialog : public FormDialog {
    Q_OBJECT
public:
    NetworkDialog(Services& services, const HostBoard& board, const QStringList& hosts, QWidget* parent);

protected:
    void submit() override;

private:
    void offerImages();
    void showReadiness();
    void showNetwork(const Network& network);

    Services& m_services;
    TickList* m_hosts;
    QString m_imagesOf;
    Task m_listing;
    QComboBox* m_images = makeComboBox("networkImage", tr("Image"));
    Banner* m_state = new Banner("networkState");
    QWidget* m_findings = named("networkFindings", new QWidget);
};

} // namespace rockyard
