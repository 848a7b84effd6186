#pragma once

#include "ui/recipes/ComponentList.h"
#include "ui/widgets/ElidedLabel.h"

namespace rockyard {

/// The picker. It shows the keys that most recipes need, and carries the others through unchanged.
class RecipeForm : public QWidget {
    Q_OBJECT
public:
    RecipeForm();

    /// Call it once, before anything else. The catalogue must outlive the form.
    void showCatalog(const Catalog& catalog);
    void showRecipe(const Recipe& recipe);
    /// Like showRecipe, as an edit of the user's.
    void change(const Recipe& recipe);
    Recipe recipe() const;
    /// Marks what the plan added, and says what its base holds.
    void showPlan(const Plan& plan, const QStringList& hostTargets, const QString& hostName);
    ComponentList& components() const { return *m_components; }

Q_SIGNALS:
    void edited();
    void quickWayWanted(const QString& recipeName);
    void secretsWanted();
    void spackImportWanted();
    void spackExportWanted();
    void previewWanted();

private:
    void listBases();
    void useImage(const QString& image);
    void editBaseBuild();
    void chooseRocm();
    void addComponent();
    void editComponent(const ComponentRow* row);
    void editSettings();
    /// Throws unless the recipe is well-formed.
    void accept(const Recipe& recipe);

    const Catalog* m_catalog = nullptr;
    Recipe m_recipe;
    std::optional<Plan> m_plan;
    QMap<QString, ComponentChoice> m_earlierRocm; ///< By recipe and origin, so that trying another loses nothing.
    QLabel* m_description = makeParagraph({}, TextStyle::Muted);
    QPushButton* m_quickWay = makeButton("takeQuickWay", {}, "recipes");
    QLineEdit* m_name = makeLineEdit("recipeName", {});
    QLineEdit* m_base = makeLineEdit("recipeBase", tr("Any image, such as rocm/pytorch:latest"));
    QMenu* m_bases = nullptr;
    QLabel* m_baseFacts = named("baseFacts", makeParagraph({}, TextStyle::Muted));
    QLineEdit* m_targets = makeLineEdit("recipeTargets", {});
    QComboBox* m_rocm = makeComboBox("rocmFrom", tr("ROCm from"));
    QPushButton* m_spack = makeButton("spackActions", tr("Spack…"));
    QPushButton* m_secrets = makeButton("recipeSecrets", tr("Secrets…"), "key");
    QLabel* m_extras = named("recipeExtras", new ElidedLabel({}));
    ComponentList* m_components = new ComponentList;
};

} // namespace rockyard
