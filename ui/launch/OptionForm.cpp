#include "ui/launch/OptionForm.h"

#include "core/launch/Launch.h"
#include "core/launch/Planning.h"
#include "core/launch/Ports.h"
#include "ui/launch/LaunchSecretDialog.h"
#include "ui/recipes/Fields.h"

#include <QFormLayout>

namespace rockyard {

OptionForm::OptionForm(Services& services, const LaunchRequest& request)
    : m_variables(makeLinesEdit("launchEnv", {}, tr("One on each line: HF_HOME=/data/hf"))),
      m_secrets(makeLinesEdit("launchSecrets", {}, tr("From the keychain: HF_TOKEN=hugging-face"), 2))
{
    m_sharedMemory->setPlaceholderText(QString::number(usualSharedGigabytes));
    m_sharedMemory->setFixedWidth(fontMetrics().averageCharWidth() * 10);
    m_name->setText(request.containerName);

    auto* form = new QFormLayout;
    QVBoxLayout* layout = makeColumn(this, {form}, QMargins(0, 6, 0, 0));
    layout->addStretch(1);
    form->setSpacing(10);
    form->addRow(tr("Ports"), m_ports);
    form->addRow(QString(), makeUsualPorts());
    form->addRow(QString(), makeLabel(tr("They are tunnelled to this computer. Servers can listen on localhost."),
                                      TextStyle::Muted));
    form->addRow(tr("Shared memory"), makeRow({m_sharedMemory, makeLabel(tr("GB  ")), m_hostIpc, nullptr}));
    form->addRow(tr("Debugging"), m_debug);
    form->addRow(tr("RDMA"), m_rdma);
    form->addRow(tr("Network"), m_hostNetwork);
    form->addRow(tr("Limits"), m_limits);
    form->addRow(tr("Variables"), m_variables);
    QPushButton* addSecret = makeButton("addSecret", tr("Add…"));
    QHBoxLayout* secrets = makeRow({m_secrets, addSecret});
    secrets->setAlignment(addSecret, Qt::AlignTop);
    m_secrets->setAccessibleName(tr("Secrets"));
    form->addRow(tr("Secrets"), secrets);
    form->addRow(tr("Container's name"), m_name);

    connect(m_hostIpc, &QCheckBox::toggled, m_sharedMemory, &QWidget::setDisabled);
    connect(addSecret, &QPushButton::clicked, this, [this, &services] {
        auto* dialog = openDialog(new LaunchSecretDialog(services, this));
        connect(dialog, &LaunchSecretDialog::added, this, [this](const QString& variable, const QString& name) {
            QStringList lines = m_secrets->toPlainText().split('\n', Qt::SkipEmptyParts);
            lines.removeIf([&](const QString& line) { return line.section('=', 0, 0).trimmed() == variable; });
            m_secrets->setPlainText((lines << variable + '=' + name).join('\n'));
        });
    });
    connect(m_secrets, &QPlainTextEdit::textChanged, this, &OptionForm::changed);
    connect(m_variables, &QPlainTextEdit::textChanged, this, &OptionForm::changed);
    for (QLineEdit* field : {m_ports, m_sharedMemory, m_limits, m_name}) {
        connect(field, &QLineEdit::textChanged, this, &OptionForm::changed);
    }
    for (QCheckBox* box : {m_hostIpc, m_debug, m_rdma, m_hostNetwork}) {
        connect(box, &QCheckBox::toggled, this, &OptionForm::changed);
    }
}

QLayout* OptionForm::makeUsualPorts()
{
    QHBoxLayout* row = makeRow({});
    for (const int port : {8888, 6006, 8000}) {
        const QString number = QString::number(port);
        QCheckBox* box = makeCheckBox("usualPort-" + number,
                                      usualServer(port).isEmpty() ? tr("8000, as for vLLM") : usualServer(port));
        row->addWidget(box);
        connect(m_ports, &QLineEdit::textChanged, box,
                [box, number](const QString& text) { box->setChecked(splitNames(text).contains(number)); });
        connect(box, &QCheckBox::clicked, this, [this, number](bool on) {
            QStringList ports = splitNames(m_ports->text());
            ports.removeAll(number);
            m_ports->setText((on ? ports << number : ports).join(", "));
        });
    }
    row->addStretch();
    return row;
}

void OptionForm::hideName()
{
    findChild<QFormLayout*>()->setRowVisible(m_name, false);
}

void OptionForm::showSettings(const LaunchDefaults& settings)
{
    m_ports->setText(joinPorts(settings.ports, ", "));
    m_debug->setChecked(settings.debug);
    m_rdma->setChecked(settings.rdma);
    m_hostNetwork->setChecked(settings.hostNetwork);
    m_hostIpc->setChecked(settings.hostIpc);
    m_sharedMemory->setText(settings.sharedGigabytes > 0 ? QString::number(settings.sharedGigabytes) : QString());
    m_limits->setText(joinAssignments(settings.limits).replace('\n', ' '));
    m_variables->setPlainText(joinAssignments(settings.env));
    m_secrets->setPlainText(joinAssignments(settings.secrets));
}

void OptionForm::readInto(LaunchDefaults& settings) const
{
    settings.ports = splitPorts(m_ports->text());
    settings.debug = m_debug->isChecked();
    settings.rdma = m_rdma->isChecked();
    settings.hostNetwork = m_hostNetwork->isChecked();
    settings.hostIpc = m_hostIpc->isChecked();
    const QString size = settings.hostIpc ? QString() : m_sharedMemory->text().trimmed();
    settings.sharedGigabytes = size.toInt();
    if (!size.isEmpty() && settings.sharedGigabytes <= 0) {
        throw Error(tr("'%1' is not a size of shared memory.").arg(size), tr("Give a whole number of gigabytes."));
    }
    for (const QString& limit : splitNames(m_limits->text())) {
        settings.limits[limit.section('=', 0, 0)] = limit.section('=', 1);
    }
    settings.env = splitAssignments(m_variables->toPlainText(), "HF_HOME=/data/hf");
    settings.secrets = splitAssignments(m_secrets->toPlainText(), "HF_TOKEN=hugging-face");
}

QString OptionForm::containerName() const
{
    requireContainerName(m_name->text().trimmed());
    return m_name->text().trimmed();
}

} // namespace rockyard
