#include "app/cli/StepDisplay.h"

#include "app/cli/Console.h"
#include "core/backends/Scheduler.h"
#include "core/builds/Progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

namespace rockyard::cli {
namespace {

QString stepLine(const BuildStep& step)
{
    const QString title =
        step.state == StepState::Running && !step.progress.isEmpty() ? step.title + ": " + step.progress : step.title;
    return QString("%1 %2  %3")
        .arg(stateName(step.state), -7)
        .arg(step.state == StepState::Cached ? QString() : step.describeTime(), 11)
        .arg(title);
}

} // namespace

bool StepDisplay::isPossible()
{
    return isatty(STDERR_FILENO) == 1 && qgetenv("TERM") != "dumb";
}

void StepDisplay::show(const Job& job)
{
    QStringList lasting;
    QStringList live;
    for (std::size_t index = 0; index < job.steps.size(); ++index) {
        const BuildStep& step = job.steps[index];
        if (step.isWorthListing() && step.hasEnded() && m_printed.insert(index).second) {
            lasting << stepLine(step) + '\n';
        } else if (step.isWorthListing() && step.state == StepState::Running) {
            live << stepLine(step);
        }
    }
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0) {
        size = {.ws_row = 24, .ws_col = 80};
    }
    if (job.isRunning()) {
        live = live.mid(0, std::max(size.ws_row - 3, 0));
        const QString skipping = schedulerOf(job).allocates()
                                     ? QString()
                                     : QString(". 'rockyard-cli job start %1' starts it now.").arg(job.id);
        live << (job.isQueued() ? schedulerOf(job).describeWait(job) + skipping : progressOf(job, m_history).describe())
             << "| " + job.lastLine.simplified();
    }
    clear();
    // With wrapping off, a long line can't throw off the count.
    const QString shown = live.isEmpty() ? QString() : "\x1b[?7l" + live.join('\n') + "\x1b[?7h\n";
    writeBytes(STDERR_FILENO, (lasting.join(QString()) + shown).toUtf8());
    m_liveLines = live.size();
}

void StepDisplay::clear()
{
    if (m_liveLines > 0) {
        writeBytes(STDERR_FILENO, QString("\r\x1b[%1A\x1b[J").arg(std::exchange(m_liveLines, 0)).toUtf8());
    }
}

} // namespace rockyard::cli
