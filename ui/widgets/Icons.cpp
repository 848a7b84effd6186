#include "ui/widgets/Icons.h"

#include "core/base/Files.h"

#include <QCoreApplication>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include <map>

namespace rockyard {
namespace {

class TintedIconEngine : public QIconEngine {
public:
    TintedIconEngine(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine* clone() const override { return new TintedIconEngine(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        static std::map<std::pair<QString, QRgb>, QSvgRenderer*> drawings;
        const QColor color = toneColor(mode == QIcon::Disabled ? Tone::Muted : m_tone);
        QSvgRenderer*& drawing = drawings[{m_name, color.rgb()}];
        if (!drawing) {
            drawing = new QSvgRenderer(
                readTextFile(QString(":/icons/%1.svg").arg(m_name)).replace("#000", color.name()).toUtf8(),
                QCoreApplication::instance());
        }
        // What a wide rectangle has left over is the gap to a button's text.
        const int side = std::min(rect.width(), rect.height());
        drawing->render(painter, QRect(rect.topLeft(), QSize(side, side)));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        painter.end();
        return image;
    }

private:
    QString m_name;
    Tone m_tone;
};

} // namespace

QIcon themedIcon(const QString& name, Tone tone)
{
    return QIcon(new TintedIconEngine(name, tone));
}

QIcon toneIcon(Tone tone)
{
    static const std::map<Tone, QString> names{{Tone::Muted, "idle"}, {Tone::Info, "info"},       {Tone::Busy, "busy"},
                                               {Tone::Good, "good"},  {Tone::Warning, "warning"}, {Tone::Bad, "bad"}};
    return names.contains(tone) ? themedIcon(names.at(tone), tone) : QIcon();
}

QIcon applicationIcon()
{
    // Ready-made sizes, since the window system asks an icon which ones it has.
    QIcon icon;
    for (const int side : {32, 64, 256}) {
        icon.addPixmap(themedIcon("rockyard").pixmap(side));
    }
    return icon;
}

IconView::IconView(int side, QIcon icon) : m_icon(std::move(icon))
{
    setFixedSize(side, side);
}

void IconView::setIcon(QIcon icon)
{
    m_icon = std::move(icon);
    update();
}

void IconView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace rockyard
