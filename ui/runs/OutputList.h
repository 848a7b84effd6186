#pragma once

#include "core/inventory/Services.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"

#include <QElapsedTimer>

namespace rockyard {

/// What a run has written to ROCKYARD_OUTPUT, kept fresh while it runs.
class OutputList : public QWidget {
    Q_OBJECT
public:
    explicit OutputList(Services& services);
    void showJob(const Job& job);

Q_SIGNALS:
    /// With -1 if they can't be listed.
    void counted(int files);

private:
    void read();
    void showFiles(std::vector<Row> rows, const QString& summary, bool hasFailed);

    Services& m_services;
    Job m_job;
    QElapsedTimer m_age;
    bool m_isReading = false;
    Task m_reading;
    QLabel* m_summary = named("outputSummary", makeParagraph({}, TextStyle::Muted));
    QPushButton* m_retry = makeButton("listOutputsAgain", tr("Try again"), "refresh");
    RowTable* m_files = new RowTable("outputTable", tr("Outputs"), {tr("File"), tr("Size")});
};

} // namespace rockyard
