#pragma once

#include "core/base/Task.h"
#include "core/imports/Imports.h"
#include "core/model/Job.h"
#include "ui/recipes/RecipeDraft.h"
#include "ui/widgets/Banner.h"

#include <QTreeWidget>

namespace rockyard {

/// The user's recipes and the starters, and all that moves them to and from files.
class RecipeList : public QWidget {
    Q_OBJECT
public:
    /// The chosen recipe with the files that it names.
    struct Reading {
        Recipe recipe;
        QString reviewKey;
        bool isTrusted = false;
    };

    /// `notice` gets what there is to say. It and the catalogue must outlive the list.
    RecipeList(Services& services, const Catalog& catalog, Banner& notice);
    /// Save and the menu of the chosen recipe, for the page to place.
    QWidget* buttons() const { return m_actions; }
    QMenu* menu() const { return m_menu; }

    /// `reviews` has, by path, what findReview gives.
    void showListing(const RecipeListing& listing, const TextMap& reviews);
    /// What `returnTo` takes, to choose the same recipe at the next start.
    QString bookmark() const { return draft().isFromElsewhere(m_folders) ? draft().path : draft().label; }
    void returnTo(const QString& bookmark);
    /// False if there is none of that name.
    bool choose(const QString& name);
    /// Also one that another program has added.
    void chooseSaved(const QString& name);
    /// Lists it, in the place of its starter, unless that has edits.
    void adoptFile(const QString& path);
    void chooseRecipeOf(const Job& job);
    void startNew();
    /// An unsaved recipe with nothing on top of this base.
    void startFrom(const QString& image);
    void chooseFileToOpen();
    void chooseFileToImport();
    /// Without a file it opens a dialog, for the line.
    void importFrom(const ImportRequest& request);

    const RecipeDraft& draft() const { return m_drafts.at(m_chosen); }
    const QString& text() const { return draft().text; }
    void setText(const QString& text);
    /// Takes what another program has written to the chosen file, unless there are edits here. `then` follows if that
    /// recipe is still the chosen one.
    void catchUpWithFile(const std::function<void()>& then = {});
    /// Throws what is wrong with the text.
    ListedRecipe read() const;
    /// `shown` is what the text says. Calls back only if the text is still the same.
    Task readFiles(const Recipe& shown, const std::function<void(const Reading&)>& done, const ErrorHandler& failed);
    void allowSaving(bool allowed);
    void trust(const QString& label, const QString& key);
    /// The names of the recipes that have edits.
    QStringList unsavedRecipes() const;
    /// Stops without `then` at a recipe that can't be saved, and shows why.
    void saveAll(const std::function<void()>& then);

Q_SIGNALS:
    void chosen();

private:
    void addMenuActions();
    void showDrafts();
    void markChosen();
    static QString titleOf(const RecipeDraft& each);
    RecipeDraft* find(const QString& label);
    /// Takes the place of one with the same label.
    void put(const RecipeDraft& added);
    void putAndChoose(const RecipeDraft& added);
    /// If it was the chosen one, the first takes its place.
    void drop(const QString& label);

    void openFile(const QString& path, const ErrorHandler& failed);
    void openText(const QString& path, const QString& text);
    void save(const std::function<void()>& then = {});
    /// Writes `stored`, which stems from `origin`.
    void store(const RecipeDraft& origin, RecipeDraft stored, const std::function<void(const RecipeDraft&)>& done);
    void takeSaved(const RecipeDraft& origin, RecipeDraft stored);
    void duplicate();
    void showImported(const Imported& imported);
    void discardEdits();
    void remove();
    void bringBackStarter(const QString& name);

    Services& m_services;
    const Folders m_folders;
    const Catalog& m_catalog;
    Banner& m_notice;
    std::vector<RecipeDraft> m_drafts;
    std::size_t m_chosen = 0;
    Task m_opening; ///< A later choice drops it.
    bool m_isSaving = false;
    QTreeWidget* m_view = named("recipeList", new QTreeWidget);
    QWidget* m_actions = new QWidget;
    QPushButton* m_save = makeButton("saveRecipe", tr("Save"));
    QMenu* m_menu = nullptr;
};

} // namespace rockyard
