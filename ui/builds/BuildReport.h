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
    /// `changes` goes above the facts.
    explicit BuildReport(QWidget* changes);
    /// False if it looks as it did.
    bool showJob(const Job& job, const Progress& progress);
    /// Takes the height that it needs, but of `room` no more than its outcome leaves. The advice is never cut.
    void fitInto(int room);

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
    QScrollArea* m_details;
    QGridLayout* m_facts = new QGridLayout;
    QStringList m_shownOutcome;
    using Facts = std::tuple<QString, JobState, BuildRecord, QStringList, QString>;
    Facts m_shownFacts;
    bool m_quotesLog = false;
    int m_rows = 0;
    QString m_lastHeading;
};

} // namespace rockyard
