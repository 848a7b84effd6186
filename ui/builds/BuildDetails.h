#pragma once

#include "core/base/Task.h"
#include "core/builds/Build.h"
#include "ui/builds/BuildReport.h"
#include "ui/builds/LogView.h"
#include "ui/terminal/ShellTab.h"

namespace rockyard {

/// One build: its report, its live log, and what can be done with it.
class BuildDetails : public QWidget {
    Q_OBJECT
public:
    explicit BuildDetails(Services& services);
    /// Starts following the log if this is another job than before.
    void showJob(const Job& job);

Q_SIGNALS:
    void jobChanged(const rockyard::Job& job);
    void editRequested(const rockyard::Job& job);
    void buildRequested(const rockyard::BuildRequest& request);
    void shellRequested(const rockyard::ShellTarget& target);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void followLog();
    void fitReport();
    void chooseGpus();
    void cancel();
    void buildAgain(bool exactly);
    void saveLog(const QString& path);
    void saveLock(const QString& path);

    Services& m_services;
    Job m_job;
    Task m_follower;
    QLabel* m_title = makeLabel({}, TextStyle::Heading);
    QPushButton* m_cancel = makeButton("cancelBuild", tr("Cancel build"));
    QPushButton* m_edit = makeButton("editRecipe", tr("Edit recipe"), "recipes");
    QPushButton* m_launch = makePrimaryButton("launch", tr("Launch"), "terminal");
    QAction* m_launchOnSome = nullptr;
    Banner* m_notice = new Banner("buildNotice");
    BuildReport* m_report = new BuildReport;
    QScrollArea* m_reportArea = makeScrolling(m_report);
    LogView* m_log = new LogView;
};

} // namespace rockyard
