#include "ui/widgets/FormDialog.h"

namespace rockyard {

FormDialog::FormDialog(const QString& title, const QString& verb, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(fontMetrics().averageCharWidth() * 80);
    QPushButton* cancel = makeButton("cancel", tr("Cancel"));
    QPushButton* proceed = makePrimaryButton("submit", verb);
    m_form->setSpacing(10);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSpacing(14);
    layout->addWidget(makeLabel(title, TextStyle::Heading));
    layout->addLayout(m_form);
    layout->addWidget(m_problem);
    layout->addStretch();
    layout->addLayout(makeRow({nullptr, cancel, proceed}));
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
