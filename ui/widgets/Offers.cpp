#include "ui/widgets/Offers.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/TabOrder.h"

#include <QPointer>
#include <QTimer>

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
            offers.push_back({withoutMnemonic(action->text()), action->icon(),
                              [alive = QPointer(action)] {
                                  if (alive && alive->isEnabled()) {
                                      alive->trigger();
                                  }
                              },
                              true});
        }
    }
}

} // namespace

std::vector<Offer> offersOf(QWidget* area)
{
    std::vector<Offer> offers;
    for (QWidget* widget : tabStopsOf(area)) {
        auto* button = qobject_cast<QAbstractButton*>(widget);
        // The ticks of a page's header are switches. Those further down are values of a form.
        if (!button || (!qobject_cast<QPushButton*>(button) && button->parentWidget() != area)) {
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
    // Of two with one name, nobody could tell which they get.
    QHash<QString, int> counts;
    std::ranges::for_each(offers, [&counts](const Offer& offer) { ++counts[offer.title]; });
    std::erase_if(offers, [&counts](const Offer& offer) { return counts[offer.title] > 1; });
    return offers;
}

void addRowMenu(QAbstractItemView* table, QWidget* area)
{
    table->setContextMenuPolicy(Qt::CustomContextMenu);
    const auto open = [table, area](const QPoint& place) {
        if (!area->isVisible()) {
            return; // The row is of a kind that something else shows.
        }
        auto* menu = named("rowMenu", new QMenu(table));
        menu->setAttribute(Qt::WA_DeleteOnClose);
        // The main button stands last in its row, and first here.
        QAction* first = menu->addSeparator();
        for (const Offer& offer : offersOf(area)) {
            if (!offer.isFromMenu) {
                menu->addSeparator(); // Between the entries of two buttons' menus. Qt drops those that part nothing.
            }
            QAction* action = menu->addAction(offer.icon, QString(offer.title).replace('&', "&&"), area, offer.run);
            if (!offer.isFromMenu) {
                menu->insertAction(std::exchange(first, action), action);
            }
        }
        menu->popup(table->viewport()->mapToGlobal(place));
    };
    // The same click has selected the row, and some buttons follow only after a task.
    QObject::connect(table, &QWidget::customContextMenuRequested, area, [area, open](const QPoint& place) {
        QTimer::singleShot(60, area, [open, place] { open(place); });
    });
}

} // namespace rockyard
