#include "ui/runs/UsePlot.h"

#include "core/base/Text.h"
#include "ui/widgets/RowTable.h"

#include <QPainter>

namespace rockyard {
namespace {

void paintUse(QPainter& painter, const QRectF& frame, const std::vector<RunSample>& use)
{
    if (use.empty()) {
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toneColor(Tone::Muted, 26));
    painter.drawRoundedRect(frame, 3, 3);
    const QRectF area = frame.adjusted(2, 2, -2, -2);
    const double step = area.width() / static_cast<double>(std::max<std::size_t>(use.size() - 1, 1));
    QPolygonF busy;
    QPolygonF memory;
    for (std::size_t index = 0; index < std::max<std::size_t>(use.size(), 2); ++index) {
        const RunSample& sample = use[std::min(index, use.size() - 1)];
        const auto at = [&](double share) {
            return QPointF(area.left() + step * static_cast<double>(index),
                           area.bottom() - area.height() * std::clamp(share, 0.0, 1.0));
        };
        busy << at(sample.busyPercent / 100.0);
        memory << at(static_cast<double>(sample.usedMegabytes) /
                     static_cast<double>(std::max<qint64>(sample.totalMegabytes, 1)));
    }
    painter.setBrush(toneColor(Tone::Info, 60));
    painter.drawPolygon(QPolygonF(busy) << area.bottomRight() << area.bottomLeft());
    painter.setPen(QPen(toneColor(Tone::Muted), 1.2, Qt::DashLine));
    painter.drawPolyline(memory);
    painter.setPen(QPen(toneColor(Tone::Info), 1.4));
    painter.drawPolyline(busy);
}

} // namespace

UsePlot::UsePlot()
{
    setFixedHeight(fontMetrics().height() * 3);
    setAccessibleName(tr("GPU use"));
    setToolTip(
        tr("From the run's start. The area is how busy its GPUs were, and the dashed line their memory in use."));
}

void UsePlot::showUse(const std::vector<RunSample>& use)
{
    m_use = use;
    setAccessibleDescription(summariseUse(use));
    update();
}

void UsePlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintUse(painter, rect(), m_use);
}

void UsePlotDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    QRectF frame = QRectF(option.rect).adjusted(8, 4, -8, -4);
    frame.setWidth(std::min(frame.width(), option.fontMetrics.averageCharWidth() * 22.0));
    painter->save();
    paintUse(*painter, frame, m_useOf(qobject_cast<const RowModel*>(index.model())->rows().at(index.row()).key));
    painter->restore();
}

QString summariseUse(const std::vector<RunSample>& use)
{
    if (use.empty()) {
        return {};
    }
    qint64 sum = 0;
    for (const RunSample& sample : use) {
        sum += sample.busyPercent;
    }
    const RunSample peak = std::ranges::max(use, {}, &RunSample::usedMegabytes);
    return UsePlot::tr("%1% busy on average, at most %2 of %3")
        .arg(sum / std::ssize(use))
        .arg(formatBytes(peak.usedMegabytes << 20), formatBytes(peak.totalMegabytes << 20));
}

} // namespace rockyard
