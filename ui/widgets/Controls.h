#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

#include <functional>

namespace rockyard {

enum class TextStyle { Body, Muted, Strong, Heading, Title, Code };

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
/// A flat one, which leaves the keyboard where it is when clicked.
QPushButton* makeToolButton(const QString& objectName, const QString& text, const QIcon& icon, const QString& toolTip);
/// Opens under the button. A button's own menu would run a nested event loop.
QMenu* attachMenu(QPushButton* button, const QString& objectName);
QLineEdit* makeLineEdit(const QString& objectName, const QString& placeholder);
/// Ctrl+F anywhere on `page` leads to it, and Escape clears it.
QLineEdit* makePageSearch(QWidget* page, const QString& objectName, const QString& placeholder);
/// The wheel scrolls past it, and never changes its value.
QComboBox* makeComboBox(const QString& objectName, const QString& accessibleName);

/// A null entry is a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets);
/// Lays out `page` with its title, and `actions` to the right of it.
QVBoxLayout* startPage(QWidget* page, const QString& title, std::initializer_list<QWidget*> actions);
QWidget* makeEmptyState(const QString& icon, const QString& heading, const QString& text, QWidget* action);
QScrollArea* makeScrolling(QWidget* content);
/// Puts the labels of the forms in `container` on the text line of their fields. Qt leaves them a little above it.
void alignFormLabels(const QWidget* container);
/// Deletes the widgets that `layout` holds.
void clearLayout(QLayout* layout);

/// Returns at once, and calls back only if the user chooses one.
void chooseFile(QWidget* parent, const QString& title, QFileDialog::AcceptMode mode, const QString& startAt,
                const std::function<void(const QString&)>& chosen);

} // namespace rockyard
