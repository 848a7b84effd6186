#pragma once

#include "core/inventory/Import.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/TickList.h"

namespace rockyard {

/// Shows what importing a file would do, row by row, and imports the rows that are ticked.
class ImportDialog : public FormDialog {
    Q_OBJECT
public:
    ImportDialog(const Services& services, const QString& path, QWidget* parent);

Q_SIGNALS:
    void imported(const QString& summary, const QString& firstName);

protected:
    void submit() override;

private:
    void showPlan();
    void countTicks();
    void keepTicks();
    OnDifference choice() const { return m_replace->isChecked() ? OnDifference::TakeFile : OnDifference::KeepMine; }

    const Services& m_services;
    HostFile m_file;
    std::vector<Host> m_inventory;
    QLabel* m_summary = named("importSummary", makeParagraph({}, TextStyle::Muted));
    TickList* m_rows =
        new TickList("importRows", tr("Hosts in the file"),
                     {tr("Name"), tr("Line"), tr("Result"), tr("Destination"), tr("Tags"), tr("Remark")});
    Banner* m_badRows = new Banner("badRows");
    QCheckBox* m_all = new QCheckBox(tr("All"));
    QCheckBox* m_replace = makeCheckBox("replaceHosts", tr("Where a host differs, take the file's settings"));
};

} // namespace rockyard
