#include "ui/recipes/RecipeForm.h"

#include "core/recipes/Validation.h"
#include "ui/recipes/PackageDialog.h"

#include <QProcess>
#include <QRegularExpression>

namespace rockyard {
namespace {

// A pip requirement may hold spaces and commas, so that field quotes as a command line does.
QString joinRequirements(QStringList requirements)
{
    for (QString& requirement : requirements) {
        requirement.replace('"', R"(""")");
        if (requirement.contains(' ')) {
            requirement = '"' + requirement + '"';
        }
    }
    return requirements.join(' ');
}

QStringList splitNames(const QString& text)
{
    static const QRegularExpression gap(R"([\s,;]+)");
    return text.split(gap, Qt::SkipEmptyParts);
}

} // namespace

RecipeForm::RecipeForm()
{
    auto* fields = new QFormLayout;
    fields->addRow(tr("Name"), m_name);
    fields->addRow(tr("Description"), m_description);
    fields->addRow(tr("Base image"), m_base);
    fields->addRow(tr("GPU targets"), m_targets);
    fields->addRow(tr("apt packages"), m_apt);
    fields->addRow(tr("pip packages"), m_pip);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->setSpacing(8);
    layout->addLayout(fields);
    layout->addLayout(m_list);
    layout->addWidget(m_addPackage, 0, Qt::AlignLeft);
    layout->addStretch();

    for (const QLineEdit* field : {m_name, m_description, m_base, m_targets, m_apt, m_pip}) {
        connect(field, &QLineEdit::textEdited, this, &RecipeForm::edited);
    }
    connect(m_addPackage, &QPushButton::clicked, this, [this] {
        (new PackageDialog([this](const ComponentChoice& choice) { addPackage(choice); }, this))->open();
    });
}

void RecipeForm::showRecipe(const Recipe& recipe, const Catalog& catalog)
{
    m_recipe = recipe;
    m_catalog = catalog;
    m_description->setText(recipe.description);
    m_description->setCursorPosition(0);
    m_name->setText(recipe.name);
    m_base->setText(recipe.base);
    m_targets->setText(recipe.targets.join(' '));
    m_apt->setText(recipe.apt.join(' '));
    m_pip->setText(joinRequirements(recipe.pip));

    std::vector<ComponentChoice> choices;
    for (const auto& [name, entry] : m_catalog.entries()) {
        if (!entry.isTemplate && std::ranges::count(recipe.components, name, &ComponentChoice::name) == 0) {
            choices.push_back({name});
        }
    }
    choices.insert(choices.end(), recipe.components.begin(), recipe.components.end());
    // ROCm comes first, since all else builds on it, and the user's own packages last.
    std::ranges::stable_sort(choices, {}, [this](const ComponentChoice& choice) {
        const CatalogEntry& entry = m_catalog.entryFor(choice);
        return std::tuple(entry.isTemplate, entry.group != "ROCm", entry.group, choice.name);
    });

    clearLayout(m_list);
    m_rows.clear();
    QString group;
    QWidget* previous = m_pip;
    for (const ComponentChoice& choice : choices) {
        const CatalogEntry& entry = m_catalog.entryFor(choice);
        if (std::exchange(group, entry.group) != entry.group) {
            m_list->addSpacing(4);
            m_list->addWidget(makeLabel(group, TextStyle::Strong));
        }
        auto* row = new ComponentRow(entry, choice,
                                     std::ranges::count(recipe.components, choice.name, &ComponentChoice::name) > 0);
        connect(row, &ComponentRow::edited, this, &RecipeForm::edited);
        m_list->addWidget(row);
        m_rows.push_back(row);
        previous = row->followInTabOrder(previous);
    }
}

Recipe RecipeForm::recipe() const
{
    Recipe recipe = m_recipe;
    recipe.name = m_name->text().trimmed();
    recipe.description = m_description->text();
    recipe.base = m_base->text().trimmed();
    recipe.targets = splitNames(m_targets->text());
    recipe.apt = splitNames(m_apt->text());
    recipe.pip = QProcess::splitCommand(m_pip->text());
    // Components keep their order, which is the order of their layers.
    for (const ComponentRow* row : m_rows) {
        const ComponentChoice choice = row->choice();
        const auto listed = std::ranges::find(recipe.components, choice.name, &ComponentChoice::name);
        if (listed == recipe.components.end()) {
            if (row->isChosen()) {
                recipe.components.push_back(choice);
            }
        } else if (row->isChosen()) {
            *listed = choice;
        } else {
            recipe.components.erase(listed);
        }
    }
    return recipe;
}

void RecipeForm::showPlan(const Plan& plan, const QStringList& hostTargets)
{
    m_targets->setPlaceholderText(hostTargets.isEmpty() ? tr("The host's GPUs")
                                                        : tr("The host's: %1").arg(hostTargets.join(' ')));
    for (ComponentRow* row : m_rows) {
        const PlannedComponent* planned = plan.find(row->choice().name);
        row->showAddedBecause(planned ? planned->addedBecause : QString());
    }
}

void RecipeForm::addPackage(const ComponentChoice& choice)
{
    Recipe extended = recipe();
    requireChoice(choice, m_catalog);
    if (std::ranges::count(extended.components, choice.name, &ComponentChoice::name) > 0) {
        throw Error(tr("The recipe already has a component called %1.").arg(choice.name),
                    tr("Give this one another name."));
    }
    extended.components.push_back(choice);
    showRecipe(extended, m_catalog);
    Q_EMIT edited();
    Q_EMIT packageAdded();
}

} // namespace rockyard
