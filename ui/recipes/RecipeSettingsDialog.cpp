#include "ui/recipes/RecipeSettingsDialog.h"

#include "ui/recipes/Fields.h"

namespace rockyard {
namespace {

constexpr const char* variableExample = "HSA_NO_SCRATCH_RECLAIM=1";
constexpr const char* copyExample = "conf/app.yaml = /etc/app.yaml";
constexpr const char* mirrorExample = "https://github.com/ = https://mirror.example/github/";

QStringList linesOfField(const QPlainTextEdit* field)
{
    QStringList lines = field->toPlainText().split('\n');
    std::ranges::for_each(lines, [](QString& line) { line = line.trimmed(); });
    lines.removeAll({});
    return lines;
}

} // namespace

RecipeSettingsDialog::RecipeSettingsDialog(const Recipe& recipe, std::function<void(const Recipe&)> accept,
                                           QWidget* parent)
    : FormDialog(tr("More settings of %1").arg(recipe.name), tr("Apply"), parent), m_recipe(recipe),
      m_accept(std::move(accept)), m_pip(makeLinesEdit("recipePip", recipe.pip.join('\n'), tr("One on each line"))),
      m_env(makeLinesEdit("recipeEnv", joinAssignments(recipe.env), variableExample)),
      m_mirrors(makeLinesEdit("recipeMirrors", joinAssignments(recipe.mirrors), mirrorExample)),
      m_requirements(makeLinesEdit("recipeRequirements", recipe.requirements.join('\n'),
                                   tr("Files of this computer, one on each line: requirements.txt"), 2)),
      m_copy(makeLinesEdit("recipeCopy", joinAssignments(recipe.copy), copyExample, 2))
{
    m_description->setText(recipe.description);
    m_description->setCursorPosition(0);
    m_apt->setText(recipe.apt.join(' '));
    m_replaces->setText(recipe.replaces.join(' '));
    m_workspace->setText(recipe.launch.workspace);
    m_ports->setText(joinPorts(recipe.launch.ports, " "));
    m_debug->setChecked(recipe.launch.debug);
    m_rdma->setChecked(recipe.launch.rdma);

    form()->addRow(tr("Description"), m_description);
    form()->addRow(tr("apt packages"), m_apt);
    form()->addRow(tr("pip packages"), m_pip);
    form()->addRow(tr("Requirements"), m_requirements);
    form()->addRow(tr("pip may replace"), m_replaces);
    form()->addRow(tr("Files to copy"), m_copy);
    form()->addRow(tr("Variables"), m_env);
    form()->addRow(tr("Mirrors"), m_mirrors);
    form()->addRow(tr("Workspace"), m_workspace);
    form()->addRow(tr("Ports"), m_ports);
    form()->addRow(tr("Launch with"), makeRow({m_debug, m_rdma, nullptr}));
    setBody({makeParagraph(tr("Your own steps, checks and further launch settings go under run, check and launch, in "
                              "the Recipe file tab."),
                           TextStyle::Muted)});
    setMinimumWidth(fontMetrics().averageCharWidth() * 104);
    m_apt->setFocus();
}

void RecipeSettingsDialog::submit()
{
    Recipe recipe = m_recipe;
    if (m_description->isModified()) {
        recipe.description = m_description->text();
    }
    recipe.apt = splitNames(m_apt->text());
    recipe.pip = linesOfField(m_pip);
    recipe.requirements = linesOfField(m_requirements);
    recipe.copy = splitAssignments(m_copy->toPlainText(), copyExample);
    recipe.replaces = splitNames(m_replaces->text());
    recipe.env = splitAssignments(m_env->toPlainText(), variableExample);
    recipe.mirrors = splitAssignments(m_mirrors->toPlainText(), mirrorExample);
    recipe.launch.workspace = m_workspace->text().trimmed();
    recipe.launch.ports = splitPorts(m_ports->text());
    recipe.launch.debug = m_debug->isChecked();
    recipe.launch.rdma = m_rdma->isChecked();
    m_accept(recipe);
}

} // namespace rockyard
