#include "ui/recipes/RecipeForm.h"

#include "core/base/Text.h"
#include "core/recipes/Resolver.h"
#include "core/recipes/Spack.h"
#include "ui/recipes/BaseBuildDialog.h"
#include "ui/recipes/ComponentDialog.h"
#include "ui/recipes/Fields.h"
#include "ui/recipes/RecipeSettingsDialog.h"

namespace rockyard {
namespace {

QString describeExtras(const Recipe& recipe)
{
    QStringList extras;
    const auto count = [&extras](qsizetype number, const QString& one, const QString& several) {
        if (number > 0) {
            extras << (number == 1 ? one : several.arg(number));
        }
    };
    count(recipe.apt.size(), RecipeForm::tr("1 apt package"), RecipeForm::tr("%1 apt packages"));
    count(recipe.pip.size(), RecipeForm::tr("1 pip package"), RecipeForm::tr("%1 pip packages"));
    count(recipe.requirements.size(), RecipeForm::tr("1 requirements file"), RecipeForm::tr("%1 requirements files"));
    count(recipe.copy.size(), RecipeForm::tr("1 copy"), RecipeForm::tr("%1 copies"));
    count(recipe.env.size(), RecipeForm::tr("1 variable"), RecipeForm::tr("%1 variables"));
    count(recipe.mirrors.size(), RecipeForm::tr("1 mirror"), RecipeForm::tr("%1 mirrors"));
    count(recipe.secrets.size(), RecipeForm::tr("1 secret"), RecipeForm::tr("%1 secrets"));
    count(recipe.run.size(), RecipeForm::tr("1 step"), RecipeForm::tr("%1 steps"));
    count(std::ssize(recipe.checks), RecipeForm::tr("1 check"), RecipeForm::tr("%1 checks"));
    return joinFacts(extras << (recipe.launch.rdma ? RecipeForm::tr("launches with RDMA") : ""));
}

} // namespace

RecipeForm::RecipeForm()
{
    QPushButton* chooseBase = makeButton("chooseBase", tr("Choose…"));
    m_bases = attachMenu(chooseBase, "baseMenu");
    m_bases->setToolTipsVisible(true);
    m_bases->setProperty(listsActions, false);
    m_rocm->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_rocm->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    QMenu* spack = attachMenu(m_spack, "spackMenu");
    spack->addAction(tr("Preview the concretized tree…"), this, &RecipeForm::previewWanted);
    spack->addAction(tr("Take the packages from a spack.yaml…"), this, &RecipeForm::spackImportWanted);
    spack->addAction(tr("Export spack.yaml…"), this, &RecipeForm::spackExportWanted);
    QPushButton* settings = makeButton("recipeSettings", tr("More settings…"));

    // A form layout would give the wrapped line a height that has nothing to do with its text.
    auto* fields = new QGridLayout;
    const auto addField = [fields](const QString& label, std::initializer_list<QWidget*> widgets) {
        const int row = fields->rowCount();
        QLabel* name = makeLabel(label);
        name->setBuddy(*widgets.begin());
        fields->addWidget(name, row, 0);
        fields->addLayout(makeRow(widgets), row, 1);
    };
    QLabel* targets = makeLabel(tr("GPU targets"));
    targets->setBuddy(m_targets);
    m_targets->setToolTip(tr("The GPU architectures to compile for, such as gfx942. Empty takes the host's."));
    addField(tr("Name"), {m_name, targets, m_targets});
    addField(tr("Base image"), {m_base, chooseBase});
    addField({}, {m_baseFacts});
    addField(tr("ROCm from"), {m_rocm, m_spack});
    m_baseFacts->setAlignment(Qt::AlignTop);
    m_baseFacts->setMinimumHeight(fontMetrics().lineSpacing() * 2);
    m_quickWay->hide();
    m_spack->hide();
    QVBoxLayout* layout = makeColumn(this, {m_description}, QMargins(0, 0, 8, 0));
    layout->setSpacing(6);
    layout->addWidget(m_quickWay, 0, Qt::AlignLeft);
    addParts(layout, {fields, makeHeader(m_extras, {m_secrets, settings}), m_components});
    layout->addStretch(1);

    for (const QLineEdit* field : {m_name, m_base, m_targets}) {
        connect(field, &QLineEdit::textEdited, this, &RecipeForm::edited);
    }
    connect(m_quickWay, &QPushButton::clicked, this, [this] { Q_EMIT quickWayWanted(QString(m_recipe.quickWay)); });
    connect(m_bases, &QMenu::aboutToShow, this, &RecipeForm::listBases);
    connect(m_rocm, &QComboBox::activated, this, &RecipeForm::chooseRocm);
    connect(m_components, &ComponentList::additionWanted, this, &RecipeForm::addComponent);
    connect(settings, &QPushButton::clicked, this, &RecipeForm::editSettings);
    connect(m_secrets, &QPushButton::clicked, this, &RecipeForm::secretsWanted);
    connect(m_components, &ComponentList::edited, this, [this] {
        m_components->fill(m_recipe);
        Q_EMIT edited();
    });
    connect(m_components, &ComponentList::settingsWanted, this, &RecipeForm::editComponent);
}

void RecipeForm::showCatalog(const Catalog& catalog)
{
    m_catalog = &catalog;
    m_rocm->addItem(tr("the base image or its Linux distribution"), QString());
    for (const CatalogEntry* entry : catalog.entries(CatalogEntry::Role::Rocm)) {
        m_rocm->addItem(entry->name, entry->name);
        m_rocm->setItemData(m_rocm->count() - 1, plainToolTip(entry->description), Qt::ToolTipRole);
    }
    m_components->showCatalog(catalog);
}

void RecipeForm::showRecipe(const Recipe& recipe)
{
    m_recipe = recipe;
    m_plan.reset();
    setOptionalText(m_description, recipe.description.simplified());
    m_extras->setText(describeExtras(recipe));
    m_quickWay->setText(tr("Faster, with prebuilt parts: %1").arg(recipe.quickWay.left(63)));
    m_quickWay->setHidden(recipe.quickWay.isEmpty());
    m_name->setText(recipe.name);
    m_base->setText(recipe.baseName());
    m_base->setReadOnly(recipe.buildsItsBase());
    m_base->setCursorPosition(0);
    m_targets->setText(recipe.targets.join(' '));
    m_rocm->setCurrentIndex(std::max(m_rocm->findData(recipe.rocm.kind), 0));
    m_spack->setVisible(recipe.rocm.kind == spackKind);
    m_components->showRecipe(recipe);
}

void RecipeForm::change(const Recipe& recipe)
{
    showRecipe(recipe);
    Q_EMIT edited();
}

void RecipeForm::accept(const Recipe& recipe)
{
    resolveRecipe(recipe, *m_catalog, {});
    change(recipe);
}

Recipe RecipeForm::recipe() const
{
    Recipe recipe = m_recipe;
    recipe.name = m_name->text().trimmed();
    recipe.base = recipe.buildsItsBase() ? QString() : m_base->text().trimmed();
    recipe.targets = splitNames(m_targets->text());
    return recipe;
}

void RecipeForm::showPlan(const Plan& plan, const QStringList& hostTargets, const QString& hostName)
{
    m_plan = plan;
    m_targets->setPlaceholderText(hostTargets.isEmpty() ? tr("The host's GPUs")
                                                        : tr("The host's: %1").arg(hostTargets.join(' ')));
    if (const BaseBuild& own = plan.recipe.baseBuild; plan.recipe.buildsItsBase()) {
        m_baseFacts->setText(joinFacts({tr("Your Dockerfile, with the context %1").arg(own.context),
                                        own.target.isEmpty() ? QString() : tr("up to its stage %1").arg(own.target)}));
    } else if (!plan.base) {
        m_baseFacts->setText(tr("Its contents are not known yet. The build checks them first."));
    } else if (plan.base->isInspected()) {
        m_baseFacts->setText(
            joinFacts(plan.base->summary() << tr("%1 on %2").arg(formatBytes(plan.base->bytes), hostName)));
    } else {
        const qint64 bytes = plan.base->bytes;
        m_baseFacts->setText(joinFacts(plan.base->summary()
                                       << (bytes > 0 ? tr("about %1 to pull").arg(formatBytes(bytes)) : QString())));
    }
    m_components->showPlan(plan);
}

void RecipeForm::listBases()
{
    QString suggested;
    try {
        Recipe anyBase = recipe();
        anyBase.base = "any";
        suggested = suggestBase(anyBase, *m_catalog).value_or(BaseFacts()).image;
    } catch (const Error&) {
        suggested.clear(); // The page says what is wrong with the recipe.
    }
    m_bases->clear();
    for (const BaseFacts& base : m_catalog->bases()) {
        const QString size = base.bytes > 0 ? formatBytes(base.bytes) : tr("size unknown");
        QAction* action =
            m_bases->addAction(base.image + '\t' + (base.image == suggested ? tr("%1, recommended").arg(size) : size),
                               this, [this, image = base.image] { useImage(image); });
        action->setToolTip(plainToolTip(
            base.summary().join(", ") +
            (base.image == suggested ? tr(". It is the smallest image that has what this recipe needs.") : QString())));
        action->setCheckable(true);
        action->setChecked(base.image == m_base->text().trimmed());
    }
    m_bases->addSeparator();
    m_bases->addAction(tr("A Dockerfile of your own…"), this, &RecipeForm::editBaseBuild);
}

void RecipeForm::useImage(const QString& image)
{
    Recipe changed = recipe();
    changed.base = image;
    changed.baseBuild = {};
    change(changed);
}

void RecipeForm::editBaseBuild()
{
    const auto apply = [this](const BaseBuild& base) {
        Recipe changed = recipe();
        changed.base.clear();
        changed.baseBuild = base;
        accept(changed);
    };
    openDialog(new BaseBuildDialog(m_recipe.baseBuild, apply, this));
}

void RecipeForm::chooseRocm()
{
    Recipe changed = recipe();
    if (const QString kind = m_rocm->currentData().toString(); kind != changed.rocm.kind) {
        m_earlierRocm[changed.name + ' ' + changed.rocm.kind] = changed.rocm;
        changed.rocm = m_earlierRocm.value(changed.name + ' ' + kind, {rocmComponentName, kind});
        change(changed);
    }
}

void RecipeForm::addComponent()
{
    const auto add = [this](const ComponentChoice& choice) {
        Recipe changed = recipe();
        changed.components.push_back(choice);
        accept(changed);
    };
    openDialog(new ComponentDialog(*m_catalog, m_recipe.secrets, add, this));
}

void RecipeForm::editComponent(const ComponentRow* row)
{
    const ComponentChoice& shown = row->choice();
    const auto apply = [this](const ComponentChoice& choice) {
        Recipe changed = recipe();
        const auto listed = std::ranges::find(changed.components, choice.name, &ComponentChoice::name);
        if (choice.name == rocmComponentName) {
            changed.rocm = choice;
        } else if (listed == changed.components.end()) {
            changed.components.push_back(choice);
        } else {
            *listed = choice;
        }
        accept(changed);
    };
    CatalogEntry entry = row->entry();
    if (const PlannedComponent* planned = m_plan ? m_plan->find(shown.name) : nullptr) {
        entry = planned->entry;
        entry.source = shown.source.isEmpty() ? planned->source : QString();
    }
    openDialog(new ComponentDialog(entry, shown, m_recipe.secrets, apply, this));
}

void RecipeForm::editSettings()
{
    openDialog(new RecipeSettingsDialog(recipe(), [this](const Recipe& changed) { accept(changed); }, this));
}

} // namespace rockyard
