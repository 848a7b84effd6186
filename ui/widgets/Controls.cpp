#include "ui/widgets/Controls.h"

#include "ui/widgets/Icons.h"

#include <QFormLayout>
#include <QShortcut>
#include <QStyle>

namespace rockyard {

void restyle(QWidget* widget, const char* property, const QVariant& value)
{
    if (widget->property(property) != value) {
        widget->setProperty(property, value);
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QFont fontOf(TextStyle style)
{
    QFont font = style == TextStyle::Code ? monospaceFont() : QFont();
    font.setBold(style == TextStyle::Strong || style == TextStyle::Heading || style == TextStyle::Title);
    if (style == TextStyle::Heading || style == TextStyle::Title) {
        font.setPointSizeF(font.pointSizeF() * (style == TextStyle::Title ? 1.6 : 1.25));
    }
    return font;
}

QLabel* makeLabel(const QString& text, TextStyle style)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(fontOf(style));
    if (style == TextStyle::Muted) {
        label->setProperty("role", "muted");
    }
    return label;
}

QLabel* makeParagraph(const QString& text, TextStyle style)
{
    QLabel* label = makeLabel(text, style);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // One long word from a host must not widen the window.
    label->setMinimumWidth(40);
    return label;
}

void setOptionalText(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setHidden(text.isEmpty());
}

QString joinFacts(QStringList facts)
{
    facts.removeAll(QString());
    return facts.replaceInStrings(" ", QChar(QChar::Nbsp)).join(QChar(QChar::Nbsp) + QString("· "));
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QPushButton* makeButton(const QString& objectName, const QString& text, const QString& icon)
{
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setIconSize({18, 14});
    if (!icon.isEmpty()) {
        button->setIcon(themedIcon(icon));
    }
    return button;
}

QPushButton* makePrimaryButton(const QString& objectName, const QString& text, const QString& icon)
{
    QPushButton* button = makeButton(objectName, text);
    button->setProperty("role", "primary");
    if (!icon.isEmpty()) {
        button->setIcon(themedIcon(icon, Tone::OnAccent));
    }
    return button;
}

QPushButton* makeDangerButton(const QString& objectName, const QString& text, const QString& icon)
{
    QPushButton* button = makeButton(objectName, text);
    button->setProperty("role", "danger");
    if (!icon.isEmpty()) {
        button->setIcon(themedIcon(icon, Tone::Bad));
    }
    return button;
}

void setPrimary(QPushButton* button, bool primary, const QString& icon)
{
    if ((button->property("role") == "primary") != primary) {
        restyle(button, "role", primary ? "primary" : "");
        button->setIcon(themedIcon(icon, primary ? Tone::OnAccent : Tone::Plain));
    }
}

void shareOnePlace(QPushButton* first, QPushButton* second)
{
    constexpr int iconAndPadding = 52;
    const QFontMetrics metrics = first->fontMetrics();
    const int text = std::max(metrics.horizontalAdvance(first->text()), metrics.horizontalAdvance(second->text()));
    first->setMinimumWidth(text + iconAndPadding);
    second->setMinimumWidth(text + iconAndPadding);
}

QAction* markDangerous(QAction* action, const QString& icon)
{
    action->setIcon(themedIcon(icon, Tone::Bad));
    return action;
}

QPushButton* makeToolButton(const QString& objectName, const QString& text, const QIcon& icon, const QString& toolTip)
{
    QPushButton* button = makeButton(objectName, text);
    button->setProperty("role", "tool");
    button->setIconSize({16, 16});
    button->setIcon(icon);
    button->setToolTip(toolTip);
    button->setAccessibleName(toolTip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QMenu* attachMenu(QPushButton* button, const QString& objectName)
{
    auto* menu = new QMenu(button);
    menu->setObjectName(objectName);
    menu->setProperty(listsActions, true);
    QObject::connect(button, &QPushButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    return menu;
}

QCheckBox* makeCheckBox(const QString& objectName, const QString& text, bool checked)
{
    QCheckBox* box = named(objectName, new QCheckBox(text));
    box->setChecked(checked);
    return box;
}

QLineEdit* makeLineEdit(const QString& objectName, const QString& placeholder)
{
    auto* edit = new QLineEdit;
    edit->setObjectName(objectName);
    edit->setPlaceholderText(placeholder);
    return edit;
}

QLineEdit* makeLineEdit(const QString& objectName, const QString& placeholder, const QString& accessibleName)
{
    QLineEdit* edit = makeLineEdit(objectName, placeholder);
    edit->setAccessibleName(accessibleName);
    return edit;
}

void makeClearable(QLineEdit* search)
{
    // Qt's own clear button loads the desktop's icon theme, which is a twentieth of the window's start.
    QAction* clear = search->addAction(themedIcon("close", Tone::Muted), QLineEdit::TrailingPosition);
    clear->setText(QObject::tr("Clear"));
    clear->setVisible(false);
    QObject::connect(clear, &QAction::triggered, search, &QLineEdit::clear);
    QObject::connect(search, &QLineEdit::textChanged, clear,
                     [clear](const QString& text) { clear->setVisible(!text.isEmpty()); });
    new QShortcut(Qt::Key_Escape, search, search, &QLineEdit::clear, Qt::WidgetShortcut);
}

QLineEdit* makePageSearch(QWidget* page, const QString& objectName, const QString& placeholder)
{
    QLineEdit* search = makeLineEdit(objectName, placeholder, QObject::tr("Search"));
    search->setMinimumWidth(search->fontMetrics().averageCharWidth() * 34);
    makeClearable(search);
    new QShortcut(QKeySequence::Find, page, search, qOverload<>(&QWidget::setFocus), Qt::WidgetWithChildrenShortcut);
    return search;
}

SteadyComboBox::SteadyComboBox(const QString& objectName, const QString& accessibleName)
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setFocusPolicy(Qt::StrongFocus);
}

QComboBox* makeComboBox(const QString& objectName, const QString& accessibleName)
{
    return new SteadyComboBox(objectName, accessibleName);
}

void addParts(QBoxLayout* layout, std::initializer_list<LayoutPart> parts)
{
    for (const auto& [object, stretch] : parts) {
        if (auto* widget = qobject_cast<QWidget*>(object)) {
            layout->addWidget(widget, stretch);
        } else {
            layout->addLayout(qobject_cast<QLayout*>(object), stretch);
        }
    }
}

QVBoxLayout* makeColumn(QWidget* owner, std::initializer_list<LayoutPart> parts, QMargins margins)
{
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins(margins);
    addParts(column, parts);
    return column;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(8);
    for (QWidget* widget : widgets) {
        if (widget) {
            row->addWidget(widget);
        } else {
            row->addStretch(1);
        }
    }
    return row;
}

QSplitter* makeSplitter(const QString& objectName, Qt::Orientation orientation, QWidget* first, QWidget* second,
                        const QList<int>& sizes)
{
    QSplitter* splitter = named(objectName, new QSplitter(orientation));
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes(sizes);
    return splitter;
}

QVBoxLayout* startPage(QWidget* page, const QString& title, std::initializer_list<QWidget*> actions)
{
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(18, 10, 18, 10);
    layout->setSpacing(8);
    QHBoxLayout* header = makeRow(actions);
    header->insertWidget(0, makeLabel(title, TextStyle::Title), 1);
    layout->addLayout(header);
    return layout;
}

QWidget* makeEmptyState(const QString& icon, const QString& heading, const QString& text, QWidget* action)
{
    auto* state = new QWidget;
    auto* layout = new QVBoxLayout(state);
    layout->setSpacing(10);
    layout->addStretch(2);
    for (QWidget* widget : std::initializer_list<QWidget*>{new IconView(48, themedIcon(icon, Tone::Muted)),
                                                           makeLabel(heading, TextStyle::Heading),
                                                           makeLabel(text, TextStyle::Muted), action}) {
        layout->addWidget(widget, 0, Qt::AlignHCenter);
    }
    layout->addStretch(3);
    return state;
}

QScrollArea* makeScrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

void alignFormLabels(const QWidget* container)
{
    for (const QFormLayout* form : container->findChildren<QFormLayout*>()) {
        for (int row = 0; row < form->rowCount(); ++row) {
            QLayoutItem* label = form->itemAt(row, QFormLayout::LabelRole);
            const QLayoutItem* field = form->itemAt(row, QFormLayout::FieldRole);
            const int height = field ? field->sizeHint().height() : 0;
            if (label && label->widget() && height < container->fontMetrics().height() * 5 / 2) {
                label->widget()->setMinimumHeight(height);
            }
        }
    }
}

void clearLayout(QLayout* layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            // Its own signal may be what brought us here.
            widget->hide();
            widget->deleteLater();
        }
    }
}

} // namespace rockyard
