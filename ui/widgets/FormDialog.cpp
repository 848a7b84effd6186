#include "ui/widgets/FormDialog.h"

#include <QEvent>
#include <QPlainTextEdit>

namespace rockyard {
namespace {

struct Answer {
    QPushButton* button;
    std::function<void()> action;
};

/// Enter goes back, unless the last answer's button is a default one.
void ask(QWidget* parent, const QString& question, const QString& consequence, const std::vector<Answer>& answers,
         QWidget* option = nullptr)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("confirmation");
    QPushButton* back = onClick(makeButton("cancel", FormDialog::tr("Go back")), dialog, &QDialog::reject);
    QVBoxLayout* layout = startDialog(dialog, question, 64);
    layout->addWidget(makeParagraph(consequence));
    if (option) {
        layout->addWidget(option);
    }
    QHBoxLayout* buttons = makeRow({nullptr, back});
    layout->addLayout(buttons);
    for (const Answer& answer : answers) {
        buttons->addWidget(answer.button);
        QObject::connect(answer.button, &QPushButton::clicked, dialog, [dialog, parent, action = answer.action] {
            dialog->accept();
            QMetaObject::invokeMethod(parent, action, Qt::QueuedConnection);
        });
    }
    QPushButton* usual = answers.back().button->isDefault() ? answers.back().button : back;
    usual->setDefault(true);
    usual->setFocus();
    // The heading and the option don't wrap.
    dialog->setMinimumWidth(std::max(dialog->minimumWidth(), layout->totalMinimumSize().width()));
    dialog->resize(dialog->minimumWidth(), dialog->heightForWidth(dialog->minimumWidth()));
    dialog->open();
}

QPushButton* makeDefaultButton(const QString& name, const QString& text)
{
    QPushButton* button = makePrimaryButton(name, text);
    button->setDefault(true);
    return button;
}

QPushButton* makeDestroyButton(const QString& verb)
{
    QPushButton* button = makeButton("confirm", verb);
    button->setProperty("role", "destroy");
    return button;
}

/// A window doesn't grow for wrapped text by itself.
class GrowsForWrappedText : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        auto* window = qobject_cast<QWidget*>(watched);
        if (event->type() == QEvent::LayoutRequest && window->heightForWidth(window->width()) > window->height()) {
            window->resize(window->width(), window->heightForWidth(window->width()));
        }
        return false;
    }
};

} // namespace

QVBoxLayout* startDialog(QDialog* dialog, const QString& title, int widthInCharacters)
{
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(dialog->fontMetrics().averageCharWidth() * widthInCharacters);
    dialog->installEventFilter(new GrowsForWrappedText(dialog));
    QVBoxLayout* layout = makeColumn(dialog, {makeLabel(title, TextStyle::Heading)}, QMargins(20, 16, 20, 16));
    layout->setSpacing(14);
    return layout;
}

QPushButton* addCloseButton(QDialog* dialog, const QString& objectName, QPushButton* action)
{
    QPushButton* close = onClick(makeButton(objectName, FormDialog::tr("Close")), dialog, &QDialog::reject);
    static_cast<QVBoxLayout*>(dialog->layout())->addLayout(makeRow({action, nullptr, close}));
    return close;
}

void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed, QWidget* option)
{
    ask(parent, question, consequence, {{makeDestroyButton(verb), confirmed}}, option);
}

void caution(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed)
{
    ask(parent, question, consequence, {{makeButton("confirm", verb), confirmed}});
}

void confirmOrSave(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
                   const std::function<void()>& confirmed, const std::function<void()>& save)
{
    ask(parent, question, consequence,
        {{makeDangerButton("confirm", verb), confirmed},
         {makeDefaultButton("saveFirst", FormDialog::tr("Save")), save}});
}

void propose(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed, const QString& otherVerb, const std::function<void()>& other)
{
    std::vector<Answer> answers{{makeDefaultButton("confirm", verb), confirmed}};
    if (other) {
        answers.insert(answers.begin(), {makeButton("otherWay", otherVerb), other});
    }
    ask(parent, question, consequence, answers);
}

FormDialog::FormDialog(const QString& title, const QString& verb, QWidget* parent)
    : TabbedAsLaidOut(parent), m_layout(startDialog(this, title, 80)), m_submit(makePrimaryButton("submit", verb))
{
    m_buttons = makeRow({nullptr, m_cancel, m_submit});
    m_form->setSpacing(10);
    m_layout->addLayout(m_form);
    m_layout->addStretch();
    m_layout->addLayout(m_buttons);
    // The dialog grows downwards for it, so the button that was just clicked stays under the pointer.
    m_layout->addWidget(m_problem);
    m_problem->installEventFilter(this);
    m_submit->setDefault(true);

    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_submit, &QPushButton::clicked, this, [this] {
        try {
            m_problem->hide();
            submit();
            if (!m_working) {
                accept();
            }
        } catch (const Error& error) {
            showProblem(error);
        }
    });
}

void FormDialog::setBody(std::initializer_list<QWidget*> widgets, QWidget* growing)
{
    m_hasGrowingBody = growing != nullptr;
    for (QWidget* widget : widgets) {
        m_layout->insertWidget(m_layout->indexOf(m_buttons) - 1, widget, widget == growing ? 1 : 0);
    }
    if (m_hasGrowingBody) {
        // Here the body gives way.
        m_layout->removeWidget(m_problem);
        m_layout->insertWidget(m_layout->indexOf(m_buttons), m_problem);
    }
}

void FormDialog::addFooter(std::initializer_list<QWidget*> widgets)
{
    m_buttons->insertLayout(0, makeRow(widgets));
}

void FormDialog::setReady(bool ready, const QString& verb)
{
    m_submit->setEnabled(ready && !m_working);
    if (!verb.isEmpty()) {
        m_submit->setText(verb);
    }
}

void FormDialog::showProblem(const Error& error)
{
    m_problem->showError(error);
    const QList<QLineEdit*> fields = findChildren<QLineEdit*>();
    for (const QLineEdit* field : fields) {
        connect(field, &QLineEdit::textEdited, m_problem, &QWidget::hide, Qt::UniqueConnection);
    }
    for (const QPlainTextEdit* field : findChildren<QPlainTextEdit*>()) {
        connect(field, &QPlainTextEdit::textChanged, m_problem, &QWidget::hide, Qt::UniqueConnection);
    }
    // An error quotes the value that it refuses.
    for (QLineEdit* field : fields) {
        if (const QString text = field->text().trimmed();
            field->isVisible() && !text.isEmpty() && error.summary().contains('\'' + text + '\'')) {
            field->setFocus();
            field->selectAll();
            return;
        }
    }
}

ErrorHandler FormDialog::problemHandler()
{
    return [this](const Error& error) { showProblem(error); };
}

void FormDialog::setWorking(bool working)
{
    m_working = working;
    m_submit->setEnabled(!working);
}

// Qt would start on Cancel, which was made first.
void FormDialog::focusFirstField()
{
    const QList<QWidget*> all = findChildren<QWidget*>();
    const auto field = std::ranges::find_if(all, [this](QWidget* widget) {
        return (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->isVisibleTo(this) &&
               !qobject_cast<QPushButton*>(widget);
    });
    (field == all.end() ? m_submit : *field)->setFocus();
}

void FormDialog::shrinkToFit()
{
    QMetaObject::invokeMethod(
        this,
        [this] {
            m_layout->activate();
            resize(width(), hasHeightForWidth() ? heightForWidth(width()) : sizeHint().height());
        },
        Qt::QueuedConnection);
}

bool FormDialog::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_problem && event->type() == QEvent::HideToParent && isVisible() && !m_hasGrowingBody) {
        shrinkToFit();
    }
    return QDialog::eventFilter(watched, event);
}

bool FormDialog::event(QEvent* event)
{
    const bool handled = QDialog::event(event);
    if (event->type() == QEvent::Polish) {
        alignFormLabels(this);
        if (!focusWidget()) {
            focusFirstField();
        }
    }
    // Qt's own guess for wrapped text leaves gaps.
    if (event->type() == QEvent::Polish && !testAttribute(Qt::WA_Resized) && !m_hasGrowingBody && hasHeightForWidth()) {
        resize(minimumWidth(), heightForWidth(minimumWidth()));
    }
    return handled;
}

} // namespace rockyard
