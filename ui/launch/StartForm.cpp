#include "ui/launch/StartForm.h"

#include "ui/recipes/Fields.h"

#include <QFormLayout>

namespace rockyard {

StartForm::StartForm()
    : m_setup(makeLinesEdit("launchSetup", {}, tr("Once in a new container: pip install -e ."))),
      m_command(makeLinesEdit("launchCommand", {}, tr("Before the shell: python3 serve.py")))
{
    auto* form = new QFormLayout;
    makeColumn(this, {form}, QMargins(0, 6, 0, 0))->addStretch(1);
    form->setSpacing(10);
    form->addRow(tr("Working folder"), makeRow({m_workdir, m_imagesWorkdir}));
    form->addRow(tr("Setup"), m_setup);
    form->addRow(tr("Command"), m_command);
    form->addRow(tr("Entrypoint"), m_entrypoint);
    QLabel* hint = makeParagraph(tr("The entrypoint gets the command as its arguments, or else the image's own "
                                    "command."),
                                 TextStyle::Muted);
    hint->setAlignment(Qt::AlignTop);
    form->addRow(QString(), hint);

    connect(m_imagesWorkdir, &QCheckBox::toggled, this, [this, usual = m_workdir->placeholderText()](bool isImages) {
        m_workdir->setDisabled(isImages);
        m_workdir->setPlaceholderText(isImages ? tr("Its WORKDIR") : usual);
    });
    connect(m_workdir, &QLineEdit::textChanged, this, &StartForm::changed);
    for (QCheckBox* box : {m_imagesWorkdir, m_entrypoint}) {
        connect(box, &QCheckBox::toggled, this, &StartForm::changed);
    }
    for (QPlainTextEdit* field : {m_setup, m_command}) {
        connect(field, &QPlainTextEdit::textChanged, this, &StartForm::changed);
    }
}

void StartForm::hideCommand()
{
    findChild<QFormLayout*>()->setRowVisible(m_command, false);
}

void StartForm::showSettings(const LaunchDefaults& settings)
{
    m_imagesWorkdir->setChecked(settings.workdir == workdirOfImage);
    m_workdir->setText(m_imagesWorkdir->isChecked() ? QString() : settings.workdir);
    m_setup->setPlainText(settings.setup);
    m_command->setPlainText(settings.command);
    m_entrypoint->setChecked(settings.entrypoint);
}

void StartForm::readInto(LaunchDefaults& settings) const
{
    settings.workdir = m_imagesWorkdir->isChecked() ? workdirOfImage : m_workdir->text().trimmed();
    settings.setup = m_setup->toPlainText().trimmed();
    settings.command = m_command->toPlainText().trimmed();
    settings.entrypoint = m_entrypoint->isChecked();
}

} // namespace rockyard
