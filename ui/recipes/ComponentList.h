#pragma once

#include "ui/recipes/ComponentRow.h"

namespace rockyard {

/// The catalogue by group, below the recipe's ROCm and the user's own components.
class ComponentList : public QWidget {
    Q_OBJECT
public:
    ComponentList();

    /// Call it once, before anything else.
    void showCatalog(const Catalog& catalog);
    void showRecipe(const Recipe& recipe);
    void showPlan(const Plan& plan);
    /// Puts the rows' ROCm and components into `recipe`.
    void fill(Recipe& recipe) const;
    void clearFilter();
    /// Null unless it is listed.
    ComponentRow* rowOf(const QString& name) const;

Q_SIGNALS:
    void edited();
    void additionWanted();
    void settingsWanted(rockyard::ComponentRow* row);
    void versionsWanted(const QString& name);

private:
    struct Group {
        QLabel* heading;
        QVBoxLayout* layout;
        std::vector<ComponentRow*> rows;
    };

    Group& addGroup(const QString& name, QVBoxLayout* place);
    ComponentRow* addRow(Group& group, const CatalogEntry& entry, const ComponentChoice& choice);
    void showOwn(Group& group, const std::vector<ComponentChoice>& choices);
    std::vector<ComponentRow*> componentRows() const;
    void filter();

    const Catalog* m_catalog = nullptr;
    QVBoxLayout* m_layout = new QVBoxLayout(this);
    QLineEdit* m_filter = makeLineEdit("componentFilter", tr("Find a component"));
    QCheckBox* m_onlyChosen = makeCheckBox("onlyTicked", tr("Only ticked"));
    QLabel* m_nothing = makeLabel(tr("No component matches."), TextStyle::Muted);
    QVBoxLayout* m_ownPlace = new QVBoxLayout;
    Group m_rocm{nullptr, new QVBoxLayout};
    std::vector<Group> m_groups; ///< The last is the user's own.
};

} // namespace rockyard
