#pragma once

#include "core/builds/Progress.h"
#include "ui/widgets/Banner.h"

#include <QGridLayout>

namespace rockyard {

Tone jobTone(JobState state);

/// How a build ended, or that it runs: its diagnosis, image, versions, checks and warnings.
class BuildReport : public QWidget {
    Q_OBJECT
public:
    /// `changes` goes between the outcome and the facts.
    explicit BuildReport(QWidget* changes);
    /// False if it looks as it did.
    bool showJob(const Job& job, const Progress& progress);

Q_SIGNALS:
    void startRequested();
    void spaceRequested();
    void failedLineRequested();
    void shellRequested();
    void bisectionRequested();

private:
    bool showOutcome(const Job& job, const Progress& progress);
    void showFacts(const Job& job);
    void addRow(const QString& heading, Tone state, const QString& text, const QString& code = {});

    Banner* m_outcome = new Banner("buildOutcome");
    QGridLayout* m_facts = new QGridLayout;
    QStringList m_shownOutcome;
    using Facts = std::tuple<QString, JobState, BuildRecord, QStringList, QString>;
    Facts m_shownFacts;
    int m_rows = 0;
    QString m_lastHeading;
};

} // namespace rockyard
