#pragma once

#include "core/base/Task.h"
#include "core/imports/Imports.h"
#include "core/model/Job.h"
#include "core/recipes/RecipeLibrary.h"
#include "ui/widgets/Banner.h"

namespace rockyard {

/// The recipes to choose from, with their unsaved edits, and all that moves them to and from files.
class RecipeList : public QWidget {
    Q_OBJECT
public:
    /// `notice` gets what there is to say. It and the catalogue must outlive the list.
    RecipeList(Services& services, const Catalog& catalog, Banner& notice);

    /// `reviews` has, by path, what findReview gives.
    void showListing(const RecipeListing& listing, const TextMap& reviews);
    /// False if there is none of that name.
    bool choose(const QString& name);
    /// Also one that another program has added.
    void chooseSaved(const QString& name);
    /// Lists it, in the place of its starter, unless that has edits.
    void adoptFile(const QString& path);
    void chooseRecipeOf(const Job& job);
    /// An unsaved recipe with nothing on top of this base.
    void startFrom(const QString& image);
    void chooseFileToOpen();
    /// Without a file it opens a dialog, for the line.
    void importFrom(const ImportRequest& request);
    /// For actions on the chosen recipe.
    QMenu* menu() const { return m_menu; }

    const QString& text() const { return draft().text; }
    void setText(const QString& text);
    /// Takes what another program has written to the chosen file, unless there are edits here. `then` follows if that
    /// recipe is still the chosen one.
    void catchUpWithFile(const std::function<void()>& then = {});
    /// Throws what is wrong with the text.
    ListedRecipe read() const;
    /// Where its patch files are looked for.
    QString folder() const;
    void allowSaving(bool allowed);
    /// It is the user's own, or they have approved it as it is or as it was before their edits.
    bool isTrusted() const;
    /// Of the text as it is now. Empty while that is malformed.
    QString reviewKey() const { return reviewKeyOf(text()); }
    void trust(const QString& key);
    bool isForeign() const { return draft().review && !isInLibrary(m_folders, path()); }
    const QString& label() const { return draft().label; }
    const QString& path() const { return draft().path; }
    /// The names of the recipes that have edits.
    QStringList unsavedRecipes() const;
    /// Stops with false at a recipe that is malformed or needs an answer first, and shows why.
    bool saveAll();

Q_SIGNALS:
    void chosen();

private:
    struct Draft {
        QString label;
        QString path; ///< Empty for one taken from a build.
        QString savedText;
        QString text;
        std::optional<QString> review; ///< As findReview gives it.
    };

    Draft& draft() { return m_drafts.at(m_chooser->currentIndex()); }
    const Draft& draft() const { return m_drafts.at(m_chooser->currentIndex()); }
    /// Takes the place of one with the same label.
    void putAndChoose(const Draft& added);
    QString reviewKeyOf(const QString& text) const;
    /// For a file that is to hold `text`, which stems from the chosen recipe.
    std::optional<QString> reviewFor(const QString& text) const;
    void openText(const QString& path, const QString& text);
    QString libraryPathOf(const QString& name) const;
    void save();
    void store(const Draft& stored);
    void duplicate();
    void showImported(const Imported& imported);
    void remove();
    void bringBackStarter(const QString& name);

    Services& m_services;
    const Folders m_folders;
    const Catalog& m_catalog;
    Banner& m_notice;
    std::vector<Draft> m_drafts;
    Task m_opening; ///< A later choice drops it.
    QComboBox* m_chooser = makeComboBox("recipeChooser", tr("Recipe"));
    QPushButton* m_save = makeButton("saveRecipe", tr("Save"));
    QMenu* m_menu = nullptr;
};

} // namespace rockyard
