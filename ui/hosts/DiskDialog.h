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
    void free(const QStringList& ids);
    /// `done` starts the summary.
    void list(const QString& done = {});
    void showReport(const DiskReport& report, const QString& done);
    void addHeading(const QString& text);
    void showChoice();
    QStringList tickedIds() const;

    Services& m_services;
    QString m_hostName;
    QLabel* m_summary = named("diskSummary", makeParagraph());
    QLabel* m_total = named("diskTotal", makeLabel({}));
    DiskReport m_shown;
    TickList* m_items = new TickList("reclaimable", tr("What can be freed"),
                                     {tr("What"), tr("Frees"), tr("Size"), tr("Age"), tr("What it is")});
};

} // namespace rockyard
