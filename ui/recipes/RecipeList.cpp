#include "ui/recipes/RecipeList.h"

#include "core/recipes/LocalFiles.h"
#include "core/recipes/RecipeFile.h"
#include "ui/widgets/Offers.h"

#include <QGuiApplication>

namespace rockyard {

RecipeList::RecipeList(Services& services, const Catalog& catalog, Banner& notice)
    : m_services(services), m_folders(services.folders), m_catalog(catalog), m_notice(notice)
{
    m_view->setAccessibleName(tr("Recipes"));
    m_view->setHeaderHidden(true);
    m_view->setRootIsDecorated(false);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    QPushButton* add = onClick(makeButton("newRecipe", tr("New"), "add"), this, &RecipeList::startNew);
    add->setAccessibleName(tr("New recipe"));
    QPushButton* import = makeButton("importRecipe", tr("Import…"));
    QMenu* sources = attachMenu(import, "recipeSources");
    sources->addAction(tr("Import a docker run line…"), this, [this] { importFrom({}); });
    sources->addAction(tr("Import a Dockerfile, dev container or recipe…"), this, &RecipeList::chooseFileToImport);
    sources->addAction(tr("Open a recipe file where it is…"), this, &RecipeList::chooseFileToOpen);
    makeColumn(this, {makeRow({add, import}), {m_view, 1}});
    setFocusProxy(m_view);

    QPushButton* more = makeButton("recipeActions", tr("More…"));
    m_menu = attachMenu(more, "recipeMenu");
    addMenuActions();
    m_save->setShortcut(QKeySequence::Save);
    m_actions->setLayout(makeRow({m_save, more}));
    addRowMenu(m_view, m_actions);

    connect(m_view, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item) {
            m_notice.hide();
            choose(item->data(0, Qt::UserRole).toString());
        }
    });
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this] { catchUpWithFile(); });
    connect(m_save, &QPushButton::clicked, this, [this] { save(); });
}

void RecipeList::addMenuActions()
{
    m_menu->addAction(tr("Duplicate…"), this, [this] { m_notice.attempt([this] { duplicate(); }); });
    QAction* discard = markDangerous(m_menu->addAction(tr("Discard edits…"), this, &RecipeList::discardEdits), "close");
    QAction* removal = markDangerous(m_menu->addAction(tr("Delete…"), this, &RecipeList::remove));
    m_menu->addSeparator();
    connect(m_menu, &QMenu::aboutToShow, this, [this, removal, discard] {
        discard->setEnabled(draft().isEdited());
        removal->setEnabled(draft().isOwn(m_folders) || draft().path.isEmpty());
    });
}

void RecipeList::showListing(const RecipeListing& listing, const TextMap& reviews)
{
    for (const auto& [name, listed] : listing.recipes) {
        m_drafts.push_back({name, listed.path, listed.text, listed.text,
                            reviews.contains(listed.path) ? std::optional(reviews[listed.path]) : std::nullopt});
    }
    showDrafts();
    if (!listing.problems.empty()) {
        m_notice.showError(listing.problems.front());
    }
}

void RecipeList::showDrafts()
{
    const QSignalBlocker notAChoice(m_view);
    m_view->clear();
    const auto addLine = [this](const QString& text, TextStyle style) {
        auto* line = new QTreeWidgetItem(m_view, {text});
        line->setFlags(Qt::NoItemFlags);
        line->setFont(0, fontOf(style));
    };
    for (const bool starters : {false, true}) {
        addLine(starters ? tr("Starter recipes") : tr("Your recipes"), TextStyle::Strong);
        if (std::ranges::count(m_drafts, starters, &RecipeDraft::isStarter) == 0) {
            addLine(tr("None yet"), TextStyle::Body);
        }
        for (const RecipeDraft& each : m_drafts) {
            if (each.isStarter() == starters) {
                auto* item = new QTreeWidgetItem(m_view, {titleOf(each)});
                item->setData(0, Qt::UserRole, each.label);
                item->setToolTip(0, plainToolTip(each.hasFile() ? each.path : each.label));
            }
        }
    }
    markChosen();
}

QString RecipeList::titleOf(const RecipeDraft& each)
{
    return each.isEdited() ? tr("%1 (edited)").arg(each.label) : each.label;
}

RecipeDraft* RecipeList::find(const QString& label)
{
    const auto found = std::ranges::find(m_drafts, label, &RecipeDraft::label);
    return found == m_drafts.end() ? nullptr : &*found;
}

void RecipeList::returnTo(const QString& bookmark)
{
    if (!choose(bookmark)) {
        const auto own = std::ranges::find(m_drafts, false, &RecipeDraft::isStarter);
        choose(own == m_drafts.end() ? starterRecipeName : own->label);
        if (bookmark.startsWith('/')) {
            openFile(bookmark, [](const Error&) {}); // It may well have gone since.
        }
    }
}

bool RecipeList::choose(const QString& name)
{
    const RecipeDraft* found = find(name);
    if (!found) {
        return false;
    }
    m_chosen = found - m_drafts.data();
    markChosen();
    m_opening.cancel();
    Q_EMIT chosen();
    catchUpWithFile();
    return true;
}

void RecipeList::markChosen()
{
    for (int row = 0; row < m_view->topLevelItemCount(); ++row) {
        if (QTreeWidgetItem* item = m_view->topLevelItem(row); item->data(0, Qt::UserRole) == draft().label) {
            const QSignalBlocker chosenAlready(m_view);
            m_view->setCurrentItem(item);
        }
    }
}

void RecipeList::put(const RecipeDraft& added)
{
    if (RecipeDraft* same = find(added.label)) {
        *same = added;
    } else {
        m_drafts.push_back(added);
    }
    showDrafts();
    if (added.label == draft().label) {
        Q_EMIT chosen();
    }
}

void RecipeList::putAndChoose(const RecipeDraft& added)
{
    put(added);
    choose(added.label);
}

void RecipeList::drop(const QString& label)
{
    const QString before = draft().label;
    std::erase_if(m_drafts, [label](const RecipeDraft& each) { return each.label == label; });
    const RecipeDraft* stays = find(before);
    m_chosen = stays ? stays - m_drafts.data() : 0;
    showDrafts();
    if (!stays) {
        Q_EMIT chosen();
    }
}

void RecipeList::startNew()
{
    const QString text = writeRecipe({.name = "my-recipe", .base = "ubuntu:24.04"});
    if (const QString label = tr("New recipe"); !choose(label)) {
        putAndChoose({label, {}, text, text});
    }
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
        const auto same = std::ranges::find_if(drafts, [&](const RecipeDraft& each) {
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

void RecipeList::setText(const QString& text)
{
    m_drafts.at(m_chosen).text = text;
    m_view->currentItem()->setText(0, titleOf(draft()));
}

ListedRecipe RecipeList::read() const
{
    return {readRecipe(text(), draft().label, m_catalog), draft().path, text()};
}

Task RecipeList::readFiles(const Recipe& shown, const std::function<void(const Reading&)>& done,
                           const ErrorHandler& failed)
{
    const auto work = [shown, chosen = draft(), folders = m_folders, &catalog = m_catalog](const TaskContext&) {
        const Recipe recipe = withLocalFiles(shown, chosen.folder(folders));
        return Reading{recipe, chosen.review ? chosen.reviewKeyOf(chosen.text, folders, catalog) : QString(),
                       chosen.isTrusted(folders, catalog)};
    };
    const auto ifCurrent = [this, before = draft()](auto call) {
        return [this, before, call](const auto& result) {
            if (draft().label == before.label && text() == before.text) {
                call(result);
            }
        };
    };
    return startTask(this, work, ifCurrent(done), ifCurrent(failed));
}

void RecipeList::allowSaving(bool allowed)
{
    m_save->setEnabled(allowed && (draft().isEdited() || draft().path.isEmpty()));
}

QStringList RecipeList::unsavedRecipes() const
{
    QStringList labels;
    for (const RecipeDraft& each : m_drafts) {
        if (each.isEdited()) {
            labels << each.label;
        }
    }
    return labels;
}

} // namespace rockyard
