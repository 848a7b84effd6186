#pragma once

#include "core/recipes/Plan.h"
#include "ui/recipes/ComponentRow.h"

namespace rockyard {

/// The picker. It shows the keys that most recipes need, and carries the others through unchanged.
class RecipeForm : public QWidget {
    Q_OBJECT
public:
    RecipeForm();

    void showRecipe(const Recipe& recipe, const Catalog& catalog);
    Recipe recipe() const;
    /// Marks what the plan added.
    void showPlan(const Plan& plan, const QStringList& hostTargets);

Q_SIGNALS:
    void edited();
    void packageAdded();

private:
    void addPackage(const ComponentChoice& choice);

    Catalog m_catalog;
    Recipe m_recipe;
    QLineEdit* m_description = makeLineEdit("recipeDescription", tr("Optional"));
    QLineEdit* m_name = makeLineEdit("recipeName", {});
    QLineEdit* m_base = makeLineEdit("recipeBase", tr("Any image, such as rocm/pytorch:latest"));
    QLineEdit* m_targets = makeLineEdit("recipeTargets", {});
    QLineEdit* m_apt = makeLineEdit("recipeApt", tr("None"));
    QLineEdit* m_pip = makeLineEdit("recipePip", tr("None"));
    QVBoxLayout* m_list = new QVBoxLayout;
    QPushButton* m_addPackage = makeButton("addPackage", tr("Add a Python package from git…"), "add");
    std::vector<ComponentRow*> m_rows;
};

} // namespace rockyard
