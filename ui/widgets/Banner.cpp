#include "ui/widgets/Banner.h"

#include <QPainter>
#include <QToolButton>

namespace rockyard {

Banner::Banner(const QString& objectName) : m_row(new QHBoxLayout(this))
{
    setObjectName(objectName);
    auto* texts = new QVBoxLayout;
    texts->setSpacing(6);
    addParts(texts, {m_summary, m_advice, m_detail, m_controls});
    m_controls->setLayout(makeRow({}));
    m_row->setContentsMargins(12, 8, 12, 8);
    m_row->setSpacing(10);
    m_row->addWidget(m_icon, 0, Qt::AlignTop);
    m_row->addLayout(texts, 1);
    hide();
}

void Banner::showMessage(Tone tone, const QString& summary, const QString& advice, const QString& detail)
{
    setContent(tone, summary, advice, detail);
    show();
}

void Banner::setContent(Tone tone, const QString& summary, const QString& advice, const QString& detail)
{
    m_tone = tone;
    m_icon->setIcon(toneIcon(tone));
    setOptionalText(m_summary, summary);
    setOptionalText(m_detail, detail);
    setOptionalText(m_advice, advice);
    clearLayout(m_controls->layout());
    m_controls->hide();
    update();
}

void Banner::showError(const Error& error)
{
    showMessage(Tone::Bad, error.summary(), error.advice(), error.detail());
}

ErrorHandler Banner::errorHandler()
{
    return [this](const Error& error) { showError(error); };
}

void Banner::attempt(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        showError(error);
    }
}

void Banner::addControls(std::initializer_list<QWidget*> controls, QWidget* growing)
{
    auto* row = static_cast<QHBoxLayout*>(m_controls->layout());
    if (row->count() > 0) {
        delete row->takeAt(row->count() - 1); // The stretch of an earlier call.
    }
    for (QWidget* control : controls) {
        row->addWidget(control, control == growing ? 1 : 0);
    }
    row->addStretch();
    m_controls->show();
}

void Banner::allowDismissing()
{
    auto* dismiss = new QToolButton;
    dismiss->setIcon(themedIcon("close", Tone::Muted));
    dismiss->setAutoRaise(true);
    dismiss->setFixedSize(18, 18);
    dismiss->setAccessibleName(tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    m_row->addWidget(dismiss, 0, Qt::AlignTop);
}

void Banner::setDetailShown(bool shown)
{
    m_detail->setVisible(shown && !m_detail->text().isEmpty());
    m_row->activate(); // Or heightForWidth would give the old height until the next turn of the event loop.
}

QString Banner::text() const
{
    return isHidden() ? QString() : QStringList{m_summary->text(), m_detail->text(), m_advice->text()}.join('\n');
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF outline = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    painter.setPen(toneColor(m_tone, m_isOpaque ? 160 : 90));
    if (m_isOpaque) {
        painter.setBrush(palette().base());
        painter.drawRoundedRect(outline, 6, 6);
    }
    painter.setBrush(toneColor(m_tone, 22));
    painter.drawRoundedRect(outline, 6, 6);
}

} // namespace rockyard
