#pragma once

#include "core/builds/Build.h"
#include "ui/hosts/HostBoard.h"
#include "ui/recipes/CodeView.h"
#include "ui/recipes/DependencyView.h"
#include "ui/recipes/HostChoice.h"
#include "ui/recipes/HostLookups.h"
#include "ui/recipes/RecipeForm.h"
#include "ui/recipes/RecipeList.h"
#include "ui/widgets/Preferences.h"

#include <QTabWidget>

namespace rockyard {

/// The picker and the recipe's text are two views of one recipe, with its Dockerfile beside them.
class RecipesPage : public QWidget {
    Q_OBJECT
public:
    RecipesPage(Services& services, HostBoard& board, Preferences& preferences, QWidget* parent);

    void suggestHost(const QString& name) { m_host->suggest(name); }
    void chooseHosts(const QStringList& names);
    void chooseRecipe(const QString& name);
    /// For what the list does without an argument, such as starting a new recipe.
    void askList(void (RecipeList::*action)());
    void importFrom(const ImportRequest& request);
    /// Something else than this page has written that recipe's file.
    void noteSaved(const QString& path);
    void editRecipeOf(const Job& job);
    void startRecipeFrom(const QString& host, const QString& image);
    /// The names of the recipes that have edits.
    QStringList unsavedRecipes() const { return m_list->unsavedRecipes(); }
    void saveAll(const std::function<void()>& then) { m_list->saveAll(then); }

Q_SIGNALS:
    /// Until the build has started, `notice` is the place for news of it.
    void buildRequested(const rockyard::BuildRequest& request, rockyard::Banner* notice);
    void fleetBuildRequested(const rockyard::BuildRequest& request, const QStringList& hosts);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void connectForm(QScrollArea* formArea);
    void addExports();
    void loadLibrary();
    void whenLoaded(std::function<void()> action);
    void showDraft();
    void takeText();
    void takeForm();
    void showPlan();
    /// Reads the recipe's files first. `then` follows unless the recipe is malformed.
    Task showPlanThen(const std::function<void(const Plan&, const RecipeList::Reading&)>& then);
    void takeReading(const RecipeList::Reading& reading);
    void showConflicts(const Plan& plan);
    void showProblem(const Error& problem);

    /// The chosen host, if it is connected and has an engine.
    const HostBoard::Entry* readyHost() const;
    void listVersions(const QString& name);
    void editSecrets();
    void importSpackYaml();
    /// Asks where to export the plan: without a `name`, for a folder. `write` returns a remark for the user, or throws.
    /// It runs in a task.
    void exportTo(const QString& title, const QString& name,
                  const std::function<QString(const Plan&, const QString& path)>& write);
    /// `write` gives the file's text for the plan, or throws.
    void exportFile(const QString& title, const QString& fileName, const std::function<QString(const Plan&)>& write,
                    const QString& remark = {});
    /// Has the user review a recipe from elsewhere first.
    void whenTrusted(const std::function<void(const Recipe&)>& action);

    Services& m_services;
    HostBoard& m_board;
    Preferences& m_preferences;
    Catalog m_catalog;
    Task m_planning;
    bool m_loaded = false;
    std::function<void()> m_afterLoading;
    bool m_textIsReadable = false;
    /// The form's edits all apply to this, so that a value that is cleared and typed again keeps its line.
    QString m_textBeforeForm;
    QString m_shownDraft;
    QMap<QString, QString> m_tags; ///< The image names that were typed for the other drafts.
    std::optional<Plan> m_plan;    ///< Of what is shown, conflicts and all. Nothing while that is malformed.
    Banner* m_notice = new Banner("recipeNotice");
    Banner* m_problem = new Banner("recipeProblem");
    RecipeList* m_list = new RecipeList(m_services, m_catalog, *m_notice);
    HostLookups* m_lookups = new HostLookups(m_services, this);
    RecipeForm* m_form = new RecipeForm;
    QTabWidget* m_views = remembered(new QTabWidget);
    CodeView* m_dockerfile = new CodeView("dockerfile", tr("Dockerfile"));
    CodeView* m_scripts = new CodeView("stepScripts", tr("The scripts of the Dockerfile's steps"));
    CodeView* m_text = new CodeView("recipeText", tr("The recipe's text"));
    DependencyView* m_dependencies = new DependencyView;
    HostChoice* m_host = new HostChoice(m_board);
    QLineEdit* m_tag = makeLineEdit("imageTag", {});
    QPushButton* m_build = makePrimaryButton("build", tr("Build"), "builds");
};

} // namespace rockyard
