#pragma once

#include "core/builds/Build.h"
#include "core/builds/FailureShell.h"
#include "core/builds/Progress.h"
#include "ui/builds/BuildReport.h"
#include "ui/builds/ChangesPanel.h"
#include "ui/builds/JobFollower.h"
#include "ui/builds/StepList.h"
#include "ui/launch/LaunchButton.h"
#include "ui/widgets/ElidedLabel.h"

namespace rockyard {

/// One build: its report, its live log, and what can be done with it.
class BuildDetails : public QWidget {
    Q_OBJECT
public:
    /// `steps` and the keys of `page` control the log too.
    BuildDetails(Services& services, Launcher& launcher, StepList* steps, QWidget* page);
    /// Starts following it if this is another job than before.
    void showJob(const Job& job, const Progress& progress, const std::optional<Job>& lastGood);

    /// Its title and its buttons.
    QWidget* header() const { return m_header; }

Q_SIGNALS:
    void jobChanged(const rockyard::Job& job);
    void jobRemoved();
    void editRequested(const rockyard::Job& job);
    void buildRequested(const rockyard::BuildRequest& request);
    void comparisonRequested(const rockyard::Job& job);
    void shellRequested(const rockyard::Job& job, rockyard::Moment moment);
    void patchRequested(const QString& jobId);
    void bisectionRequested(const rockyard::Job& job);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    enum class ImageState { Named, Superseded, Lost };

    QPushButton* makeMoreButton();
    void showReport();
    void showButtons();
    void lookForImage();
    void showFailedLine();
    void fitReport();
    void cancel();
    void remove();
    /// Runs `work` with the job, and tells of the job that it gives.
    void changeJob(Job (*work)(Services&, const Job&, const std::stop_token&));
    void requestBuild(const std::function<BuildRequest(const Job&, const Folders&)>& makeRequest);
    void saveLock(const QString& path);

    Services& m_services;
    Job m_job;
    Task m_imageSearch;
    ImageState m_imageState = ImageState::Named;
    Progress m_progress;
    QWidget* m_header;
    QLabel* m_title = new ElidedLabel({}, TextStyle::Heading);
    QPushButton* m_wholeReport = makeButton("wholeReport", tr("Details"));
    QPushButton* m_cancel = makeDangerButton("cancelBuild", tr("Cancel…"));
    QPushButton* m_edit = makeButton("editRecipe", tr("Edit recipe"), "recipes");
    QPushButton* m_retry = makePrimaryButton("retry", tr("Retry"), "refresh");
    QPushButton* m_replay = makePrimaryButton("rebuildExactly", tr("Rebuild exactly"), "refresh");
    LaunchButton* m_launch;
    QAction* m_remove = nullptr;
    QAction* m_shellBefore = nullptr;
    QAction* m_keepPatch = nullptr;
    Banner* m_notice = new Banner("buildNotice");
    ChangesPanel* m_changes = new ChangesPanel(m_services);
    BuildReport* m_report = new BuildReport(m_changes);
    StepList* m_steps;
    LogPanel* m_log = new LogPanel;
    JobFollower* m_follower;
};

} // namespace rockyard
