#pragma once

#include "core/builds/Build.h"
#include "ui/hosts/HostBoard.h"
#include "ui/recipes/CodeView.h"
#include "ui/recipes/RecipeForm.h"
#include "ui/widgets/Banner.h"

#include <QTabWidget>

namespace rockyard {

/// The picker and the recipe's text are two views of one recipe, with its Dockerfile beside them.
class RecipesPage : public QWidget {
    Q_OBJECT
public:
    RecipesPage(Services& services, HostBoard& board, QWidget* parent);

    void chooseHost(const QString& name);
    void chooseFileToOpen();
    void editRecipeOf(const Job& job);
    /// The names of the recipes that have edits.
    QStringList unsavedRecipes() const;

Q_SIGNALS:
    void buildRequested(const rockyard::BuildRequest& request);

private:
    /// A recipe in the chooser. Its edits last while others are looked at.
    struct Draft {
        QString label;
        QString path; ///< Empty for one taken from a build.
        QString savedText;
        QString text;
    };

    void loadLibrary();
    void openFile(const QString& path);
    void addDraft(const QString& label, const QString& path);
    Draft& draft() { return m_drafts.at(m_chooser->currentIndex()); }
    void showDraft();
    void takeText();
    void takeForm();
    void showPreview();
    void showProblem(const Error& problem);
    void showHosts();
    void save();
    void writeDraft(const QString& path, const QString& label);

    Services& m_services;
    HostBoard& m_board;
    Catalog m_catalog;
    std::vector<Draft> m_drafts;
    bool m_textIsReadable = false;
    QComboBox* m_chooser = makeComboBox("recipeChooser", tr("Recipe"));
    QPushButton* m_save = makeButton("saveRecipe", tr("Save"));
    Banner* m_notice = new Banner("recipeNotice");
    Banner* m_problem = new Banner("recipeProblem");
    RecipeForm* m_form = new RecipeForm;
    QTabWidget* m_views = new QTabWidget;
    CodeView* m_dockerfile = new CodeView("dockerfile");
    CodeView* m_text = new CodeView("recipeText");
    QComboBox* m_host = makeComboBox("buildHost", tr("Host to build on"));
    QLineEdit* m_tag = makeLineEdit("imageTag", {});
    QPushButton* m_build = makePrimaryButton("build", tr("Build"), "builds");
};

} // namespace rockyard
