#include "ui/recipes/ComponentList.h"

namespace rockyard {

ComponentList::ComponentList()
{
    m_filter->setAccessibleName(m_filter->placeholderText());
    makeClearable(m_filter);
    m_layout->setContentsMargins(0, 0, 0, 0);
    m_layout->setSpacing(4);
    m_layout->addLayout(m_rocm.layout);
    QPushButton* add =
        onClick(makeButton("addComponent", tr("Add your own…"), "add"), this, &ComponentList::additionWanted);
    add->setAccessibleName(tr("Add a component of your own…"));
    m_layout->addLayout(makeRow({m_filter, m_onlyChosen, add}));
    m_layout->addLayout(m_ownPlace);
    m_layout->addWidget(m_nothing);
    m_nothing->hide();
    connect(m_filter, &QLineEdit::textChanged, this, &ComponentList::filter);
    connect(m_onlyChosen, &QCheckBox::toggled, this, &ComponentList::filter);
}

void ComponentList::showCatalog(const Catalog& catalog)
{
    m_catalog = &catalog;
    std::vector<const CatalogEntry*> entries = catalog.entries(CatalogEntry::Role::Component);
    std::ranges::stable_sort(entries, {}, [](const CatalogEntry* entry) {
        // From the bottom of the stack up, and then the user's own groups.
        static const QStringList order{"ROCm",          "Frameworks", "Kernels",  "Profiling",
                                       "Communication", "Serving",    "Training", "Benchmarks"};
        return std::pair(order.contains(entry->group) ? order.indexOf(entry->group) : order.size(), entry->group);
    });
    for (const CatalogEntry* entry : entries) {
        const bool startsGroup = m_groups.empty() || m_groups.back().heading->text() != entry->group;
        addRow(startsGroup ? addGroup(entry->group, m_layout) : m_groups.back(), *entry, {entry->name});
    }
    addGroup(tr("Your own"), m_ownPlace);
}

ComponentList::Group& ComponentList::addGroup(const QString& name, QVBoxLayout* place)
{
    QLabel* heading = makeLabel(name, TextStyle::Muted);
    heading->setContentsMargins(0, 4, 0, 0);
    place->addWidget(heading);
    m_groups.push_back({heading, new QVBoxLayout});
    place->addLayout(m_groups.back().layout);
    return m_groups.back();
}

ComponentRow* ComponentList::addRow(Group& group, const CatalogEntry& entry, const ComponentChoice& choice)
{
    auto* row = new ComponentRow(entry, choice);
    connect(row, &ComponentRow::edited, this, &ComponentList::edited);
    connect(row, &ComponentRow::settingsWanted, this, [this, row] { Q_EMIT settingsWanted(row); });
    connect(row, &ComponentRow::versionsWanted, this, [this, row] { Q_EMIT versionsWanted(row->choice().name); });
    group.layout->addWidget(row);
    group.rows.push_back(row);
    return row;
}

void ComponentList::showRecipe(const Recipe& recipe)
{
    for (auto group = m_groups.begin(); group + 1 < m_groups.end(); ++group) {
        for (ComponentRow* row : group->rows) {
            const QString& name = row->entry().name;
            const auto choice = std::ranges::find(recipe.components, name, &ComponentChoice::name);
            const bool chosen = choice != recipe.components.end() && choice->kind.isEmpty();
            row->showChoice(chosen ? *choice : ComponentChoice{name}, chosen);
        }
    }
    std::vector<ComponentChoice> own = recipe.components;
    std::erase_if(own, [](const ComponentChoice& choice) { return choice.kind.isEmpty(); });
    showOwn(m_groups.back(), own);
    showOwn(m_rocm, recipe.rocm.kind.isEmpty() ? std::vector<ComponentChoice>() : std::vector{recipe.rocm});
    filter();
}

void ComponentList::showOwn(Group& group, const std::vector<ComponentChoice>& choices)
{
    const auto isTheSame = [](const ComponentRow* row, const ComponentChoice& choice) {
        return row->choice().name == choice.name && row->choice().kind == choice.kind;
    };
    if (!std::ranges::equal(group.rows, choices, isTheSame)) {
        clearLayout(group.layout);
        group.rows.clear();
        for (const ComponentChoice& choice : choices) {
            addRow(group, m_catalog->entryFor(choice), choice);
        }
    }
    for (std::size_t index = 0; index < choices.size(); ++index) {
        group.rows[index]->showChoice(choices[index], true);
    }
}

void ComponentList::showPlan(const Plan& plan)
{
    std::vector<ComponentRow*> rows = componentRows();
    rows.insert(rows.end(), m_rocm.rows.begin(), m_rocm.rows.end());
    for (ComponentRow* row : rows) {
        const QString& name = row->choice().name;
        QStringList neededBy;
        for (const PlannedComponent& other : plan.components) {
            if (other.entry.needs.contains(name)) {
                neededBy << other.name;
            }
        }
        const PlannedComponent* pinner = plan.pinnerOf(name);
        row->showPlanned(plan.find(name), neededBy, pinner ? pinner->name : QString());
    }
    filter();
}

// Components keep their order, which is the order of their layers.
void ComponentList::fill(Recipe& recipe) const
{
    if (!m_rocm.rows.empty()) {
        recipe.rocm = m_rocm.rows.front()->choice();
    }
    for (const ComponentRow* row : componentRows()) {
        const auto listed = std::ranges::find(recipe.components, row->choice().name, &ComponentChoice::name);
        if (listed == recipe.components.end()) {
            if (row->isChosen()) {
                recipe.components.push_back(row->choice());
            }
        } else if (row->isChosen()) {
            *listed = row->choice();
        } else {
            recipe.components.erase(listed);
        }
    }
}

ComponentRow* ComponentList::rowOf(const QString& name) const
{
    const std::vector<ComponentRow*> rows = name == rocmComponentName ? m_rocm.rows : componentRows();
    const auto found = std::ranges::find(rows, name, [](const ComponentRow* row) { return row->choice().name; });
    return found == rows.end() ? nullptr : *found;
}

// One of the user's own takes the place of the catalogue's of that name.
std::vector<ComponentRow*> ComponentList::componentRows() const
{
    std::vector<ComponentRow*> rows;
    for (const Group& group : m_groups) {
        for (ComponentRow* row : group.rows) {
            std::erase_if(rows,
                          [row](const ComponentRow* other) { return other->choice().name == row->choice().name; });
            rows.push_back(row);
        }
    }
    return rows;
}

void ComponentList::clearFilter()
{
    m_filter->clear();
}

void ComponentList::filter()
{
    const std::vector<ComponentRow*> listed = componentRows();
    const QString wanted = m_filter->text().trimmed();
    for (const Group& group : m_groups) {
        bool any = false;
        for (ComponentRow* row : group.rows) {
            const QString words = row->choice().name + ' ' + row->entry().description + ' ' + group.heading->text();
            const bool shown = std::ranges::count(listed, row) > 0 && words.contains(wanted, Qt::CaseInsensitive) &&
                               (row->isTicked() || !(m_onlyChosen->isChecked() || row->entry().buildOnly));
            if (row->isHidden() == shown) {
                row->setVisible(shown);
            }
            any = any || shown;
        }
        group.heading->setVisible(any);
    }
    m_nothing->setVisible(std::ranges::all_of(m_groups, &QWidget::isHidden, &Group::heading));
}

} // namespace rockyard
