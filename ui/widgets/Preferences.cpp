#include "ui/widgets/Preferences.h"

#include <QCheckBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QSplitter>
#include <QTabWidget>
#include <QTreeView>

namespace rockyard {

Preferences::Preferences(const QString& folder) : QSettings(folder + "/window.ini", IniFormat)
{
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state != Qt::ApplicationActive) {
            writeRemembered();
        }
    });
}

Preferences::~Preferences()
{
    writeRemembered();
}

void Preferences::writeRemembered()
{
    for (const auto& [key, choice] : m_unwritten.asKeyValueRange()) {
        if (value(key) != choice) {
            setValue(key, choice);
        }
    }
    m_unwritten.clear();
}

Theme Preferences::theme() const
{
    if (const QString name = themeName(); name == "light" || name == "dark") {
        return name == "dark" ? Theme::Dark : Theme::Light;
    }
    return desktopTheme();
}

void Preferences::setThemeName(const QString& name)
{
    setValue("theme", name);
    applyTheme(theme());
}

void Preferences::setReadsLiveUse(bool on)
{
    setValue("liveUse", on);
    Q_EMIT liveUseChanged(on);
}

void Preferences::setTerminalZoom(int steps)
{
    setValue("terminalZoom", steps);
    Q_EMIT terminalZoomChanged(steps);
}

void Preferences::rememberLayout(const QWidget* area)
{
    for (QSplitter* splitter : area->findChildren<QSplitter*>()) {
        const QString key = "dividers/" + splitter->objectName();
        splitter->restoreState(value(key).toByteArray());
        connect(splitter, &QSplitter::splitterMoved, this,
                [this, splitter, key] { remember(key, splitter->saveState()); });
    }
    for (const QTreeView* table : area->findChildren<QTreeView*>()) {
        const QString key = "order/" + table->objectName();
        if (QHeaderView* header = table->header(); header->isSortIndicatorShown()) {
            header->setSortIndicator(value(key + "/column", -1).toInt(),
                                     value(key + "/descending").toBool() ? Qt::DescendingOrder : Qt::AscendingOrder);
            connect(header, &QHeaderView::sortIndicatorChanged, this, [this, key](int column, Qt::SortOrder order) {
                remember(key + "/column", column);
                remember(key + "/descending", order == Qt::DescendingOrder);
            });
        }
    }
    for (QWidget* widget : area->findChildren<QWidget*>()) {
        if (!widget->property("remembered").toBool()) {
            continue;
        }
        const QString key = "choices/" + widget->objectName();
        const auto keep = [this, key](int choice) { remember(key, choice); };
        if (auto* tabs = qobject_cast<QTabWidget*>(widget)) {
            tabs->setCurrentIndex(value(key).toInt());
            connect(tabs, &QTabWidget::currentChanged, this, keep);
        } else if (auto* tick = qobject_cast<QCheckBox*>(widget)) {
            tick->setChecked(value(key).toInt() != 0);
            connect(tick, &QCheckBox::toggled, this, keep);
        }
    }
}

} // namespace rockyard
