#pragma once

#include "tests/support/Lab.h"
#include "tests/ui/TerminalContents.h"
#include "tests/ui/Usability.h"
#include "ui/builds/LogView.h"
#include "ui/terminal/TerminalView.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QPointer>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>

#include <stdexcept>

namespace rockyard {

/// Opens the real window, and uses it as a person does: only what is visible and enabled, by clicks and keys.
/// What doesn't come about in time throws.
class WindowDriver {
public:
    WindowDriver()
    {
        m_window.show();
        await([this] { return QTest::qWaitForWindowExposed(&m_window); }, "the window");
    }

    Services& services() { return m_services; }
    MainWindow& window() { return m_window; }

    template <class Widget = QWidget>
    Widget* find(const QString& name)
    {
        Widget* found = nullptr;
        await([&] { return (found = visible<Widget>(name)) && found->isEnabled(); }, name);
        return found;
    }

    /// Null unless it is on the screen now.
    template <class Widget = QWidget>
    Widget* visible(const QString& name) const
    {
        const QList<Widget*> all = m_window.findChildren<Widget*>(name);
        const auto found = std::ranges::find_if(all, &QWidget::isVisible);
        return found == all.end() ? nullptr : *found;
    }

    void click(const QString& name)
    {
        inspect(find(name)->window(), name);
        QWidget* widget = find(name);
        QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
    }

    /// Replaces the field's text.
    void type(const QString& name, const QString& text)
    {
        inspect(find(name)->window(), name);
        QWidget* field = find(name);
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(field, Qt::Key_Delete);
        enter(field, text);
    }

    static void enter(QWidget* widget, const QString& text)
    {
        for (const QChar character : text) {
            if (character == '\n') {
                QTest::keyClick(widget, Qt::Key_Return);
            } else {
                QTest::keyClicks(widget, character);
            }
        }
    }

    void goTo(const QString& page)
    {
        auto* pages = find<QListWidget>("navigation");
        const QRect item = pages->visualItemRect(pages->findItems(page, Qt::MatchExactly).at(0));
        QTest::mouseClick(pages->viewport(), Qt::LeftButton, {}, item.center());
    }

    void runFromPalette(const QString& query)
    {
        m_window.findChild<QAction*>("openPalette")->trigger();
        type("paletteQuery", query + '\n');
    }

    void showTab(const QString& tabs, int index)
    {
        auto* bar = find(tabs)->findChild<QTabBar*>();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    }

    void clickRow(const QString& table, const QString& name, Qt::KeyboardModifiers modifiers = {})
    {
        auto* view = find<QTreeView>(table);
        await([&] { return column(table).contains(name); }, name + " in " + table);
        const QModelIndex index = view->model()->index(static_cast<int>(column(table).indexOf(name)), 0);
        view->scrollTo(index);
        const QRect cell = view->visualRect(index);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers, {cell.left() + 12, cell.center().y()});
    }

    QStringList column(const QString& table, int number = 0)
    {
        QStringList texts;
        const QAbstractItemModel* model = find<QTreeView>(table)->model();
        for (int row = 0; row < model->rowCount(); ++row) {
            texts << model->index(row, number).data().toString();
        }
        return texts;
    }

    void pick(const QString& button, const QString& menuName, int position)
    {
        click(button);
        auto* menu = find<QMenu>(menuName);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().at(position)).center());
    }

    void pick(const QString& button, const QString& menuName, const QString& text)
    {
        const QList<QAction*> actions = find(button)->findChild<QMenu*>(menuName)->actions();
        pick(button, menuName, static_cast<int>(std::ranges::find(actions, text, &QAction::text) - actions.begin()));
    }

    /// From a combo box's list.
    void choose(const QString& name, const QString& text)
    {
        auto* box = find<QComboBox>(name);
        QTest::keyClick(box, Qt::Key_F4);
        box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
        await([&] { return box->currentText() == text; }, text + " in " + name);
    }

    /// In the file dialog that is open.
    void chooseFile(const QString& path)
    {
        // Typed key by key, the path would open a list of completions that takes the Enter.
        auto* field = find<QLineEdit>("fileNameEdit");
        field->setText(path);
        enter(field, "\n");
    }

    /// All that the widget and its children show. Of a table, the selected row.
    QString textOf(const QString& name) const
    {
        QWidget* widget = visible(name);
        QStringList parts;
        if (auto* terminal = qobject_cast<TerminalView*>(widget)) {
            parts << allText(terminal->terminal());
        } else if (const auto* view = qobject_cast<LogView*>(widget); view && view->log()) {
            parts << textBetween(*view->log(), view->steps(), {}, {view->log()->rowCount(), 0}, {});
        } else if (const auto* editor = qobject_cast<QPlainTextEdit*>(widget)) {
            parts << editor->toPlainText();
        } else if (const auto* document = qobject_cast<QTextEdit*>(widget)) {
            parts << document->toPlainText();
        } else if (const auto* table = qobject_cast<RowTable*>(widget)) {
            for (int column = 0; column < table->model()->columnCount(); ++column) {
                parts << table->currentIndex().siblingAtColumn(column).data().toString();
            }
        } else if (widget) {
            for (const QLabel* label : widget->findChildren<QLabel*>() + QList{qobject_cast<QLabel*>(widget)}) {
                parts << (label && label->isVisible() ? label->text() : QString());
            }
        }
        return parts.join('|').replace(QChar::Nbsp, ' ');
    }

    void awaitText(const QString& name, const QStringList& parts)
    {
        const auto shown = [&](const QString& part) { return textOf(name).contains(part); };
        await([&] { return std::ranges::all_of(parts, shown); }, parts.join(", ") + " in " + name, name);
    }

    /// With ROCKYARD_MANUAL_PICTURES set to a folder, leaves a picture of the dialog or the window there.
    void takePicture(const QString& name)
    {
        if (const QString folder = qEnvironmentVariable("ROCKYARD_MANUAL_PICTURES"); !folder.isEmpty()) {
            QTest::qWait(1200);
            QWidget* dialog = QApplication::activeModalWidget();
            (dialog ? dialog : &m_window)->grab().save(folder + '/' + name + ".png");
        }
    }

    /// A failure quotes the banners, the terminal, the log and the widget called `witness`.
    void await(const std::function<bool()>& condition, const QString& what, const QString& witness = "confirmation")
    {
        // Long enough for a real build, on a slow machine that runs other tests too.
        if (!QTest::qWaitFor(condition, qEnvironmentVariable("ROCKYARD_WAIT_SECONDS", "480").toInt() * 1000)) {
            QStringList state{"Waited in vain for " + what, textOf(witness).right(2000)};
            for (const Banner* banner : m_window.findChildren<Banner*>()) {
                state << banner->text();
            }
            state << textOf("terminal").trimmed() << textOf("log").right(2000);
            throw std::runtime_error(state.join('\n').toStdString());
        }
    }

private:
    /// With ROCKYARD_PICTURES set to a folder, also leaves a picture of the step in each theme, for a person to look
    /// at.
    static void inspect(const QPointer<QWidget>& window, const QString& step)
    {
        if (!QTest::currentTestFunction()) {
            return; // A benchmark.
        }
        if (const QStringList nameless = namelessControls(window); !nameless.isEmpty()) {
            QTest::qFail(qPrintable("No accessible name: " + nameless.join(", ")), __FILE__, __LINE__);
        }
        // A layout follows a new text only at the next turn of the event loop.
        const auto fits = [&window] { return !window || clippedButtons(window).isEmpty(); };
        if (!fits() && !QTest::qWaitFor(fits, 20'000)) {
            QTest::qFail(qPrintable("Cut short: " + clippedButtons(window).join(", ")), __FILE__, __LINE__);
        }
        if (!window) {
            return;
        }
        const QString stem =
            qEnvironmentVariable("ROCKYARD_PICTURES") + '/' + window->metaObject()->className() + '-' + step;
        if (qEnvironmentVariableIsEmpty("ROCKYARD_PICTURES") || QFile::exists(stem + "-dark.png")) {
            return;
        }
        const bool wasDark = QApplication::palette().window().color().lightness() < 128;
        for (const bool dark : {!wasDark, wasDark}) {
            applyTheme(dark ? Theme::Dark : Theme::Light);
            QTest::qWait(100);
            window->grab().save(stem + (dark ? "-dark.png" : "-light.png"));
        }
        for (const QString& fault : layoutFaults(window)) {
            qWarning("%s", qPrintable(fault));
        }
    }

    Services m_services{Folders::fromEnvironment()};
    MainWindow m_window{m_services};
};

} // namespace rockyard
