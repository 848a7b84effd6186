#pragma once

#include "core/fleet/ImageCopy.h"
#include "ui/hosts/HostBoard.h"
#include "ui/widgets/FormDialog.h"

#include <QCheckBox>
#include <QTreeWidget>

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
    QStringList tickedHosts() const;
    void tickShown(Qt::CheckState state);

    Services& m_services;
    CopyRequest m_request;
    QLineEdit* m_search = makeLineEdit("copySearch", tr("A name, a tag or a GPU"));
    QTreeWidget* m_hosts = new QTreeWidget;
    QCheckBox* m_useRegistry = new QCheckBox(tr("Through a registry"));
};

} // namespace rockyard
