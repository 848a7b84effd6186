#pragma once

#include "core/logs/LogSearch.h"
#include "ui/builds/LogView.h"
#include "ui/widgets/Controls.h"

#include <QTimer>

namespace rockyard {

/// The log with its tools: search, next error and warning, follow, save.
class LogPanel : public QWidget {
    Q_OBJECT
public:
    LogPanel();

    /// `fileName` is offered for saving.
    void setLog(const std::shared_ptr<const LogFile>& log, bool dropBrightRed, const QString& fileName);
    /// Shows `end` in the place of the log's latest lines, until that has `wholeBytes`.
    void showEndMeanwhile(const std::shared_ptr<const LogFile>& end, bool dropBrightRed, qint64 wholeBytes);
    void setProblemPatterns(const LogPattern& error, const LogPattern& warning);
    void setSteps(const StepSet& steps);
    void takeInNewRows();
    void showRow(qint64 row) { m_view->showRow(row); }
    bool isFollowing() const { return m_follow->isChecked(); }
    /// The keys work anywhere in `page`.
    void addShortcuts(QWidget* page);

Q_SIGNALS:
    void failed(const rockyard::Error& error);
    void saved(const QString& path);

private:
    void chooseView();
    void focusSearch();
    void chooseFileToSave();
    void restartSearch();
    void countNewRows();
    void goToMatch(bool backwards);
    void goToProblem(const std::optional<LogPattern>& pattern, bool backwards, const QString& ifNone);
    void goTo(const LogSearch& search, bool backwards, const QString& ifNone);
    void showStatus(const QString& text, const QString& explanation = {});

    LogView* m_view = new LogView;
    LogView* m_end = named("logEnd", new LogView);
    qint64 m_wholeBytes = 0;
    QLabel* m_arrival = named("logArrival", makeLabel({}, TextStyle::Muted));
    QLineEdit* m_query = makeLineEdit("logSearch", tr("Search the log"), tr("Search the log"));
    QPushButton* m_matchCase;
    QPushButton* m_isExpression;
    QPushButton* m_follow;
    QLabel* m_status = named("logStatus", makeLabel({}, TextStyle::Muted));
    QTimer* m_typingPause = new QTimer(this);
    QString m_fileName;
    std::optional<LogSearch> m_search;
    std::optional<LogPattern> m_error;
    std::optional<LogPattern> m_warning;
    Task m_counting;
    Task m_finding;
    bool m_isCounting = false;
    qint64 m_rowsCounted = 0;
    qint64 m_matches = 0;
};

} // namespace rockyard
