#pragma once

#include "ui/builds/JobBoard.h"
#include "ui/builds/RangeBar.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace rockyard {

Cell verdictCell(const Trial& trial);
Tone bisectionTone(const Bisection& bisection);

/// One search: its range, its trials, and its result.
class BisectionView : public QWidget {
    Q_OBJECT
public:
    BisectionView();
    void showBisection(const Bisection& bisection, const JobBoard& jobs);

Q_SIGNALS:
    void stopRequested(const QString& id);
    void continueRequested(const QString& id);
    void deleteRequested(const QString& id, bool withJobs);
    void jobChosen(const rockyard::Job& job);

private:
    void showOutcome(const Bisection& bisection);
    void showTrials(const Bisection& bisection, const JobBoard& jobs);
    void openLog();

    QString m_id;
    QString m_host;
    bool m_hasEnded = false;
    QStringList m_shownOutcome;
    std::map<QString, Job> m_lastJobs; ///< By version.
    QLabel* m_title = makeLabel({}, TextStyle::Heading);
    QPushButton* m_stop = makeDangerButton("stopSearch", tr("Stop…"));
    QPushButton* m_continue = makePrimaryButton("continueSearch", tr("Continue"));
    QPushButton* m_delete = makeDangerButton("deleteSearch", tr("Delete…"));
    QPushButton* m_copy = makePrimaryButton("copyFinding", tr("Copy for a bug report"), "copy");
    QPushButton* m_log = makeButton("trialLog", tr("Open its log"));
    Banner* m_outcome = new Banner("searchOutcome");
    RangeBar* m_range = new RangeBar;
    QLabel* m_goodEnd = makeLabel({}, TextStyle::Muted);
    QLabel* m_badEnd = makeLabel({}, TextStyle::Muted);
    QTabWidget* m_tabs = named("searchTabs", new QTabWidget);
    RowTable* m_trials =
        new RowTable("trialTable", tr("The versions that were tried"), {tr("Version"), tr("Verdict"), tr("Why")});
    QPlainTextEdit* m_finding = named("finding", new QPlainTextEdit);
};

} // namespace rockyard
