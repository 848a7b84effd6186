#include "ui/hosts/GpuCard.h"

#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/Icons.h"

#include <QMouseEvent>
#include <QPainter>

namespace rockyard {

/// How busy a GPU has been as an area, and how full its memory as a dashed line. The newest is at the right.
class UseGraph : public QWidget {
public:
    UseGraph()
    {
        setFixedHeight(fontMetrics().height() * 2 + 4);
        setAccessibleName(GpuCard::tr("Recent use"));
        setToolTip(
            GpuCard::tr("The last %1 readings. The area is how busy it was, and the dashed line its memory in use.")
                .arg(useHistoryLength));
    }

    void showHistory(const UseHistory& history)
    {
        m_history = history;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(palette().window());
        painter.drawRoundedRect(rect(), 4, 4);
        if (m_history.empty()) {
            return;
        }
        const QPolygonF busy = curve(&UseSample::busy);
        painter.setBrush(toneColor(Tone::Info, 60));
        painter.drawPolygon(QPolygonF(busy)
                            << QPointF(busy.back().x(), height() - 1) << QPointF(busy.front().x(), height() - 1));
        painter.setPen(QPen(toneColor(Tone::Muted), 1.2, Qt::DashLine));
        painter.drawPolyline(curve(&UseSample::memory));
        painter.setPen(QPen(toneColor(Tone::Info), 1.5));
        painter.drawPolyline(busy);
    }

private:
    QPolygonF curve(float UseSample::* share) const
    {
        const QRectF area = QRectF(rect()).adjusted(2, 2, -2, -2);
        const double step = area.width() / useHistoryLength;
        QPolygonF points;
        double x = area.right() - step * static_cast<double>(m_history.size());
        for (const UseSample& sample : m_history) {
            const double y = area.bottom() - area.height() * std::clamp(sample.*share, 0.F, 1.F);
            if (points.isEmpty()) {
                points << QPointF(x, y);
            }
            points << QPointF(x += step, y);
        }
        return points;
    }

    UseHistory m_history;
};

namespace {

QString describeHardware(const GpuParts& parts)
{
    const Gpu& gpu = parts.front();
    int computeUnits = 0;
    for (const Gpu& part : parts) {
        computeUnits += part.computeUnits;
    }
    QStringList facts{gpu.target};
    if (gpu.wholeMemoryBytes > 0) {
        facts << (gpu.isApu ? GpuCard::tr("APU, %1 shared").arg(formatBytes(gpu.wholeMemoryBytes))
                            : formatBytes(gpu.wholeMemoryBytes));
    }
    if (computeUnits > 0) {
        facts << GpuCard::tr("%1 CUs").arg(computeUnits);
    }
    if (gpu.partition >= 0) {
        facts << (gpu.isAmd() ? gpu.partitionMode : "MIG");
    }
    return joinFacts(facts);
}

} // namespace

GpuCard::GpuCard(GpuParts parts, Purpose purpose) : m_parts(std::move(parts)), m_graph(new UseGraph)
{
    const Gpu& gpu = m_parts.front();
    const bool isSplit = gpu.partition >= 0;
    setObjectName("gpuCard");
    setProperty("role", "card");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->setSpacing(4);
    const QString partitions = m_parts.size() == 1 ? tr("1 partition") : tr("%1 partitions").arg(m_parts.size());
    const bool hasTick = purpose == Purpose::Choosing && !isSplit;
    QWidget* mark = hasTick ? static_cast<QWidget*>(makeTick(gpu)) : new IconView(18, themedIcon("gpu", Tone::Info));
    QHBoxLayout* header =
        makeRow({mark, makeLabel(isSplit ? partitions : tr("GPU %1").arg(gpu.index), TextStyle::Muted),
                 new ElidedLabel(gpu.name, TextStyle::Strong), m_state});
    header->setStretch(2, 1);
    layout->addLayout(header);
    layout->addWidget(makeParagraph(describeHardware(m_parts), TextStyle::Muted));
    layout->addWidget(
        makeParagraph(joinFacts({gpu.pci, isSplit && gpu.isAmd() ? QString() : gpu.device}), TextStyle::Muted));
    if (isSplit) {
        layout->addLayout(makePartitionChips(purpose));
    }
    addParts(layout, {m_graph, m_figures, m_users});
    layout->addStretch();
    // A click anywhere on it is a choice.
    for (QLabel* label : purpose == Purpose::Choosing ? findChildren<QLabel*>() : QList<QLabel*>()) {
        label->setTextInteractionFlags(Qt::NoTextInteraction);
    }
}

QCheckBox* GpuCard::makeTick(const Gpu& part)
{
    QCheckBox* tick = m_ticks.emplace_back(makeCheckBox(QString("gpu-%1").arg(part.index), {}));
    tick->setAccessibleName(tr("GPU %1").arg(part.index));
    connect(tick, &QCheckBox::clicked, this, &GpuCard::choiceChanged);
    return tick;
}

void GpuCard::setChosen(const std::vector<Gpu>& gpus)
{
    for (std::size_t place = 0; place < m_ticks.size(); ++place) {
        m_ticks[place]->setChecked(std::ranges::count(gpus, m_parts[place].index, &Gpu::index) > 0);
    }
    restyle(this, "chosen", !chosen().empty());
}

std::vector<Gpu> GpuCard::chosen() const
{
    std::vector<Gpu> gpus;
    for (std::size_t place = 0; place < m_ticks.size(); ++place) {
        if (m_ticks[place]->isChecked()) {
            gpus.push_back(m_parts[place]);
        }
    }
    return gpus;
}

void GpuCard::mousePressEvent(QMouseEvent* event)
{
    if (m_ticks.empty() || event->button() != Qt::LeftButton) {
        return;
    }
    if (const auto chip = std::ranges::find(m_chips, childAt(event->pos())); chip != m_chips.end()) {
        m_ticks[chip - m_chips.begin()]->click();
        return;
    }
    setChosen(chosen().size() == m_parts.size() ? GpuParts() : m_parts);
    Q_EMIT choiceChanged();
}

QLayout* GpuCard::makePartitionChips(Purpose purpose)
{
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    for (const Gpu& part : m_parts) {
        const int perRow = part.isAmd() && purpose == Purpose::Showing ? 4 : 2;
        const int place = static_cast<int>(m_chips.size());
        QLabel* chip = makeLabel(part.isAmd() ? tr("GPU %1").arg(part.index)
                                              : joinFacts({QString::number(part.index), part.partitionMode}));
        chip->setAlignment(Qt::AlignCenter);
        chip->setMinimumWidth(20);
        chip->setToolTip(plainToolTip(joinFacts({part.isAmd() ? part.device : part.id, formatBytes(part.memoryBytes),
                                                 part.isAmd() ? tr("%1 CUs").arg(part.computeUnits) : QString()})));
        QHBoxLayout* cell = purpose == Purpose::Choosing ? makeRow({makeTick(part), chip}) : makeRow({chip});
        cell->setSpacing(0);
        cell->setStretchFactor(chip, 1);
        grid->addLayout(cell, place / perRow, place % perRow);
        m_chips.push_back(chip);
    }
    return grid;
}

void GpuCard::showUse(const GpuUse& use, const UseHistory& history)
{
    constexpr qsizetype mostUsersShown = 3;
    const Gpu& gpu = m_parts.front();
    m_graph->setHidden(!use.fault.isEmpty() || (!use.busyPercent && !use.memory(gpu)));
    m_graph->showHistory(history);
    const QStringList figures = describeUse(use, gpu);
    setOptionalText(m_figures, QString(joinFacts(figures.mid(0, 2)) + '\n' + joinFacts(figures.mid(2))).trimmed());

    QStringList users;
    QList<int> busyPartitions;
    for (const GpuProcess& process : use.processes) {
        users << describeProcess(process);
        busyPartitions << process.partitions;
    }
    m_users->setToolTip(users.size() > mostUsersShown ? plainToolTip(users.join('\n')) : QString());
    if (users.size() > mostUsersShown) {
        users = users.mid(0, mostUsersShown - 1) << tr("and %1 more").arg(users.size() - mostUsersShown + 1);
    }
    if (!use.fault.isEmpty()) {
        users.prepend(describeFault(use));
    } else if (users.isEmpty() && !use.isFree(gpu)) {
        users << (figures.isEmpty() ? tr("Its driver does not answer") : tr("Used by a process that you can't see"));
    }
    setOptionalText(m_users, users.join('\n'));
    std::pair state = use.isFree(gpu) ? std::pair(tr("Free"), "goodChip") : std::pair(tr("In use"), "warningChip");
    if (!use.fault.isEmpty()) {
        state = {tr("Faulty"), "badChip"};
    }
    m_state->setText(state.first);
    restyle(m_state, "role", state.second);
    for (std::size_t place = 0; place < m_chips.size(); ++place) {
        restyle(m_chips[place], "role", busyPartitions.contains(m_parts[place].partition) ? "busyChip" : "chip");
    }
}

} // namespace rockyard
