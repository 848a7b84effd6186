#pragma once

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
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

QPushButton* makeButton(const QString& objectName, const QString& text, const QString& icon = {});
QPushButton* makePrimaryButton(const QString& objectName, const QString& text, const QString& icon = {});
QLineEdit* makeLineEdit(const QString& objectName, const QString& placeholder);

/// A null entry is a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets);
/// Lays out `page` with its title, and `actions` to the right of it.
QVBoxLayout* startPage(QWidget* page, const QString& title, std::initializer_list<QWidget*> actions);
QWidget* makeEmptyState(const QString& icon, const QString& heading, const QString& text, QWidget* action);
QFrame* makeCard();
QScrollArea* makeScrolling(QWidget* content);
/// Deletes the widgets that `layout` holds.
void clearLayout(QLayout* layout);

/// These return at once, and call back only if the user goes ahead.
void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed);
void chooseFile(QWidget* parent, const QString& title, QFileDialog::AcceptMode mode, const QString& startAt,
                const std::function<void(const QString&)>& chosen);

} // namespace rockyard
