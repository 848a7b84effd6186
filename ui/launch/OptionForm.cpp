#include "ui/launch/OptionForm.h"

#include "core/launch/Launch.h"
#include "core/launch/Planning.h"
#include "core/launch/Ports.h"
#include "ui/launch/LaunchSecretDialog.h"
#include "ui/recipes/Fields.h"

#include <QFormLayout>

namespace rockyard {

OptionForm::OptionForm(Services& services, const LaunchRequest& request)
    : m_variables(
          makeLinesEdit("launchEnv", joinAssignments(request.options.env), tr("One on each line: HF_HOME=/data/hf"))),
      m_secrets(makeLinesEdit("launchSecrets", joinAssignments(request.options.secrets),
                              tr("From the keychain: HF_TOKEN=hugging-face"), 2))
{
    const LaunchOptions& options = request.options;
    m_sharedMemory->setPlaceholderText(QString::number(usualSharedGigabytes));
    m_sharedMemory->setText(options.sharedGigabytes > 0 ? QString::number(options.sharedGigabytes) : QString());
    m_sharedMemory->setFixedWidth(fontMetrics().averageCharWidth() * 10);
    m_sharedMemory->setDisabled(options.hostIpc);
    m_hostIpc->setChecked(options.hostIpc);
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
    for (QLineEdit* field : {m_ports, m_sharedMemory, m_name}) {
        connect(field, &QLineEdit::textChanged, this, &OptionForm::changed);
    }
    for (QCheckBox* box : {m_hostIpc, m_debug, m_rdma}) {
        connect(box, &QCheckBox::toggled, this, &OptionForm::changed);
    }
}

QLayout* OptionForm::makeUsualPorts()
{
    QHBoxLayout* row = makeRow({});
    for (const int port : {8888, 6006, 8000}) {
        const QString number = QString::number(port);
        QCheckBox* box = makeCheckBox("usualPort-" + number, usualServer(port));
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

void OptionForm::hideWhatNeedsAPersistentContainer()
{
    auto* form = findChild<QFormLayout*>();
    for (const int row : {0, 1, 2, form->rowCount() - 1}) {
        form->setRowVisible(row, false);
    }
}

void OptionForm::showSettings(const LaunchDefaults& settings)
{
    m_ports->setText(joinPorts(settings.ports, ", "));
    m_debug->setChecked(settings.debug);
    m_rdma->setChecked(settings.rdma);
}

void OptionForm::readInto(LaunchRequest& request) const
{
    LaunchOptions& options = request.options;
    options.ports = splitPorts(m_ports->text());
    options.debug = m_debug->isChecked();
    options.rdma = m_rdma->isChecked();
    options.hostIpc = m_hostIpc->isChecked();
    const QString size = options.hostIpc ? QString() : m_sharedMemory->text().trimmed();
    options.sharedGigabytes = size.toInt();
    if (!size.isEmpty() && options.sharedGigabytes <= 0) {
        throw Error(tr("'%1' is not a size of shared memory.").arg(size), tr("Give a whole number of gigabytes."));
    }
    options.env = splitAssignments(m_variables->toPlainText(), "HF_HOME=/data/hf");
    options.secrets = splitAssignments(m_secrets->toPlainText(), "HF_TOKEN=hugging-face");
    request.containerName = m_name->text().trimmed();
    requireContainerName(request.containerName);
}

} // namespace rockyard
