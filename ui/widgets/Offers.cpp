#include "ui/widgets/Offers.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/TabOrder.h"

#include <QPointer>

namespace rockyard {
namespace {

QString withoutMnemonic(QString text)
{
    return text.replace("&&", "&");
}

void addOffersOfMenu(QMenu* menu, std::vector<Offer>& offers)
{
    Q_EMIT menu->aboutToShow(); // Some decide only now what can be used.
    for (QAction* action : menu->actions()) {
        if (action->isEnabled() && action->isVisible() && !action->isSeparator() && !action->menu()) {
            offers.push_back({withoutMnemonic(action->text()), action->icon(), [alive = QPointer(action)] {
                                  if (alive && alive->isEnabled()) {
                                      alive->trigger();
                                  }
                              }});
        }
    }
}

} // namespace

std::vector<Offer> offersOf(QWidget* area)
{
    std::vector<Offer> offers;
    for (QWidget* widget : tabStopsOf(area)) {
        auto* button = qobject_cast<QPushButton*>(widget);
        if (!button) {
            continue;
        }
        if (auto* menu = button->findChild<QMenu*>(); menu && menu->property(listsActions).toBool()) {
            addOffersOfMenu(menu, offers);
            continue;
        }
        const QString name = button->accessibleName();
        // A filled button's icon is white.
        offers.push_back({name.isEmpty() ? withoutMnemonic(button->text()) : name,
                          button->property("role") == "primary" ? QIcon() : button->icon(), [alive = QPointer(button)] {
                              if (alive && alive->isVisible()) {
                                  alive->click();
                              }
                          }});
    }
    return offers;
}

void addRowMenu(QAbstractItemView* table, QWidget* area)
{
    table->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(table, &QWidget::customContextMenuRequested, area, [table, area](const QPoint& place) {
        auto* menu = named("rowMenu", new QMenu(table));
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const Offer& offer : offersOf(area)) {
            menu->addAction(offer.icon, QString(offer.title).replace('&', "&&"), area, offer.run);
        }
        menu->popup(table->viewport()->mapToGlobal(place));
    });
}

} // namespace rockyard
