#include "ui/builds/BuildDetails.h"

#include "core/builds/Repeats.h"
#include "core/builds/SourceEdits.h"
#include "core/images/Images.h"
#include "core/jobs/Jobs.h"
#include "ui/hosts/DiskDialog.h"
#include "ui/widgets/FileDialogs.h"
#include "ui/widgets/Toasts.h"

#include <QTimer>

namespace rockyard {
namespace {

QString retryCaption(const Diagnosis& diagnosis)
{
    if (diagnosis.fix == fewerJobsFix) {
        return diagnosis.jobs == 1 ? BuildDetails::tr("Retry with 1 job")
                                   : BuildDetails::tr("Retry with %1 jobs").arg(diagnosis.jobs);
    }
    return diagnosis.fix == hostNetworkFix ? BuildDetails::tr("Retry on the host's network")
                                           : BuildDetails::tr("Retry");
}

} // namespace

BuildDetails::BuildDetails(Services& services, Launcher& launcher, StepList* steps, QWidget* page)
    : m_services(services), m_launch(new LaunchButton(launcher, "launch", true)), m_steps(steps),
      m_follower(new JobFollower(services, *m_log, *m_notice, this))
{
    m_notice->allowDismissing();
    floatOver(page, m_notice);
    m_wholeReport->setCheckable(true);
    m_wholeReport->setToolTip(tr("Show the versions, checks, warnings and changes in place of the log"));
    m_retry->setToolTip(
        tr("Build again with the recipe as you have saved it since. Finished steps come from the cache."));
    m_log->addShortcuts(page);
    // All at once they would widen the window.
    m_cancel->hide();
    m_replay->hide();
    m_retry->hide();

    m_header = makeHeader(m_title, {m_wholeReport, makeMoreButton(), m_cancel, m_edit, m_launch, m_replay, m_retry});
    m_cancel->setAccessibleName(tr("Cancel the build…"));
    shareOnePlace(m_cancel, m_edit);
    QVBoxLayout* layout = makeColumn(this, {m_header, m_report, {m_log, 1}}, QMargins(6, 0, 0, 0));
    layout->setSpacing(8);
    layout->addStretch();
    m_log->setMinimumHeight(fontMetrics().lineSpacing() * 4);
    setMinimumHeight(fontMetrics().lineSpacing() * 12); // Whatever the report takes now, it is fitted to the room.

    connect(m_wholeReport, &QPushButton::toggled, this, &BuildDetails::fitReport);
    connect(m_cancel, &QPushButton::clicked, this, &BuildDetails::cancel);
    connect(m_edit, &QPushButton::clicked, this, [this] { Q_EMIT editRequested(m_job); });
    connect(m_retry, &QPushButton::clicked, this, [this] { requestBuild(retryOf); });
    connect(m_replay, &QPushButton::clicked, this, [this] { requestBuild(replayOf); });
    connect(m_report, &BuildReport::startRequested, this, [this] { changeJob(startJobNow); });
    connect(m_report, &BuildReport::spaceRequested, this, [this] {
        auto* dialog = openDialog(new DiskDialog(m_services, m_job.host, this));
        connect(dialog, &QDialog::finished, this, &BuildDetails::lookForImage);
    });
    connect(m_report, &BuildReport::failedLineRequested, this, [this] {
        m_wholeReport->setChecked(false);
        showFailedLine();
    });
    connect(m_report, &BuildReport::shellRequested, this, [this] { Q_EMIT shellRequested(m_job, Moment::AtFailure); });
    connect(m_report, &BuildReport::bisectionRequested, this, [this] { Q_EMIT bisectionRequested(m_job); });
    connect(m_changes, &ChangesPanel::allRequested, this, [this] { Q_EMIT comparisonRequested(m_job); });
    connect(m_changes, &ChangesPanel::grew, this, &BuildDetails::fitReport, Qt::QueuedConnection);
    connect(m_steps, &StepList::stepsChosen, m_log, &LogPanel::setSteps);
    connect(m_follower, &JobFollower::jobChanged, this, &BuildDetails::jobChanged);
    connect(m_follower, &JobFollower::logOpened, m_steps, &StepList::announceChoice);
    connect(m_follower, &JobFollower::logEnded, this, [this] {
        if (m_log->isFollowing()) {
            showFailedLine();
        }
    });
}

QPushButton* BuildDetails::makeMoreButton()
{
    QPushButton* more = makeButton("moreActions", tr("More…"));
    QMenu* menu = attachMenu(more, "buildMenu");
    menu->addAction(tr("Rebuild with the newest commits"), this, [this] { requestBuild(repeatOf); });
    menu->addAction(tr("Rebuild exactly, from its lock file"), this, [this] { requestBuild(replayOf); });
    menu->addSeparator();
    m_shellBefore = menu->addAction(tr("Shell before the failed step"), this,
                                    [this] { Q_EMIT shellRequested(m_job, Moment::BeforeStep); });
    m_keepPatch =
        menu->addAction(tr("Keep that shell's edits as a patch…"), this, [this] { Q_EMIT patchRequested(m_job.id); });
    menu->addAction(tr("Bisect to find what broke it…"), this, [this] { Q_EMIT bisectionRequested(m_job); });
    menu->addAction(tr("Compare with another build…"), this, [this] { Q_EMIT comparisonRequested(m_job); });
    menu->addAction(tr("Save the lock file…"), this, [this] {
        chooseFile(this, tr("Save the lock file"), QFileDialog::AcceptSave, m_job.build.lock.recipe + ".lock.json",
                   [this](const QString& path) { saveLock(path); });
    });
    menu->addSeparator();
    menu->addAction(tr("Free disk space on its host…"), m_report, &BuildReport::spaceRequested);
    m_remove = markDangerous(menu->addAction(tr("Delete this build…"), this, &BuildDetails::remove));
    return more;
}

void BuildDetails::showJob(const Job& job, const Progress& progress, const std::optional<Job>& lastGood)
{
    const bool another = job.id != m_job.id || job.host != m_job.host;
    const bool stateIsNew =
        another || job.state != m_job.state || job.diagnosis.has_value() != m_job.diagnosis.has_value();
    m_job = job;
    m_steps->showJob(job);
    m_progress = progress;
    m_changes->showChanges(lastGood, job);
    if (stateIsNew) {
        m_imageState = ImageState::Named;
        showButtons();
        lookForImage();
    }
    showReport();
    if (another) {
        m_notice->hide();
        m_follower->follow(job);
    }
}

void BuildDetails::showReport()
{
    Job shown = m_job;
    if (m_imageState == ImageState::Lost && m_job.partOf.isEmpty()) {
        shown.warnings.prepend(tr("Its image is no longer on %1.").arg(m_job.host));
    } else if (m_imageState == ImageState::Superseded) {
        shown.warnings.prepend(
            tr("Its image is no longer called %1. Launch still starts this one.").arg(m_job.build.image));
    }
    if (m_report->showJob(shown, m_progress)) {
        fitReport();
        // Once more, when its new buttons have been laid out.
        QTimer::singleShot(0, this, &BuildDetails::fitReport);
    }
}

void BuildDetails::showButtons()
{
    m_title->setText(tr("%1 on %2").arg(m_job.build.lock.recipe, m_job.host));
    m_cancel->setHidden(!m_job.isRunning());
    m_cancel->setEnabled(true);
    m_edit->setHidden(m_job.isRunning());
    m_retry->setHidden(m_job.isRunning() || !m_job.partOf.isEmpty() || m_job.state == JobState::Succeeded);
    m_retry->setText(retryCaption(m_job.diagnosis.value_or(Diagnosis())));
    m_launch->setEnabled(!m_job.build.imageId.isEmpty());
    m_launch->setHidden(m_imageState == ImageState::Lost || (!m_job.isRunning() && !m_launch->isEnabled()));
    m_replay->setVisible(m_imageState == ImageState::Lost && m_retry->isHidden() && m_job.partOf.isEmpty());
    m_replay->setToolTip(
        plainToolTip(tr("Builds %1 again with exactly the versions in its lock file.").arg(m_job.build.requestedTag)));
    m_launch->setSubject(m_job.host, m_job.build.image, m_job.build.imageId);
    m_remove->setEnabled(!m_job.isRunning());
    m_shellBefore->setVisible(hasFailureShell(m_job) && m_job.build.imageId.isEmpty());
    m_keepPatch->setVisible(!patchableComponent(m_job).isEmpty());
}

void BuildDetails::lookForImage()
{
    m_imageSearch.cancel();
    if (m_job.build.imageId.isEmpty()) {
        return;
    }
    m_imageSearch = startTask(
        this,
        [&services = m_services, job = m_job](const TaskContext& task) {
            const HostSession host = probeHostOnce(services, job.host, task.stop());
            if (const auto named = inspectImage(host, job.build.image, task.stop());
                named && named->id.endsWith(job.build.imageId.section(':', -1))) {
                return ImageState::Named;
            }
            return inspectImage(host, job.build.imageId, task.stop()) ? ImageState::Superseded : ImageState::Lost;
        },
        [this](ImageState state) {
            if (std::exchange(m_imageState, state) != state) {
                showButtons();
                showReport();
            }
        },
        [](const Error&) {}); // A launch would tell what is wrong with the host.
}

void BuildDetails::showEvent(QShowEvent* /*event*/)
{
    lookForImage();
}

void BuildDetails::resizeEvent(QResizeEvent* /*event*/)
{
    fitReport();
}

// The log keeps enough lines to be read, and more of them while they matter most.
void BuildDetails::fitReport()
{
    const int room = height() - m_header->sizeHint().height() - 2 * layout()->spacing();
    const bool hasSucceeded = m_job.state == JobState::Succeeded;
    const int least = fontMetrics().lineSpacing() * (hasSucceeded ? 9 : 15);
    const int forLog = std::max(least, room * (m_job.isRunning() ? 75 : 42) / 100);
    m_log->setHidden(m_wholeReport->isChecked());
    m_report->fitInto(m_wholeReport->isChecked() ? room : room - forLog);
}

void BuildDetails::showFailedLine()
{
    if (m_job.diagnosis && m_job.diagnosis->row >= 0) {
        m_steps->selectStep(m_job.diagnosis->step);
        m_log->showRow(m_job.diagnosis->row);
    }
}

void BuildDetails::cancel()
{
    confirm(this, tr("Cancel the build of %1?").arg(m_title->text()),
            tr("The step that is running is lost. Finished steps stay cached."), tr("Cancel build"),
            [this, id = m_job.id] {
                if (id == m_job.id) {
                    m_cancel->setEnabled(false);
                    changeJob(cancelJob);
                }
            });
}

void BuildDetails::remove()
{
    confirm(this, tr("Delete the build of %1?").arg(m_title->text()),
            tr("Its log, its report and its lock file are deleted, here and on %1. Its image stays.").arg(m_job.host),
            tr("Delete"), [this, job = m_job] {
                startTask(
                    this,
                    [&services = m_services, job](const TaskContext& task) { removeJob(services, job, task.stop()); },
                    [this] { Q_EMIT jobRemoved(); }, m_notice->errorHandler());
            });
}

void BuildDetails::changeJob(Job (*work)(Services&, const Job&, const std::stop_token&))
{
    startTask(
        this,
        [&services = m_services, job = m_job, work](const TaskContext& task) {
            return work(services, job, task.stop());
        },
        [this](const Job& changed) { Q_EMIT jobChanged(changed); },
        [this](const Error& error) {
            m_cancel->setEnabled(true);
            m_notice->showError(error);
        });
}

void BuildDetails::requestBuild(const std::function<BuildRequest(const Job&, const Folders&)>& makeRequest)
{
    startTask(
        this,
        [folders = m_services.folders, job = m_job, makeRequest](const TaskContext&) {
            return makeRequest(job, folders);
        },
        [this](const BuildRequest& request) { Q_EMIT buildRequested(request); }, m_notice->errorHandler());
}

void BuildDetails::saveLock(const QString& path)
{
    m_notice->attempt([&] {
        writeFile(path, m_job.build.lock.toText().toUtf8());
        m_notice->showMessage(Tone::Good, {}, tr("Saved as %1.").arg(path));
    });
}

} // namespace rockyard
