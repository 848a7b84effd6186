#include "ui/builds/BuildDetails.h"

#include "core/builds/Jobs.h"
#include "core/engines/Engine.h"
#include "ui/builds/LaunchDialog.h"

#include <QJsonDocument>
#include <QTimer>

namespace rockyard {
namespace {

// More than the view keeps, for lines of ordinary length.
constexpr qint64 shownLogBytes = 2'000'000;

ShellTarget launchTarget(const Job& job, const QString& gpus)
{
    return {.host = job.host, .launch = {.image = job.image, .gpus = gpus, .imageId = job.imageId}};
}

} // namespace

BuildDetails::BuildDetails(Services& services) : m_services(services)
{
    QPushButton* more = makeButton("moreActions", tr("More…"));
    QMenu* menu = attachMenu(more, "buildMenu");
    m_launchOnSome = menu->addAction(tr("Launch on chosen GPUs…"), this, &BuildDetails::chooseGpus);
    menu->addAction(tr("Rebuild, with branches as they are now"), this, [this] { buildAgain(false); });
    menu->addAction(tr("Rebuild exactly"), this, [this] { buildAgain(true); });
    menu->addAction(tr("Save the whole log…"), this, [this] {
        chooseFile(this, tr("Save the log"), QFileDialog::AcceptSave, m_job.id + ".log",
                   [this](const QString& path) { saveLog(path); });
    });
    menu->addAction(tr("Save lock…"), this, [this] {
        chooseFile(this, tr("Save the lock"), QFileDialog::AcceptSave, m_job.lock.recipe + ".lock.json",
                   [this](const QString& path) { saveLock(path); });
    });
    m_notice->allowDismissing();
    m_title->setMinimumWidth(80);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 0, 0, 0);
    layout->setSpacing(10);
    layout->addLayout(makeRow({m_title, nullptr, more, m_cancel, m_edit, m_launch}));
    layout->addWidget(m_notice);
    layout->addWidget(m_reportArea, 100);
    layout->addWidget(m_log, 1);

    connect(m_cancel, &QPushButton::clicked, this, &BuildDetails::cancel);
    connect(m_edit, &QPushButton::clicked, this, [this] { Q_EMIT editRequested(m_job); });
    connect(m_launch, &QPushButton::clicked, this, [this] { Q_EMIT shellRequested(launchTarget(m_job, "all")); });
}

void BuildDetails::showJob(const Job& job)
{
    const bool another = job.id != m_job.id;
    const bool looksTheSame = !another && job.toReportJson() == m_job.toReportJson();
    m_job = job;
    if (looksTheSame) {
        return;
    }
    m_title->setText(tr("%1 on %2").arg(job.lock.recipe, job.host));
    m_cancel->setHidden(!job.isRunning());
    m_cancel->setEnabled(true);
    m_edit->setHidden(job.isRunning());
    m_launch->setEnabled(!job.imageId.isEmpty());
    m_launchOnSome->setEnabled(m_launch->isEnabled());
    m_report->showJob(job);
    QTimer::singleShot(0, this, &BuildDetails::fitReport);
    if (another) {
        m_notice->hide();
        followLog();
    }
}

void BuildDetails::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    fitReport();
}

// The report takes the height it needs, up to a share that leaves the log readable.
void BuildDetails::fitReport()
{
    m_reportArea->setMaximumHeight(std::clamp(m_report->heightForWidth(m_reportArea->width()), 0, height() * 11 / 20));
}

void BuildDetails::followLog()
{
    m_follower.cancel();
    m_log->reset(m_job.builder == builderName(Builder::DockerLegacy));
    const auto showLink = [this](const std::optional<Error>& problem) {
        if (problem) {
            m_notice->showMessage(Tone::Warning, problem->summary(),
                                  tr("The log goes on from here once the host is back."));
        } else {
            m_notice->hide();
        }
    };
    const auto follow = [this, &services = m_services, job = m_job, showLink](const TaskContext& task) {
        const qint64 start = std::max<qint64>(job.logBytes - shownLogBytes, 0);
        return followJob(
            services, job, start,
            [&](const QByteArray& bytes) { task.postAndWait([this, bytes] { m_log->appendBytes(bytes); }); },
            [&](const std::optional<Error>& problem) { task.post([showLink, problem] { showLink(problem); }); },
            task.stop());
    };
    m_follower = startTask(
        this, follow, [this](const Job& ended) { Q_EMIT jobChanged(ended); },
        [this](const Error& error) {
            m_notice->showError(error);
            QPushButton* retry = makeButton("retryLog", tr("Try again"));
            connect(retry, &QPushButton::clicked, m_notice, &QWidget::hide);
            connect(retry, &QPushButton::clicked, this, &BuildDetails::followLog);
            m_notice->addControls({retry});
        });
}

void BuildDetails::chooseGpus()
{
    startTask(
        this,
        [&services = m_services, host = m_job.host](const TaskContext& task) {
            return openHost(services, host, task.stop()).facts;
        },
        [this, job = m_job](const HostFacts& host) {
            auto* dialog = new LaunchDialog(host, this);
            connect(dialog, &LaunchDialog::gpusChosen, this,
                    [this, job](const QString& gpus) { Q_EMIT shellRequested(launchTarget(job, gpus)); });
            dialog->open();
        },
        [this](const Error& error) { m_notice->showError(error); });
}

void BuildDetails::cancel()
{
    confirm(this, tr("Cancel this build?"), tr("The step that is running is lost. Finished steps stay cached."),
            tr("Cancel build"), [this, job = m_job] {
                m_cancel->setEnabled(false);
                startTask(
                    this,
                    [&services = m_services, job](const TaskContext& task) {
                        return cancelJob(services, job, task.stop());
                    },
                    [this](const Job& ended) { Q_EMIT jobChanged(ended); },
                    [this](const Error& error) {
                        m_cancel->setEnabled(true);
                        m_notice->showError(error);
                    });
            });
}

void BuildDetails::buildAgain(bool exactly)
{
    const auto makeRequest = [folders = m_services.folders, job = m_job, exactly](const TaskContext&) {
        BuildRequest request = repeatOf(job, folders);
        if (exactly) {
            request.lock = job.lock;
        }
        return request;
    };
    startTask(
        this, makeRequest, [this](const BuildRequest& request) { Q_EMIT buildRequested(request); },
        [this](const Error& error) { m_notice->showError(error); });
}

void BuildDetails::saveLog(const QString& path)
{
    startTask(
        this,
        [&services = m_services, job = m_job, path](const TaskContext& task) {
            saveLogAs(services, job, path, task.stop());
        },
        [this, path] { m_notice->showMessage(Tone::Good, {}, tr("Saved as %1.").arg(path)); },
        [this](const Error& error) { m_notice->showError(error); });
}

void BuildDetails::saveLock(const QString& path)
{
    try {
        writeFile(path, QJsonDocument(m_job.lock.toJson()).toJson());
        m_notice->showMessage(Tone::Good, {}, tr("Saved as %1.").arg(path));
    } catch (const Error& error) {
        m_notice->showError(error);
    }
}

} // namespace rockyard
