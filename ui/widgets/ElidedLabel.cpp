#include "ui/widgets/ElidedLabel.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QPainter>

namespace rockyard {

ElidedLabel::ElidedLabel(const QString& text)
{
    setTextFormat(Qt::PlainText);
    setText(text.simplified());
    setToolTip(plainToolTip(text));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(toneColor(Tone::Muted));
    painter.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

} // namespace rockyard
