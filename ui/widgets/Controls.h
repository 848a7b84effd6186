#pragma once

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QWheelEvent>

#include <functional>

namespace rockyard {

enum class TextStyle { Body, Muted, Strong, Heading, Title, Code };

template <class Widget>
Widget* named(const QString& objectName, Widget* widget)
{
    widget->setObjectName(objectName);
    return widget;
}
/// Sets a property that the style sheet selects by.
void restyle(QWidget* widget, const char* property, const QVariant& value);

QFont fontOf(TextStyle style);
/// Always plain text: much of what labels show comes from a host.
QLabel* makeLabel(const QString& text = {}, TextStyle style = TextStyle::Body);
/// A label that wraps, and whose text can be selected.
QLabel* makeParagraph(const QString& text = {}, TextStyle style = TextStyle::Body);
/// Hides the label while it has no text.
void setOptionalText(QLabel* label, const QString& text);

/// Puts dots between them, leaves out empty ones, and lets a line break only at a dot.
QString joinFacts(QStringList facts);
/// A tool tip would take tags in a host's text for markup.
QString plainToolTip(const QString& text);

QPushButton* makeButton(const QString& objectName, const QString& text, const QString& icon = {});
QPushButton* makePrimaryButton(const QString& objectName, const QString& text, const QString& icon = {});
/// For what deletes or ends something.
QPushButton* makeDangerButton(const QString& objectName, const QString& text, const QString& icon = {});
/// The same mark for an entry of a menu.
QAction* markDangerous(QAction* action, const QString& icon = "trash");
/// Makes a button the main one of its place, or a plain one again.
void setPrimary(QPushButton* button, bool primary, const QString& icon);
/// For two buttons of which one shows at a time: their neighbours stay where they are.
void shareOnePlace(QPushButton* first, QPushButton* second);
/// A flat one, which leaves the keyboard where it is when clicked.
QPushButton* makeToolButton(const QString& objectName, const QString& text, const QIcon& icon, const QString& toolTip);
template <class Receiver, class Slot>
QPushButton* onClick(QPushButton* button, Receiver* receiver, Slot slot)
{
    QObject::connect(button, &QPushButton::clicked, receiver, std::move(slot));
    return button;
}
/// The property of a button's menu that has actions, and not values to choose from.
inline constexpr const char* listsActions = "listsActions";
/// Opens under the button. A button's own menu would run a nested event loop.
QMenu* attachMenu(QPushButton* button, const QString& objectName);
QCheckBox* makeCheckBox(const QString& objectName, const QString& text, bool checked = false);
QLineEdit* makeLineEdit(const QString& objectName, const QString& placeholder);
/// For a field that has no label of its own.
QLineEdit* makeLineEdit(const QString& objectName, const QString& placeholder, const QString& accessibleName);
/// By a button inside it, and by Escape.
void makeClearable(QLineEdit* search);
/// Ctrl+F anywhere on `page` leads to it.
QLineEdit* makePageSearch(QWidget* page, const QString& objectName, const QString& placeholder);

/// The wheel scrolls past it, and never changes its value.
class SteadyComboBox : public QComboBox {
public:
    SteadyComboBox(const QString& objectName, const QString& accessibleName);

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};
QComboBox* makeComboBox(const QString& objectName, const QString& accessibleName);

/// A widget or a layout, and its share of the room that is left.
struct LayoutPart {
    LayoutPart(QObject* widgetOrLayout, int share = 0) : object(widgetOrLayout), stretch(share) {}

    QObject* object;
    int stretch;
};
void addParts(QBoxLayout* layout, std::initializer_list<LayoutPart> parts);
/// Lays out `owner` from top to bottom.
QVBoxLayout* makeColumn(QWidget* owner, std::initializer_list<LayoutPart> parts, QMargins margins = {});
/// A null entry is a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets);
/// Neither side can be collapsed. `sizes` count as proportions.
QSplitter* makeSplitter(const QString& objectName, Qt::Orientation orientation, QWidget* first, QWidget* second,
                        const QList<int>& sizes);
/// Lays out `page` with its title, and `actions` to the right of it.
QVBoxLayout* startPage(QWidget* page, const QString& title, std::initializer_list<QWidget*> actions);
QWidget* makeEmptyState(const QString& icon, const QString& heading, const QString& text, QWidget* action);
QScrollArea* makeScrolling(QWidget* content);
/// Puts the labels of the forms in `container` on the text line of their fields. Qt leaves them a little above it.
void alignFormLabels(const QWidget* container);
/// Deletes the widgets that `layout` holds.
void clearLayout(QLayout* layout);

/// Returns at once, so its signals can be connected afterwards.
template <class Dialog>
Dialog* openDialog(Dialog* dialog)
{
    dialog->open();
    return dialog;
}

} // namespace rockyard
