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
    void counted(int files);

private:
    Services& m_services;
    QString m_shown; ///< The job and its state.
    QElapsedTimer m_age;
    bool m_isReading = false;
    Task m_reading;
    QLabel* m_summary = named("outputSummary", makeParagraph({}, TextStyle::Muted));
    RowTable* m_files = new RowTable("outputTable", tr("Outputs"), {tr("File"), tr("Size")});
};

/// Fetches the outputs of these runs to `folder`, each in a folder of its own if there are several. `notice` shows how
/// far it is, and asks before a file is replaced.
void fetchWithNotice(Services& services, const std::vector<Job>& runs, const QString& folder, Banner* notice,
                     bool replaces = false);

} // namespace rockyard
