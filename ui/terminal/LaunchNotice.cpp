#include "ui/terminal/LaunchNotice.h"

#include "core/launch/GpuChoice.h"

#include <QTimer>

namespace rockyard {

LaunchNotice::LaunchNotice(Folders folders) : Banner("launchNotice"), m_folders(std::move(folders))
{
    keepLow();
    allowDismissing();
}

void LaunchNotice::showNotes(const QStringList& notes)
{
    m_notes = notes;
    refresh();
}

void LaunchNotice::follow(const Launched& launched)
{
    showNotes(launched.plan.notes);
    // The shell gets the host's first moments.
    QTimer::singleShot(300, this, [this, launched] {
        check(launched);
        setUp(launched);
    });
}

void LaunchNotice::check(const Launched& launched)
{
    const LaunchPlan& plan = launched.plan;
    if (plan.gpus.empty() && plan.devices.isEmpty()) {
        return;
    }
    const QString gpus = plan.gpus.empty() ? tr("GPUs") : describeGpus(plan.gpus);
    const auto setState = [this, gpus](Tone tone, const QString& text) {
        m_gpuState = {tone, gpus + ": " + text};
        tellState();
    };
    const auto fail = [this, setState](const Error& error) {
        setState(Tone::Bad, tr("the check failed"));
        showFailure(error);
    };
    const bool allOpen = !plan.devices.isEmpty() && launched.devices == plan.devices;
    setState(Tone::Busy, tr("checking…"));
    startTask(
        this,
        [launched, folders = m_folders](const TaskContext& task) { return checkGpus(launched, folders, task.stop()); },
        [this, setState, fail, allOpen](const GpuCheck& check) {
            m_notes << check.warnings;
            if (check.failure) {
                fail(*check.failure);
                return;
            }
            if (!check.passed.isEmpty()) {
                setState(Tone::Good, tr("%1 passed").arg(check.passed.join(tr(" and "))));
            } else {
                setState(allOpen ? Tone::Good : Tone::Warning, allOpen ? tr("accessible") : tr("not usable"));
            }
            if (!check.warnings.isEmpty()) {
                refresh();
            }
        },
        [setState](const Error&) { setState(Tone::Muted, tr("not checked")); });
}

void LaunchNotice::setUp(const Launched& launched)
{
    const auto setWork = [this](const QString& text) {
        m_work = text;
        tellState();
    };
    const auto work = [launched, setWork, folders = m_folders](const TaskContext& task) {
        setUpEditable(
            launched, folders, [&](const QString& text) { task.post([setWork, text] { setWork(text); }); },
            task.stop());
    };
    startTask(
        this, work, [setWork] { setWork({}); },
        [this, setWork](const Error& error) {
            setWork({});
            showFailure(error);
        });
}

void LaunchNotice::tellState()
{
    Q_EMIT stateChanged(m_work.isEmpty() ? m_gpuState.first : Tone::Busy,
                        m_work.isEmpty() ? m_gpuState.second : m_work);
}

void LaunchNotice::showFailure(const Error& error)
{
    if (isHidden() && !m_failures.empty()) {
        m_failures.clear(); // They have been dismissed, and so have the notes.
        m_notes.clear();
    }
    std::erase_if(m_failures, [&](const Error& other) { return other.summary() == error.summary(); });
    m_failures.insert(m_failures.begin(), error);
    refresh();
}

void LaunchNotice::refresh(bool withOutput)
{
    if (m_failures.empty()) {
        setContent(Tone::Warning, {}, m_notes.join('\n'), {});
        setHidden(m_notes.isEmpty());
        return;
    }
    const Error& newest = m_failures.front();
    QStringList advice{newest.advice()};
    std::transform(m_failures.begin() + 1, m_failures.end(), std::back_inserter(advice), std::mem_fn(&Error::message));
    showMessage(Tone::Bad, newest.summary(), (advice + m_notes).join('\n'), withOutput ? newest.detail() : QString());
    if (!withOutput && !newest.detail().isEmpty()) {
        QPushButton* show = makeButton("showOutput", tr("Show its output"));
        connect(show, &QPushButton::clicked, this, [this] { refresh(true); }, Qt::QueuedConnection);
        addControls({show});
    }
}

} // namespace rockyard
