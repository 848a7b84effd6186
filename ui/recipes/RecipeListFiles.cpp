// What moves the listed recipes to and from files. A home may be on a slow network, so tasks do all the reading.
#include "core/recipes/RecipeFile.h"
#include "ui/recipes/ImportDialogs.h"
#include "ui/recipes/RecipeDialogs.h"
#include "ui/recipes/RecipeList.h"
#include "ui/widgets/FileDialogs.h"
#include "ui/widgets/FormDialog.h"

#include <QTimer>

#include <variant>

namespace rockyard {

void RecipeList::chooseSaved(const QString& name)
{
    if (choose(name)) {
        return;
    }
    const auto load = [name, folders = m_folders, catalog = m_catalog](const TaskContext&) {
        const ListedRecipe listed = findRecipe(name, folders, catalog);
        return RecipeDraft{name, listed.path, listed.text, listed.text, findReview(listed.path)};
    };
    m_opening.cancel();
    m_opening =
        startTask(this, load, [this](const RecipeDraft& found) { putAndChoose(found); }, m_notice.errorHandler());
}

void RecipeList::adoptFile(const QString& path)
{
    const auto load = [path, folders = m_folders, catalog = m_catalog](const TaskContext&) {
        const ListedRecipe listed = loadRecipe(path, folders, catalog);
        return std::pair(RecipeDraft{listed.recipe.name, path, listed.text, listed.text, findReview(path)},
                         isInLibrary(folders, path));
    };
    const auto adopt = [this](const std::pair<RecipeDraft, bool>& loaded) {
        auto [added, isOwn] = loaded;
        const auto open = std::ranges::find(m_drafts, added.path, &RecipeDraft::path);
        if (open != m_drafts.end()) {
            added.label = open->label;
            added.review = isOwn ? added.review : open->review;
        }
        if ((open != m_drafts.end() || isOwn) && !unsavedRecipes().contains(added.label)) {
            putAndChoose(added);
        }
    };
    startTask(this, load, adopt, m_notice.errorHandler());
}

void RecipeList::chooseFileToOpen()
{
    chooseFile(this, tr("Open a recipe"), QFileDialog::AcceptOpen, {},
               [this](const QString& path) { openFile(path, m_notice.errorHandler()); });
}

void RecipeList::chooseFileToImport()
{
    chooseFile(this, tr("Import a Dockerfile, devcontainer.json, script, spack.yaml or recipe"),
               QFileDialog::AcceptOpen, {}, [this](const QString& path) { importFrom({path}); });
}

void RecipeList::openFile(const QString& path, const ErrorHandler& failed)
{
    m_opening.cancel();
    m_opening = startTask(
        this, [path](const TaskContext&) { return readTextFile(path); },
        [this, path](const QString& text) { openText(path, text); }, failed);
}

void RecipeList::openText(const QString& path, const QString& text)
{
    if (!path.endsWith(".yaml") && !path.endsWith(".yml") && !text.contains("format:")) {
        importFrom({path});
        return;
    }
    const auto open = std::ranges::find(m_drafts, path, &RecipeDraft::path);
    if (open != m_drafts.end() && open->text != open->savedText) {
        choose(open->label);
        return;
    }
    const QString name = QFileInfo(path).fileName();
    const QString label = std::ranges::count(m_drafts, name, &RecipeDraft::label) == 0 ? name : path;
    putAndChoose({open == m_drafts.end() ? label : open->label, path, text, text, QString()});
}

void RecipeList::catchUpWithFile(const std::function<void()>& then)
{
    if (m_drafts.empty()) {
        return;
    }
    const RecipeDraft before = draft();
    const auto goOn = [this, then, label = before.label] {
        if (then && draft().label == label) {
            then();
        }
    };
    if (before.isEdited() || !before.hasFile()) {
        goOn();
        return;
    }
    const auto reread = [before](const TaskContext&) {
        return QFile::exists(before.path) ? readTextFile(before.path) : before.text;
    };
    const auto take = [this, before, goOn](const QString& text) {
        // The user may have edited it, saved it or chosen another meanwhile.
        if (RecipeDraft& shown = m_drafts.at(m_chosen); shown.path == before.path && shown.text == before.text &&
                                                        shown.savedText == before.text && text != before.text) {
            shown.text = shown.savedText = text;
            Q_EMIT chosen();
        }
        goOn();
    };
    startTask(this, reread, take, [this, goOn](const Error& problem) {
        m_notice.showError(problem);
        goOn();
    });
}

void RecipeList::trust(const QString& label, const QString& key)
{
    RecipeDraft* approved = find(label);
    if (!approved) {
        return;
    }
    approved->review = key;
    startWorker(
        this,
        [folders = m_folders, path = approved->path, key](const TaskContext&) { approveRecipe(folders, path, key); },
        m_notice.errorHandler());
}

void RecipeList::saveAll(const std::function<void()>& then) // NOLINT(misc-no-recursion): after a task.
{
    if (const QStringList unsaved = unsavedRecipes(); unsaved.isEmpty()) {
        then();
    } else {
        choose(unsaved.front());
        save([this, then] { saveAll(then); });
    }
}

// A file goes back where it came from. A starter, or a recipe under a new name, goes to the user's recipes.
void RecipeList::save(const std::function<void()>& then) // NOLINT(misc-no-recursion): after a wait.
{
    if (m_isSaving) {
        QTimer::singleShot(100, this, [this, then, label = draft().label] {
            if (draft().label == label) {
                save(then);
            }
        });
        return;
    }
    QString name;
    m_notice.attempt([&] { name = read().recipe.name; });
    if (name.isEmpty()) {
        return;
    }
    m_isSaving = true;
    const RecipeDraft origin = draft();
    const bool inPlace = origin.isFromElsewhere(m_folders) || (name == origin.label && origin.hasFile());
    RecipeDraft saved = origin;
    saved.savedText = saved.text;
    if (!inPlace) {
        // The user's file of that recipe may have another name.
        const RecipeDraft* listed = find(name);
        saved.label = name;
        saved.path = listed && listed->isOwn(m_folders) ? listed->path : savedRecipePath(m_folders, name);
    }
    const auto write = [this, origin, saved, then] {
        store(origin, saved, [this, origin, then](const RecipeDraft& stored) {
            takeSaved(origin, stored);
            if (then) {
                then();
            }
        });
    };
    const auto wouldLose = [origin, path = saved.path, inPlace](const TaskContext&) {
        return QFile::exists(path) && (!inPlace || readTextFile(path) != origin.savedText);
    };
    const auto decide = [this, origin, saved, inPlace, write](bool loses) {
        m_isSaving = false;
        if (inPlace && loses) {
            confirm(this, tr("Overwrite what another program wrote?"),
                    tr("%1 has changed since it was read. Those changes will be lost.").arg(saved.path),
                    tr("Overwrite"), write);
        } else if (loses || (saved.label != origin.label && unsavedRecipes().contains(saved.label))) {
            confirm(this, tr("Replace your recipe %1?").arg(saved.label), tr("What it holds now will be lost."),
                    tr("Replace"), write);
        } else {
            write();
        }
    };
    startTask(this, wouldLose, decide, [this](const Error& problem) {
        m_isSaving = false;
        m_notice.showError(problem);
    });
}

void RecipeList::store(const RecipeDraft& origin, RecipeDraft stored,
                       const std::function<void(const RecipeDraft&)>& done)
{
    const auto write = [origin, unreviewed = std::move(stored), folders = m_folders,
                        &catalog = m_catalog](const TaskContext&) {
        RecipeDraft written = unreviewed;
        written.review = origin.reviewFor(written.text, folders, catalog);
        if (written.isOwn(folders)) {
            keepReview(written.path, written.review);
        }
        saveRecipe(written.path, written.text, origin.path);
        return written;
    };
    const auto finish = [this, done](const RecipeDraft& written) {
        m_isSaving = false;
        const bool hidesStarter = written.isOwn(m_folders) && isStarter(written.label);
        m_notice.showMessage(Tone::Good, {},
                             tr("Saved as %1.").arg(written.path) +
                                 (hidesStarter ? tr(" It takes the starter's place until you delete it.") : QString()));
        done(written);
    };
    m_isSaving = true;
    startTask(this, write, finish, [this](const Error& problem) {
        m_isSaving = false;
        m_notice.showError(problem);
    });
}

// The edits have gone into the saved recipe, and so do any that were made while it was being written.
void RecipeList::takeSaved(const RecipeDraft& origin, RecipeDraft stored)
{
    if (RecipeDraft* before = find(origin.label)) {
        stored.text = std::exchange(before->text, before->savedText);
    }
    put(stored);
    if (draft().label == origin.label) {
        choose(stored.label);
    }
    if (origin.path.isEmpty() && origin.label != stored.label) {
        drop(origin.label);
    }
}

void RecipeList::duplicate()
{
    const ListedRecipe original = read();
    const auto copyAs = [this, original, origin = draft()](const QString& name) {
        startTask(
            this,
            [original, name, &catalog = m_catalog](const TaskContext&) { return renamedText(original, name, catalog); },
            [this, origin, name](const QString& copy) {
                store(origin, {name, savedRecipePath(m_folders, name), copy, copy},
                      [this](const RecipeDraft& stored) { putAndChoose(stored); });
            },
            m_notice.errorHandler());
    };
    askForRecipeName(this, m_folders, tr("Duplicate %1").arg(original.recipe.name),
                     tr("The copy goes among your recipes, with your edits."), original.recipe.name.left(58) + "-copy",
                     copyAs);
}

void RecipeList::importFrom(const ImportRequest& request) // NOLINT(misc-no-recursion): only after an answer.
{
    if (request.path.isEmpty()) {
        askForRunLine(this, m_services, request.text, [this](const Imported& imported) { showImported(imported); });
        return;
    }
    using Outcome = std::variant<Imported, NameTaken>;
    const auto work = [&services = m_services, request](const TaskContext& task) -> Outcome {
        try {
            return importAsRecipe(services, request, task.stop());
        } catch (const NameTaken& taken) {
            return taken;
        }
    };
    const auto rename = [this, path = request.path](const QString& name) { importFrom({.path = path, .name = name}); };
    const auto take = [this, rename](const Outcome& outcome) {
        if (const auto* taken = std::get_if<NameTaken>(&outcome)) {
            askForRecipeName(this, m_folders, tr("Import under another name"), taken->summary(),
                             taken->name().left(61) + "-2", rename);
        } else {
            showImported(std::get<Imported>(outcome));
        }
    };
    startTask(this, work, take, m_notice.errorHandler());
}

void RecipeList::showImported(const Imported& imported)
{
    const ListedRecipe& listed = imported.listed;
    putAndChoose({listed.recipe.name, listed.path, listed.text, listed.text, QString()});
    const QStringList said{tr("Imported as %1. Before its first build you will see what it runs.").arg(listed.path)};
    m_notice.showMessage(Tone::Good, {}, (said + imported.notes).join(' '));
    if (!imported.leftOut.empty()) {
        const auto show = [this, imported] { showLeftOut(this, imported); };
        m_notice.addButton("showLeftOut", tr("What was left out…"), this, show);
        QTimer::singleShot(0, this, show); // Once the dialog that took a line has closed.
    }
}

void RecipeList::discardEdits()
{
    confirm(this, tr("Discard your edits of %1?").arg(draft().label), tr("It goes back to how it was last saved."),
            tr("Discard"), [this, saved = draft()]() mutable {
                saved.text = saved.savedText;
                put(saved);
            });
}

void RecipeList::remove()
{
    const RecipeDraft doomed = draft();
    const auto proceed = [this, doomed] {
        const auto erase = [doomed](const TaskContext&) {
            if (doomed.hasFile()) {
                deleteRecipe(doomed.path);
            }
        };
        const auto finish = [this, doomed] {
            m_notice.hide();
            drop(doomed.label);
            bringBackStarter(doomed.label);
        };
        startTask(this, erase, finish, m_notice.errorHandler());
    };
    confirm(this, tr("Delete %1?").arg(doomed.label),
            doomed.hasFile() ? tr("This deletes %1. Images that were built from it stay.").arg(doomed.path)
                             : tr("It has never been saved."),
            tr("Delete"), proceed);
}

// A deleted recipe may have stood in a starter's place.
void RecipeList::bringBackStarter(const QString& name)
{
    const auto list = [folders = m_folders, catalog = m_catalog](const TaskContext&) {
        return listRecipes(folders, catalog);
    };
    const auto take = [this, name](const RecipeListing& listing) {
        if (const auto starter = listing.recipes.find(name);
            starter != listing.recipes.end() && std::ranges::count(m_drafts, name, &RecipeDraft::label) == 0) {
            const ListedRecipe& listed = starter->second;
            put({name, listed.path, listed.text, listed.text});
        }
    };
    startTask(this, list, take, m_notice.errorHandler());
}

} // namespace rockyard
