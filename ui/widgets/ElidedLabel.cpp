#include "ui/widgets/ElidedLabel.h"

#include <QPainter>

namespace rockyard {

ElidedLabel::ElidedLabel(const QString& text, TextStyle style)
    : m_tone(style == TextStyle::Muted ? Tone::Muted : Tone::Plain)
{
    setTextFormat(Qt::PlainText);
    setText(text.simplified());
    setFont(fontOf(style));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        setToolTip(plainToolTip(text()));
    }
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(toneColor(m_tone));
    painter.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

QWidget* makeHeader(QWidget* heading, std::initializer_list<QWidget*> actions)
{
    auto* header = new QWidget;
    QHBoxLayout* row = makeRow(actions);
    row->insertWidget(0, heading, 1);
    header->setLayout(row);
    header->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    return header;
}

} // namespace rockyard
