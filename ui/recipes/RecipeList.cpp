#include "ui/recipes/RecipeList.h"

#include "core/recipes/LocalFiles.h"
#include "core/recipes/Patches.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"
#include "ui/recipes/ImportDialogs.h"
#include "ui/recipes/RecipeDialogs.h"
#include "ui/widgets/FormDialog.h"

#include <QGuiApplication>
#include <QTimer>

#include <variant>

namespace rockyard {

RecipeList::RecipeList(Services& services, const Catalog& catalog, Banner& notice)
    : m_services(services), m_folders(services.folders), m_catalog(catalog), m_notice(notice)
{
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_chooser->setMinimumContentsLength(22);
    m_chooser->setMaxVisibleItems(20);
    m_save->setShortcut(QKeySequence::Save);
    QPushButton* more = makeButton("recipeActions", tr("More…"));
    m_menu = attachMenu(more, "recipeMenu");
    m_menu->addAction(tr("New recipe"), this, [this] {
        const QString text = writeRecipe({.name = "my-recipe", .base = "ubuntu:24.04"});
        if (const QString label = tr("New recipe"); !choose(label)) {
            putAndChoose({label, {}, text, text});
        }
    });
    QAction* discard = m_menu->addAction(tr("Discard edits…"), this, [this] {
        confirm(this, tr("Discard your edits of %1?").arg(draft().label), tr("It goes back to how it was last saved."),
                tr("Discard"), [this] {
                    setText(draft().savedText);
                    choose(draft().label);
                });
    });
    m_menu->addAction(tr("Duplicate…"), this, [this] { m_notice.attempt([this] { duplicate(); }); });
    QAction* removal = m_menu->addAction(tr("Delete…"), this, &RecipeList::remove);
    m_menu->addAction(tr("Open a file…"), this, &RecipeList::chooseFileToOpen);
    m_menu->addAction(tr("Import a file…"), this, [this] {
        chooseFile(this, tr("Import a recipe, spack.yaml, Dockerfile, devcontainer.json or script"),
                   QFileDialog::AcceptOpen, {}, [this](const QString& path) { importFrom({path}); });
    });
    m_menu->addAction(tr("Import a docker run line…"), this, [this] { importFrom({}); });
    m_menu->addSeparator();
    setLayout(makeRow({m_chooser, m_save, more}));
    setFocusProxy(m_chooser);

    connect(m_menu, &QMenu::aboutToShow, this, [this, removal, discard] {
        discard->setEnabled(text() != draft().savedText);
        removal->setEnabled(!draft().path.startsWith(':') && isInLibrary(m_folders, draft().path));
    });
    connect(m_chooser, &QComboBox::activated, &m_notice, &QWidget::hide);
    connect(m_chooser, &QComboBox::activated, this, [this] { choose(draft().label); });
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this] { catchUpWithFile(); });
    connect(m_save, &QPushButton::clicked, this, [this] { m_notice.attempt([this] { save(); }); });
}

void RecipeList::showListing(const RecipeListing& listing, const TextMap& reviews)
{
    for (const auto& [name, listed] : listing.recipes) {
        m_drafts.push_back({name, listed.path, listed.text, listed.text,
                            reviews.contains(listed.path) ? std::optional(reviews[listed.path]) : std::nullopt});
        m_chooser->addItem(name);
    }
    if (!listing.problems.empty()) {
        m_notice.showError(listing.problems.front());
    }
}

bool RecipeList::choose(const QString& name)
{
    const auto found = std::ranges::find(m_drafts, name, &Draft::label);
    if (found == m_drafts.end()) {
        return false;
    }
    m_chooser->setCurrentIndex(static_cast<int>(found - m_drafts.begin()));
    m_opening.cancel();
    Q_EMIT chosen();
    catchUpWithFile();
    return true;
}

void RecipeList::chooseSaved(const QString& name)
{
    if (choose(name)) {
        return;
    }
    const auto find = [name, folders = m_folders, catalog = m_catalog](const TaskContext&) {
        const ListedRecipe listed = findRecipe(name, folders, catalog);
        return Draft{name, listed.path, listed.text, listed.text, findReview(listed.path)};
    };
    m_opening.cancel();
    m_opening = startTask(this, find, [this](const Draft& found) { putAndChoose(found); }, m_notice.errorHandler());
}

void RecipeList::adoptFile(const QString& path)
{
    const auto load = [path, folders = m_folders, catalog = m_catalog](const TaskContext&) {
        const ListedRecipe listed = loadRecipe(path, folders, catalog);
        return std::pair(Draft{listed.recipe.name, path, listed.text, listed.text, findReview(path)},
                         isInLibrary(folders, path));
    };
    const auto adopt = [this](const std::pair<Draft, bool>& loaded) {
        auto [added, isOwn] = loaded;
        const auto open = std::ranges::find(m_drafts, added.path, &Draft::path);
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

void RecipeList::putAndChoose(const Draft& added)
{
    if (const auto same = std::ranges::find(m_drafts, added.label, &Draft::label); same != m_drafts.end()) {
        *same = added;
    } else {
        m_drafts.push_back(added);
        m_chooser->addItem(added.label);
    }
    choose(added.label);
}

void RecipeList::startFrom(const QString& image)
{
    const QString name = imageStem(image).section('_', -1).left(56) + "-custom";
    if (const QString label = tr("New, from %1").arg(image); !choose(label)) {
        const QString text = writeRecipe({.name = name, .base = image});
        putAndChoose({label, {}, text, text});
    }
}

void RecipeList::chooseRecipeOf(const Job& job)
{
    const auto findSame = [drafts = m_drafts, catalog = m_catalog, built = job.build.recipeText](const TaskContext&) {
        const auto same = std::ranges::find_if(drafts, [&](const Draft& each) {
            try {
                return writeRecipe(ListedRecipe{readRecipe(each.text, each.label, catalog), each.path}.forBuilding()) ==
                       built;
            } catch (const Error&) {
                return false;
            }
        });
        return same == drafts.end() ? QString() : same->label;
    };
    const auto take = [this, job](const QString& same) {
        if (choose(same)) {
            return;
        }
        if (unsavedRecipes().contains(job.build.lock.recipe)) {
            choose(job.build.lock.recipe); // Most likely they are correcting it.
        } else if (const QString label = tr("%1, as built in %2").arg(job.build.lock.recipe, job.id.left(15));
                   !choose(label)) {
            putAndChoose({label, {}, job.build.recipeText, job.build.recipeText});
        }
    };
    m_opening.cancel();
    m_opening = startTask(this, findSame, take, m_notice.errorHandler());
}

void RecipeList::chooseFileToOpen()
{
    chooseFile(this, tr("Open a recipe"), QFileDialog::AcceptOpen, {}, [this](const QString& path) {
        m_opening.cancel();
        m_opening = startTask(
            this, [path](const TaskContext&) { return readTextFile(path); },
            [this, path](const QString& text) { openText(path, text); }, m_notice.errorHandler());
    });
}

void RecipeList::openText(const QString& path, const QString& text)
{
    if (!path.endsWith(".yaml") && !path.endsWith(".yml") && !text.contains("format:")) {
        importFrom({path});
        return;
    }
    const auto open = std::ranges::find(m_drafts, path, &Draft::path);
    if (open != m_drafts.end() && open->text != open->savedText) {
        choose(open->label);
        return;
    }
    const QString name = QFileInfo(path).fileName();
    const QString label = std::ranges::count(m_drafts, name, &Draft::label) == 0 ? name : path;
    putAndChoose({open == m_drafts.end() ? label : open->label, path, text, text, QString()});
}

void RecipeList::setText(const QString& text)
{
    draft().text = text;
    m_chooser->setItemText(m_chooser->currentIndex(),
                           text == draft().savedText ? draft().label : tr("%1 (edited)").arg(draft().label));
}

void RecipeList::catchUpWithFile(const std::function<void()>& then)
{
    if (m_drafts.empty()) {
        return;
    }
    const Draft before = draft();
    const auto goOn = [this, then, label = before.label] {
        if (then && draft().label == label) {
            then();
        }
    };
    if (before.text != before.savedText || before.path.isEmpty() || before.path.startsWith(':')) {
        goOn();
        return;
    }
    const auto reread = [before](const TaskContext&) {
        return QFile::exists(before.path) ? readTextFile(before.path) : before.text;
    };
    const auto take = [this, before, goOn](const QString& text) {
        // The user may have edited it, saved it or chosen another meanwhile.
        if (Draft& shown = draft(); shown.path == before.path && shown.text == before.text &&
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

ListedRecipe RecipeList::read() const
{
    return {readRecipe(text(), draft().label, m_catalog), draft().path, text()};
}

QString RecipeList::folder() const
{
    const bool hasFolder = !draft().path.isEmpty() && !draft().path.startsWith(':');
    return QFileInfo(hasFolder ? draft().path : savedRecipePath(m_folders, "any")).path();
}

void RecipeList::allowSaving(bool allowed)
{
    m_save->setEnabled(allowed && (text() != draft().savedText || draft().path.isEmpty()));
}

QString RecipeList::reviewKeyOf(const QString& text) const
{
    try {
        return rockyard::reviewKeyOf(withLocalFiles(readRecipe(text, draft().label, m_catalog), folder()));
    } catch (const Error&) {
        return {};
    }
}

std::optional<QString> RecipeList::reviewFor(const QString& text) const
{
    return draft().review ? std::optional(isTrusted() ? reviewKeyOf(text) : QString()) : std::nullopt;
}

bool RecipeList::isTrusted() const
{
    const std::optional<QString>& approved = draft().review;
    return !approved ||
           (!approved->isEmpty() && (approved == reviewKeyOf(draft().savedText) || approved == reviewKey()));
}

void RecipeList::trust(const QString& key)
{
    draft().review = key;
    m_notice.attempt([&] { approveRecipe(m_folders, draft().path, key); });
}

QStringList RecipeList::unsavedRecipes() const
{
    QStringList labels;
    for (const Draft& each : m_drafts) {
        if (each.text != each.savedText) {
            labels << each.label;
        }
    }
    return labels;
}

bool RecipeList::saveAll()
{
    return std::ranges::all_of(unsavedRecipes(), [this](const QString& label) {
        choose(label);
        m_notice.attempt([this] { save(); });
        return !unsavedRecipes().contains(label);
    });
}

// The user's file of that recipe may have another name.
QString RecipeList::libraryPathOf(const QString& name) const
{
    const auto listed = std::ranges::find(m_drafts, name, &Draft::label);
    const bool hasFile =
        listed != m_drafts.end() && !listed->path.startsWith(':') && isInLibrary(m_folders, listed->path);
    return hasFile ? listed->path : savedRecipePath(m_folders, name);
}

// A file goes back where it came from. A starter, or a recipe under a new name, goes to the user's recipes.
void RecipeList::save()
{
    const QString name = read().recipe.name;
    const bool fromElsewhere = !draft().path.isEmpty() && !isInLibrary(m_folders, draft().path);
    const bool inPlace = fromElsewhere || (name == draft().label && !draft().path.startsWith(':'));
    const Draft saved{fromElsewhere ? draft().label : name, inPlace ? draft().path : libraryPathOf(name), text(),
                      text(), reviewFor(text())};
    const auto write = [this, saved] {
        m_notice.attempt([&] {
            const int before = m_chooser->currentIndex();
            store(saved);
            // The edits have gone into the recipe of the new name.
            m_drafts[before].text = m_drafts[before].savedText;
            m_chooser->setItemText(before, m_drafts[before].label);
        });
    };
    const bool exists = QFile::exists(saved.path);
    if (inPlace && exists && readTextFile(saved.path) != draft().savedText) {
        confirm(this, tr("Overwrite what another program wrote?"),
                tr("%1 has changed since it was read. Those changes will be lost.").arg(saved.path), tr("Overwrite"),
                write);
    } else if (!inPlace && (exists || (name != draft().label && unsavedRecipes().contains(name)))) {
        confirm(this, tr("Replace your recipe %1?").arg(name), tr("What it holds now will be lost."), tr("Replace"),
                write);
    } else {
        write();
    }
}

void RecipeList::store(const Draft& stored)
{
    const bool goesToLibrary = stored.path == savedRecipePath(m_folders, stored.label);
    if (goesToLibrary || isInLibrary(m_folders, stored.path)) {
        keepReview(stored.path, stored.review);
    }
    saveRecipe(stored.path, stored.text, draft().path);
    putAndChoose(stored);
    const bool hidesStarter = goesToLibrary && isStarter(stored.label);
    m_notice.showMessage(Tone::Good, {},
                         tr("Saved as %1.").arg(stored.path) +
                             (hidesStarter ? tr(" It takes the starter's place until you delete it.") : QString()));
}

void RecipeList::duplicate()
{
    const ListedRecipe original = read();
    askForRecipeName(this, tr("Duplicate %1").arg(original.recipe.name),
                     tr("The copy goes among your recipes, with your edits."), original.recipe.name.left(58) + "-copy",
                     [this, original](const QString& name) {
                         const QString copy = renamedText(original, name, m_catalog);
                         requireFreeRecipeName(name, m_folders, m_catalog);
                         store({name, savedRecipePath(m_folders, name), copy, copy, reviewFor(copy)});
                     });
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
    const auto rename = [this, path = request.path](const QString& name) {
        requireRecipeName(name);
        requireFreeRecipeName(name, m_folders, m_catalog);
        importFrom({.path = path, .name = name});
    };
    const auto take = [this, rename](const Outcome& outcome) {
        if (const auto* taken = std::get_if<NameTaken>(&outcome)) {
            askForRecipeName(this, tr("Import under another name"), taken->summary(), taken->name().left(61) + "-2",
                             rename);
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

void RecipeList::remove()
{
    confirm(this, tr("Delete %1?").arg(draft().label),
            tr("This deletes %1. Images that were built from it stay.").arg(draft().path), tr("Delete"), [this] {
                m_notice.attempt([this] {
                    const Draft deleted = draft();
                    deleteRecipe(deleted.path);
                    m_notice.hide();
                    m_drafts.erase(m_drafts.begin() + m_chooser->currentIndex());
                    m_chooser->removeItem(m_chooser->currentIndex());
                    Q_EMIT chosen();
                    bringBackStarter(deleted.label);
                });
            });
}

// A deleted recipe may have stood in a starter's place.
void RecipeList::bringBackStarter(const QString& name)
{
    const auto list = [folders = m_folders, catalog = m_catalog](const TaskContext&) {
        return listRecipes(folders, catalog);
    };
    const auto take = [this, name](const RecipeListing& listing) {
        if (const auto starter = listing.recipes.find(name);
            starter != listing.recipes.end() && std::ranges::count(m_drafts, name, &Draft::label) == 0) {
            const ListedRecipe& listed = starter->second;
            putAndChoose({name, listed.path, listed.text, listed.text});
        }
    };
    startTask(this, list, take, m_notice.errorHandler());
}

} // namespace rockyard
