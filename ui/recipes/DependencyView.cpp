#include "ui/recipes/DependencyView.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace rockyard {
namespace {

constexpr int pictureMargin = 4;
constexpr int columnGap = 22;
constexpr int rowGap = 8;

} // namespace

DependencyView::DependencyView()
{
    setObjectName("dependencies");
    setAccessibleName(tr("Dependencies"));
    setMouseTracking(true);
}

void DependencyView::showPlan(const Plan& plan)
{
    m_nodes = {{tr("base"), plan.recipe.baseName().section('/', -1), plan.recipe.baseName()}};
    m_pointedAt.reset();
    const std::size_t ground = plan.find(rocmComponentName) ? 1 : 0;
    QStringList sentences;
    for (const PlannedComponent& component : plan.components) {
        Node node{component.name, component.version, {}, !component.addedBecause.isEmpty()};
        const std::vector<const PlannedComponent*> needs = plan.needsOf(component);
        for (const PlannedComponent* need : needs) {
            if (std::ranges::none_of(
                    needs, [&](const PlannedComponent* other) { return other->entry.needs.contains(need->name); })) {
                node.needs.push_back(need - plan.components.data() + 1);
            }
        }
        if (node.needs.empty()) {
            node.needs.push_back(m_nodes.size() > ground ? ground : 0);
        }
        QStringList reasons;
        for (const auto& [need, reason] : component.entry.needs.asKeyValueRange()) {
            reasons << tr("%1 needs %2: %3.").arg(component.name, need, reason);
        }
        node.explanation = reasons.isEmpty() ? component.entry.description : reasons.join('\n');
        sentences << reasons;
        m_nodes.push_back(node);
    }
    setAccessibleDescription(sentences.join('\n'));
    layOut();
    update();
}

void DependencyView::layOut()
{
    std::vector<std::vector<Node*>> columns;
    for (Node& node : m_nodes) {
        for (const std::size_t need : node.needs) {
            node.column = std::max(node.column, m_nodes[need].column + 1);
        }
        columns.resize(std::max<std::size_t>(columns.size(), node.column + 1));
        columns[node.column].push_back(&node);
    }
    const QFontMetrics strong(fontOf(TextStyle::Strong));
    const int height = strong.height() * 2 + 8;
    QRect all;
    int left = pictureMargin;
    for (std::vector<Node*>& column : columns) {
        const auto wantedTop = [this](const Node* node) {
            return node->needs.empty() ? pictureMargin : m_nodes[node->needs.back()].box.top();
        };
        std::ranges::stable_sort(column, {}, wantedTop);
        int width = strong.averageCharWidth() * (left == pictureMargin ? 12 : 9);
        for (const Node* node : column) {
            width = std::max(width, strong.horizontalAdvance(node->name) + 20);
        }
        int top = pictureMargin;
        for (Node* node : column) {
            node->box = {left, std::max(top, wantedTop(node)), width, height};
            top = node->box.bottom() + 1 + rowGap;
            all |= node->box;
        }
        left += width + columnGap;
    }
    setMinimumSize(all.right() + pictureMargin, all.bottom() + pictureMargin + fontMetrics().height() * 5);
}

void DependencyView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < m_nodes.size(); ++index) {
        for (const std::size_t need : m_nodes[index].needs) {
            const QPointF from(m_nodes[need].box.right() + 1, m_nodes[need].box.center().y());
            const QPointF to(m_nodes[index].box.left(), m_nodes[index].box.center().y());
            // It runs level up to the last gap, so that it passes between the boxes on its way.
            const QPointF turn(to.x() - columnGap, from.y());
            QPainterPath path(from);
            path.lineTo(turn);
            path.cubicTo(turn + QPointF(columnGap * 0.7, 0), to - QPointF(columnGap * 0.7, 0), to);
            const bool lit = m_pointedAt == index || m_pointedAt == need;
            painter.strokePath(path, QPen(toneColor(lit ? Tone::Info : Tone::Muted), lit ? 2 : 1));
        }
    }
    for (const Node& node : m_nodes) {
        const bool isBase = node.needs.empty();
        painter.setPen(QPen(toneColor(node.added || isBase ? Tone::Muted : Tone::Info), 1,
                            node.added ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(QRectF(node.box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        const QRect inside = node.box.adjusted(9, 4, -9, -4);
        painter.setPen(toneColor(Tone::Plain));
        painter.setFont(fontOf(TextStyle::Strong));
        painter.drawText(inside, node.detail.isEmpty() ? Qt::AlignVCenter : Qt::AlignTop, node.name);
        painter.setPen(toneColor(Tone::Muted));
        painter.setFont(font());
        painter.drawText(inside, Qt::AlignBottom,
                         fontMetrics().elidedText(node.detail, Qt::ElideRight, inside.width()));
    }
    painter.drawText(
        QRect(pictureMargin, minimumHeight() - fontMetrics().height() * 4, width() - pictureMargin,
              fontMetrics().height() * 4),
        Qt::TextWordWrap,
        tr("Each builds on those to its left. A dashed one was added.\nPoint at one to see what it needs, and why."));
}

void DependencyView::mouseMoveEvent(QMouseEvent* event)
{
    const auto node = std::ranges::find_if(m_nodes, [&](const Node& each) { return each.box.contains(event->pos()); });
    m_pointedAt = node == m_nodes.end() ? std::nullopt : std::optional<std::size_t>(node - m_nodes.begin());
    setToolTip(node == m_nodes.end() ? QString() : plainToolTip(node->explanation));
    update();
}

} // namespace rockyard
