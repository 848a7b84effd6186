#pragma once

#include "core/images/ImageCopy.h"
#include "ui/hosts/HostBoard.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/TickList.h"

namespace rockyard {

/// Chooses the hosts that get an image.
class CopyDialog : public FormDialog {
    Q_OBJECT
public:
    CopyDialog(Services& services, const HostBoard& board, CopyRequest request, QWidget* parent);

Q_SIGNALS:
    void chosen(const rockyard::CopyRequest& request);

protected:
    void submit() override;

private:
    void showRoute();
    void tickShown(Qt::CheckState state);

    Services& m_services;
    CopyRequest m_request;
    QLineEdit* m_search = makeLineEdit("copySearch", tr("A name, a tag or a GPU"), tr("Search"));
    TickList* m_hosts = new TickList("copyHosts", tr("Hosts"), {tr("Host"), tr("GPUs"), tr("Tags")});
    QCheckBox* m_useRegistry = makeCheckBox("useRegistry", tr("Through a registry"));
};

} // namespace rockyard
