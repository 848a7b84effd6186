#include "ui/builds/DeliveryPanel.h"

#include "ui/widgets/FormDialog.h"

namespace rockyard {
namespace {

Cell deliveryStateCell(const Delivery& delivery)
{
    const QString percent = delivery.share ? QString(" %1%").arg(qRound(*delivery.share * 100)) : QString();
    switch (delivery.state) {
    case Delivery::State::Waiting:
        return {DeliveryPanel::tr("Waiting"), Tone::Info};
    case Delivery::State::Building:
        return {DeliveryPanel::tr("Building"), Tone::Busy};
    case Delivery::State::Copying:
        return {DeliveryPanel::tr("Copying") + percent, Tone::Busy};
    case Delivery::State::Failed:
        return {DeliveryPanel::tr("Failed"), Tone::Bad};
    default:
        return {DeliveryPanel::tr("Ready"), Tone::Good};
    }
}

} // namespace

DeliveryPanel::DeliveryPanel(QString title, Work work) : m_title(std::move(title)), m_work(std::move(work))
{
    setObjectName("delivery");
    m_heading->setText(m_title);
    m_heading->setMinimumWidth(80);
    m_stop->setToolTip(tr("Stops the copies. Builds that have started go on."));
    m_table->allowSorting();
    QHBoxLayout* header = makeRow({m_heading, m_summary, nullptr, m_stop, m_again, m_dismiss});
    makeColumn(this, {header, m_table, m_problem}, QMargins(0, 0, 0, 6));
    m_redraw.setSingleShot(true);

    connect(&m_redraw, &QTimer::timeout, this, &DeliveryPanel::showRows);
    connect(m_table, &RowTable::selectedKeyChanged, this, &DeliveryPanel::showSelected);
    connect(m_table, &RowTable::clicked, this,
            [this] { Q_EMIT jobChosen(m_deliveries.at(m_places.value(m_table->selectedKey())).job); });
    connect(m_again, &QPushButton::clicked, this, &DeliveryPanel::start);
    connect(m_dismiss, &QPushButton::clicked, this, &QObject::deleteLater);
    connect(m_stop, &QPushButton::clicked, this, [this] {
        m_task.cancel();
        finish(tr("Stopped"), false);
    });
    start();
}

void DeliveryPanel::start()
{
    m_isRunning = true;
    m_hasNamedJob = false;
    m_stop->show();
    m_again->hide();
    m_dismiss->hide();
    m_problem->hide();
    m_summary->clear();
    m_shownProblem.clear();
    const auto work = [this, run = m_work,
                       replacesName = std::exchange(m_replacesName, false)](const TaskContext& task) {
        return run(
            replacesName, [&](const Delivery& delivery) { task.post([this, delivery] { take(delivery); }); },
            task.stop());
    };
    m_task = startTask(
        this, work,
        [this](const std::vector<Delivery>& all) {
            finish(summarise(all),
                   std::ranges::none_of(all, [](const Delivery& each) { return each.error.has_value(); }));
        },
        [this](const Error& error) {
            finish({}, false);
            m_problem->showError(error);
        });
}

void DeliveryPanel::take(const Delivery& delivery)
{
    if (!m_places.contains(delivery.host)) {
        m_places[delivery.host] = m_deliveries.size();
        m_deliveries.emplace_back();
    }
    m_deliveries[m_places[delivery.host]] = delivery;
    if (!delivery.job.isEmpty() && !std::exchange(m_hasNamedJob, true)) {
        Q_EMIT jobChosen(delivery.job);
    }
    if (!m_redraw.isActive()) {
        m_redraw.start(100);
    }
}

void DeliveryPanel::finish(const QString& summary, bool isWhole)
{
    m_isRunning = false;
    showRows();
    const auto failed = std::ranges::find(m_deliveries, Delivery::State::Failed, &Delivery::state);
    if (failed != m_deliveries.end()) {
        m_table->select(failed->host);
    }
    m_summary->setText(summary);
    m_stop->hide();
    m_again->setHidden(isWhole);
    m_dismiss->show();
    Q_EMIT ended();
}

void DeliveryPanel::offerReplacing()
{
    QStringList reasons;
    for (const Delivery& each : m_deliveries) {
        if (each.isNameTaken) {
            reasons << each.text;
        }
    }
    constexpr qsizetype mostShown = 8;
    const QString more =
        reasons.size() > mostShown ? tr("\nThe table has %1 more.").arg(reasons.size() - mostShown) : QString();
    confirm(this, tr("Take the name from another image?"), reasons.mid(0, mostShown).join('\n') + more,
            tr("Take the name"), [this] {
                m_task.cancel();
                m_replacesName = true;
                start();
            });
}

void DeliveryPanel::showRows()
{
    m_redraw.stop();
    std::vector<Row> rows;
    bool hasTargets = false;
    for (const Delivery& each : m_deliveries) {
        const bool isLeft = !m_isRunning && !each.hasEnded();
        hasTargets = hasTargets || !each.targets.isEmpty();
        rows.push_back({each.host,
                        {{each.host},
                         {each.targets.join(", ")},
                         isLeft ? Cell{tr("Stopped"), Tone::Muted} : deliveryStateCell(each),
                         {isLeft ? QString() : each.text}}});
    }
    m_table->setColumnHidden(1, !hasTargets);
    m_table->setHidden(rows.empty());
    m_table->setRows(std::move(rows));
    m_table->fitHeight(6);
    if (m_isRunning) {
        m_summary->setText(summarise(m_deliveries));
    }
    showSelected();
}

void DeliveryPanel::showSelected()
{
    const QString host = m_table->selectedKey();
    const std::optional<Error> error = m_places.contains(host) ? m_deliveries[m_places[host]].error : std::nullopt;
    if (std::exchange(m_shownProblem, error ? error->message() : QString()) == m_shownProblem) {
        return;
    }
    if (error && m_deliveries[m_places[host]].isNameTaken) {
        m_problem->showMessage(Tone::Warning, error->summary(), tr("That image has kept its name."));
        m_problem->addButton("replaceImage", tr("Take the name…"), this, &DeliveryPanel::offerReplacing);
    } else if (error) {
        m_problem->showError(*error);
    } else {
        m_problem->hide();
    }
}

} // namespace rockyard
