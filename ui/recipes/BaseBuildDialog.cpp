#include "ui/recipes/BaseBuildDialog.h"

#include "ui/recipes/Fields.h"
#include "ui/widgets/FileDialogs.h"

namespace rockyard {
namespace {

constexpr const char* argumentExample = "FLAVOUR=small";

} // namespace

BaseBuildDialog::BaseBuildDialog(const BaseBuild& base, std::function<void(const BaseBuild&)> accept, QWidget* parent)
    : FormDialog(tr("Build the base from a Dockerfile"), tr("Apply"), parent), m_accept(std::move(accept)),
      m_args(makeLinesEdit("baseArguments", joinAssignments(base.args), argumentExample))
{
    m_dockerfile->setText(base.dockerfile);
    m_context->setText(base.context);
    m_target->setText(base.target);
    QPushButton* file = makeButton("chooseDockerfile", tr("Choose…"));
    QPushButton* folder = makeButton("chooseContext", tr("Choose…"));
    m_dockerfile->setAccessibleName(tr("Dockerfile"));
    m_context->setAccessibleName(tr("Context"));
    form()->addRow(tr("Dockerfile"), makeRow({m_dockerfile, file}));
    form()->addRow(tr("Context"), makeRow({m_context, folder}));
    form()->addRow(tr("Target"), m_target);
    form()->addRow(tr("Arguments"), m_args);
    addExplanation(
        tr("Each build reads the file as it is then, and sends the context without what .dockerignore names."));
    setMinimumWidth(fontMetrics().averageCharWidth() * 104);
    connect(file, &QPushButton::clicked, this, [this] {
        chooseFile(this, tr("Choose the Dockerfile"), QFileDialog::AcceptOpen, {},
                   [this](const QString& path) { m_dockerfile->setText(path); });
    });
    connect(folder, &QPushButton::clicked, this, [this] {
        chooseFolder(this, tr("Choose the context"), [this](const QString& path) { m_context->setText(path); });
    });
}

void BaseBuildDialog::submit()
{
    if (m_dockerfile->text().trimmed().isEmpty()) {
        throw Error(tr("The Dockerfile is missing."), tr("Choose it, or type its path from the recipe's file."));
    }
    m_accept({m_dockerfile->text().trimmed(), m_context->text().trimmed(), m_target->text().trimmed(),
              splitAssignments(m_args->toPlainText(), argumentExample)});
}

} // namespace rockyard
