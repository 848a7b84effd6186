#include "ui/builds/RangeBar.h"

#include "ui/widgets/Theme.h"

#include <QPainter>

namespace rockyard {
namespace {

QColor verdictColor(Verdict verdict, int alpha)
{
    const std::map<Verdict, Tone> tones{{Verdict::Open, Tone::Info},
                                        {Verdict::Good, Tone::Good},
                                        {Verdict::Bad, Tone::Bad},
                                        {Verdict::Skip, Tone::Muted}};
    return toneColor(tones.at(verdict), alpha);
}

} // namespace

RangeBar::RangeBar()
{
    setObjectName("rangeBar");
    setFixedHeight(fontMetrics().height() * 3 / 2);
}

void RangeBar::showBisection(const Bisection& bisection)
{
    const QSet<QString> suspects(bisection.suspects.begin(), bisection.suspects.end());
    std::vector<Revision> order{bisection.history.earlier};
    order.insert(order.end(), bisection.history.added.rbegin(), bisection.history.added.rend());
    m_versions.clear();
    m_trials.clear();
    Verdict outside = Verdict::Good;
    for (const Revision& version : order) {
        if (const Trial* trial = bisection.trialOf(version.id)) {
            m_trials[m_versions.size()] = trial->verdict;
        }
        m_versions.push_back(suspects.contains(version.id) ? Verdict::Open : outside);
        outside = version.id == bisection.suspects.value(0) ? Verdict::Bad : outside;
    }
    update();
}

void RangeBar::paintEvent(QPaintEvent* /*event*/)
{
    constexpr double radius = 4;
    QPainter painter(this);
    const double step = (width() - 2 * radius) / static_cast<double>(std::max<std::size_t>(m_versions.size(), 1));
    const auto edge = [&](std::size_t index) { return radius + step * static_cast<double>(index); };
    const double middle = height() / 2.0;
    for (std::size_t start = 0, end = 0; start < m_versions.size(); start = end) {
        while (end < m_versions.size() && m_versions[end] == m_versions[start]) {
            ++end;
        }
        const bool isSuspect = m_versions[start] == Verdict::Open;
        const double half = isSuspect ? middle - 2 : 2;
        painter.fillRect(QRectF(edge(start), middle - half, std::max(edge(end) - edge(start), 2.0), 2 * half),
                         verdictColor(m_versions[start], isSuspect ? 70 : 110));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const auto& [index, verdict] : m_trials) {
        painter.setBrush(verdictColor(verdict, 255));
        painter.drawEllipse(QPointF(edge(index) + step / 2, middle), radius, radius);
    }
}

} // namespace rockyard
