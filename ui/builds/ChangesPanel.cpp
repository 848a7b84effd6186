#include "ui/builds/ChangesPanel.h"

#include "ui/widgets/RowTable.h"

namespace rockyard {

QString buildCaption(const Job& job)
{
    return ChangesPanel::tr("%1 on %2, %3")
        .arg(job.build.lock.recipe, job.host, QLocale().toString(job.startedAt.toLocalTime(), "d MMM HH:mm:ss"));
}

Task readChanges(Services& services, const Job& earlier, const Job& later, qsizetype mostLines, DiffView* view)
{
    view->setPlainText(ChangesPanel::tr("Comparing…"));
    const auto read = [&services, earlier, later, mostLines, view](const TaskContext& task) {
        for (const Commits commits : {Commits::LeftOut, Commits::Asked}) {
            task.post([view, text = describeChanges(changesBetween(services, earlier, later, commits, task.stop()),
                                                    mostLines)] {
                if (text != view->toPlainText()) {
                    view->setPlainText(text);
                }
            });
        }
    };
    return startWorker(view, read, [view](const Error& error) { view->setPlainText(error.message()); });
}

ChangesPanel::ChangesPanel(Services& services) : m_services(services)
{
    QPushButton* all = onClick(makeButton("showAllChanges", tr("Show all…")), this, &ChangesPanel::allRequested);
    all->setProperty("role", "tool");
    m_heading->setMinimumWidth(80);
    m_text->blendIn();
    makeColumn(this, {makeRow({m_heading, all, nullptr}), m_text})->setSpacing(0);
    hide();
    connect(m_text, &DiffView::heightChanged, this, &ChangesPanel::grew);
}

void ChangesPanel::showChanges(const std::optional<Job>& good, const Job& job)
{
    constexpr qsizetype mostLines = 12;
    if (const QString pair = good ? good->id + job.id : QString(); std::exchange(m_shown, pair) == pair) {
        return;
    }
    m_reading.cancel();
    setVisible(good.has_value());
    if (good) {
        const QString when = dateCell(good->startedAt).text;
        m_heading->setText(tr("Changed since the last good build (%1)")
                               .arg(good->host == job.host ? when : tr("%1, on %2").arg(when, good->host)));
        m_reading = readChanges(m_services, *good, job, mostLines, m_text);
    }
    Q_EMIT grew();
}

} // namespace rockyard
