#include "ui/widgets/Toasts.h"

namespace rockyard {
namespace {

class Toasts : public QWidget {
public:
    explicit Toasts(QWidget* page) : QWidget(page)
    {
        setObjectName("toasts");
        makeColumn(this, {})->setSizeConstraint(QLayout::SetNoConstraint);
        page->installEventFilter(this);
        resize(0, 0);
        show();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Resize) {
            place();
        }
        return false;
    }

    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::LayoutRequest) {
            place();
        }
        return QWidget::event(event);
    }

private:
    void place()
    {
        // Clear of the page's header, and of a log's tool bar at its foot.
        const QRect room = parentWidget()->rect().adjusted(32, 56, -32, -54);
        QRect wanted(0, 0, std::min(room.width(), fontMetrics().averageCharWidth() * 84), 0);
        wanted.setHeight(std::min(room.height(), layout()->isEmpty() ? 0 : heightForWidth(wanted.width())));
        wanted.moveBottomRight(room.bottomRight());
        setGeometry(wanted);
        raise();
    }
};

} // namespace

void floatOver(QWidget* page, Banner* banner)
{
    const auto* toasts = page->findChild<QWidget*>("toasts", Qt::FindDirectChildrenOnly);
    banner->makeOpaque();
    // The newest goes on top, so that those below stay where they are.
    static_cast<QVBoxLayout*>((toasts ? toasts : new Toasts(page))->layout())->insertWidget(0, banner);
}

} // namespace rockyard
