#pragma once

#include "core/model/Job.h"
#include "ui/widgets/Banner.h"

#include <QGridLayout>

namespace rockyard {

Tone jobTone(JobState state);

/// How a build ended, or that it runs: its diagnosis, image, versions, checks and warnings.
class BuildReport : public QWidget {
    Q_OBJECT
public:
    BuildReport();
    void showJob(const Job& job);

private:
    void showOutcome(const Job& job);
    void addRow(const QString& heading, Tone state, const QString& text, const QString& code = {});

    Banner* m_outcome = new Banner("buildOutcome");
    QGridLayout* m_facts = new QGridLayout;
    int m_rows = 0;
    QString m_lastHeading;
};

} // namespace rockyard
