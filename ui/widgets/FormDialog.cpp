#include "ui/widgets/FormDialog.h"

namespace rockyard {
namespace {

QVBoxLayout* startDialog(QDialog* dialog, const QString& title, int widthInCharacters)
{
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(dialog->fontMetrics().averageCharWidth() * widthInCharacters);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSpacing(14);
    layout->addWidget(makeLabel(title, TextStyle::Heading));
    return layout;
}

} // namespace

void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed)
{
    auto* dialog = new QDialog(parent);
    QPushButton* back = makeButton("cancel", FormDialog::tr("Go back"));
    QPushButton* proceed = makeButton("confirm", verb);
    QVBoxLayout* layout = startDialog(dialog, question, 64);
    layout->addWidget(makeParagraph(consequence));
    layout->addLayout(makeRow({nullptr, back, proceed}));
    back->setDefault(true);
    QObject::connect(back, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(proceed, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent, confirmed, Qt::QueuedConnection);
    dialog->resize(dialog->minimumWidth(), dialog->heightForWidth(dialog->minimumWidth()));
    dialog->open();
}

FormDialog::FormDialog(const QString& title, const QString& verb, QWidget* parent) : QDialog(parent)
{
    QPushButton* cancel = makeButton("cancel", tr("Cancel"));
    QPushButton* proceed = makePrimaryButton("submit", verb);
    m_form->setSpacing(10);

    QVBoxLayout* layout = startDialog(this, title, 80);
    layout->addLayout(m_form);
    layout->addWidget(m_problem);
    layout->addStretch();
    layout->addLayout(makeRow({nullptr, cancel, proceed}));
    cancel->setAutoDefault(false);
    proceed->setDefault(true);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(proceed, &QPushButton::clicked, this, [this] {
        try {
            submit();
            accept();
        } catch (const Error& error) {
            m_problem->showError(error);
            resize(width(), heightForWidth(width()));
        }
    });
}

} // namespace rockyard
