#pragma once

#include "core/images/DiskSpace.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/TickList.h"

namespace rockyard {

/// Lists what could be freed on a host, and deletes what the user ticks.
class DiskDialog : public FormDialog {
    Q_OBJECT
public:
    DiskDialog(Services& services, QString hostName, QWidget* parent);

protected:
    void submit() override;

private:
    /// With no ids it only lists.
    void freeAndList(const QStringList& ids);
    void showReport(const DiskReport& report);
    void showChoice();

    Services& m_services;
    QString m_hostName;
    std::optional<qint64> m_freeBytes;
    QLabel* m_summary = named("diskSummary", makeParagraph());
    std::vector<Reclaimable> m_shown;
    TickList* m_items =
        new TickList("reclaimable", tr("What can be freed"), {tr("What"), tr("Frees up to"), tr("What it is")});
};

} // namespace rockyard
