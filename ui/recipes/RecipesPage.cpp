#include "ui/recipes/RecipesPage.h"

#include "core/base/Quoting.h"
#include "core/images/ImageNames.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/Export.h"
#include "core/recipes/RecipeEdit.h"
#include "core/recipes/Spack.h"
#include "ui/recipes/RecipeDialogs.h"
#include "ui/recipes/SecretsDialog.h"
#include "ui/widgets/FileDialogs.h"
#include "ui/widgets/Toasts.h"

#include <QScrollBar>
#include <QSplitter>

namespace rockyard {

RecipesPage::RecipesPage(Services& services, HostBoard& board, Preferences& preferences, QWidget* parent)
    : QWidget(parent), m_services(services), m_board(board), m_preferences(preferences)
{
    m_tag->setAccessibleName(tr("Image name"));
    m_tag->setMinimumWidth(fontMetrics().averageCharWidth() * 34);
    m_notice->allowDismissing();
    m_dockerfile->setReadOnly(true);
    m_scripts->setReadOnly(true);
    m_scripts->setPlaceholderText(tr("Every step of this recipe is short enough to stand in the Dockerfile."));
    m_views->setObjectName("recipeViews");
    m_views->addTab(m_dockerfile, tr("Dockerfile"));
    m_views->addTab(m_text, tr("Recipe file"));
    m_views->addTab(makeScrolling(m_dependencies), tr("Dependencies"));
    m_views->addTab(m_scripts, tr("Scripts"));
    m_views->setTabToolTip(1, tr("The whole recipe as YAML, with its checks, steps and launch settings"));

    m_build->setToolTip(tr("Build this recipe into an image on that host"));
    QVBoxLayout* page =
        startPage(this, tr("Recipes"), {makeLabel(tr("Image")), m_tag, makeLabel(tr("on")), m_host, m_build});
    auto* header = static_cast<QHBoxLayout*>(page->itemAt(0)->layout());
    header->insertWidget(1, m_list->buttons());
    header->insertSpacing(2, 24);
    QScrollArea* formArea = makeScrolling(m_form);
    formArea->setMinimumWidth(fontMetrics().averageCharWidth() * 72);
    auto* preview = new QWidget;
    makeColumn(preview, {{m_views, 1}, m_problem});
    QSplitter* splitter = makeSplitter("recipePanes", Qt::Horizontal, m_list, formArea, {});
    splitter->addWidget(preview);
    splitter->setHandleWidth(12);
    splitter->setSizes({1700, 4600, 3700});
    page->addWidget(splitter, 1);
    floatOver(this, m_notice);
    setFocusProxy(m_list);

    connectForm(formArea);
    addExports();
    connect(m_list, &RecipeList::chosen, this, &RecipesPage::showDraft);
    connect(m_text, &CodeView::textChanged, this, &RecipesPage::takeText);
    connect(m_host, &HostChoice::changed, this, &RecipesPage::showPlan);
    connect(m_lookups, &HostLookups::baseInspected, this, &RecipesPage::showPlan);
    connect(m_lookups, &HostLookups::listingFailed, this,
            [this](const Error& error) { m_notice->showMessage(Tone::Warning, error.summary(), error.advice()); });
    connect(&board, &HostBoard::hostsAnswered, this, [this](const QStringList& names) {
        if (isVisible() && names.contains(m_host->first())) {
            showPlan();
        }
    });
    connect(m_build, &QPushButton::clicked, this, [this] {
        whenTrusted([this](const Recipe& recipe) {
            BuildRequest request{recipe, m_host->first(), m_tag->text().trimmed()};
            request.recipeFile = m_list->draft().path;
            request.recipeIsForeign = m_list->draft().review && m_list->draft().isFromElsewhere(m_services.folders);
            if (m_host->names().size() > 1) {
                Q_EMIT fleetBuildRequested(request, m_host->names());
            } else {
                Q_EMIT buildRequested(request, m_notice);
            }
        });
    });
    loadLibrary();
}

void RecipesPage::connectForm(QScrollArea* formArea)
{
    connect(m_form, &RecipeForm::edited, this, &RecipesPage::takeForm);
    connect(m_list, &RecipeList::chosen, formArea, [formArea] { formArea->verticalScrollBar()->setValue(0); });
    connect(&m_form->components(), &ComponentList::versionsWanted, this, &RecipesPage::listVersions);
    connect(m_form, &RecipeForm::quickWayWanted, this, [this](const QString& name) {
        if (!m_list->choose(name)) {
            m_notice->showError({tr("You have no recipe called %1.").arg(name), tr("Import it first.")});
        }
    });
    connect(m_form, &RecipeForm::secretsWanted, this, &RecipesPage::editSecrets);
    connect(m_form, &RecipeForm::spackImportWanted, this, &RecipesPage::importSpackYaml);
    connect(m_form, &RecipeForm::spackExportWanted, this,
            [this] { exportFile(tr("Export spack.yaml"), "spack.yaml", exportSpackYaml); });
    connect(m_form, &RecipeForm::previewWanted, this, [this] {
        whenTrusted([this](const Recipe& recipe) { showPreview(this, m_services, recipe, m_host->first()); });
    });
}

void RecipesPage::addExports()
{
    QMenu* menu = m_list->menu();
    menu->addAction(tr("Export the recipe…"), this, [this] {
        m_notice->attempt([this] {
            exportFile(
                tr("Export the recipe"), m_form->recipe().name + ".yaml",
                [listed = m_list->read(), &catalog = m_catalog](const Plan&) { return portableText(listed, catalog); });
        });
    });
    menu->addAction(tr("Export a build folder…"), this, [this] {
        exportTo(tr("Choose or make the folder to export into"), {}, [](const Plan& plan, const QString& path) {
            refuseConflicts(plan);
            exportFolder(plan, plan.unpinnedLock(), path);
            return tr("Build it with: docker build %1\n").arg(shellQuote(path)) +
                   describeUnpinned(plan, plan.unpinnedLock());
        });
    });
    menu->addAction(tr("Export a Dockerfile…"), this, [this] {
        const QString name = exportedDockerfileName(m_form->recipe());
        exportTo(tr("Export a Dockerfile"), name, [](const Plan& plan, const QString& path) {
            refuseConflicts(plan);
            requireExportable(plan);
            writeFile(path, renderDockerfile(plan, plan.unpinnedLock(), {.asOneFile = true}).text.toUtf8());
            return tr("It needs no other file: docker build - <%1\n").arg(shellQuote(path)) +
                   describeUnpinned(plan, plan.unpinnedLock());
        });
    });
    menu->addAction(tr("Export a GitHub Actions workflow…"), this, [this] {
        const Recipe recipe = m_form->recipe();
        exportFile(tr("Export a workflow"), recipe.name + ".yml", writeGitHubWorkflow,
                   tr("Put it in .github/workflows, and export the Dockerfile as %1 at the top of that repository.")
                       .arg(exportedDockerfileName(recipe)));
    });
}

void RecipesPage::loadLibrary()
{
    const auto enable = [this](bool enabled) {
        for (QWidget* widget : std::initializer_list<QWidget*>{m_list, m_list->buttons(), m_form, m_views, m_build}) {
            widget->setEnabled(enabled);
        }
    };
    enable(false);
    const auto load = [folders = m_services.folders](const TaskContext&) {
        const Catalog catalog = Catalog::load(folders);
        const RecipeListing listing = listRecipes(folders, catalog);
        TextMap reviews;
        for (const auto& [name, listed] : listing.recipes) {
            if (const std::optional<QString> review = findReview(listed.path)) {
                reviews[listed.path] = *review;
            }
        }
        return std::tuple(catalog, listing, reviews);
    };
    const auto show = [this, enable](const std::tuple<Catalog, RecipeListing, TextMap>& library) {
        const auto& [catalog, listing, reviews] = library;
        m_catalog = catalog;
        m_form->showCatalog(m_catalog);
        m_list->showListing(listing, reviews);
        // In two turns of the event loop, so that neither is a long stall.
        QTimer::singleShot(0, this, [this, enable] {
            enable(true);
            m_loaded = true;
            m_list->returnTo(m_preferences.value("recipe").toString());
            if (const std::function<void()> action = std::exchange(m_afterLoading, {})) {
                action();
            }
        });
    };
    startTask(this, load, show, [this](const Error& error) {
        m_notice->showMessage(Tone::Bad, error.summary(), error.advice() + tr(" Then start Rockyard again."));
    });
}

void RecipesPage::whenLoaded(std::function<void()> action)
{
    if (m_loaded) {
        action();
    } else {
        m_afterLoading = std::move(action);
    }
}

void RecipesPage::chooseRecipe(const QString& name)
{
    whenLoaded([this, name] { m_list->chooseSaved(name); });
}

void RecipesPage::askList(void (RecipeList::*action)())
{
    whenLoaded([this, action] { (m_list->*action)(); });
}

void RecipesPage::importFrom(const ImportRequest& request)
{
    whenLoaded([this, request] { m_list->importFrom(request); });
}

void RecipesPage::editRecipeOf(const Job& job)
{
    m_host->choose({job.host});
    whenLoaded([this, job] { m_list->chooseRecipeOf(job); });
}

void RecipesPage::noteSaved(const QString& path)
{
    whenLoaded([this, path] { m_list->adoptFile(path); });
}

void RecipesPage::startRecipeFrom(const QString& host, const QString& image)
{
    m_host->choose({host});
    whenLoaded([this, image] { m_list->startFrom(image); });
}

void RecipesPage::chooseHosts(const QStringList& names)
{
    m_host->choose(names);
    showPlan();
}

void RecipesPage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    m_lookups->doubtBases();
    m_list->catchUpWithFile();
    QTimer::singleShot(0, this, &RecipesPage::showPlan);
}

void RecipesPage::showDraft()
{
    if (const QString before = std::exchange(m_shownDraft, m_list->draft().label); before != m_shownDraft) {
        // Or this recipe's image would take the name that was meant for the last one.
        m_tags[before] = m_tag->text();
        m_tag->setText(m_tags.value(m_shownDraft));
    }
    m_preferences.remember("recipe", m_list->bookmark());
    m_form->components().clearFilter();
    if (m_text->toPlainText() != m_list->text()) {
        const QSignalBlocker notAnEdit(m_text);
        m_text->setPlainText(m_list->text());
    }
    takeText();
    // If its text can't be read, the last recipe must not stay on show.
    if (!m_textIsReadable) {
        m_form->showRecipe({});
        m_dockerfile->clear();
        m_scripts->clear();
        m_tag->setPlaceholderText({});
    }
}

void RecipesPage::takeText()
{
    if (m_text->document()->isModified()) {
        m_notice->hide();
    }
    // The editor gives some characters back otherwise than it got them, which is no edit.
    m_list->setText(m_text->document()->isModified() ? m_text->toPlainText() : m_list->text());
    m_text->document()->setModified(false);
    try {
        m_form->showRecipe(m_list->read().recipe);
        m_textBeforeForm = m_list->text();
        m_textIsReadable = true;
    } catch (const Error& problem) {
        m_textIsReadable = false;
        m_views->setCurrentWidget(m_text);
        showProblem(problem);
    }
    // An edit in the form would overwrite text that is only a typo away from being right.
    m_form->setEnabled(m_textIsReadable);
    showPlan();
}

void RecipesPage::takeForm()
{
    m_list->setText(editRecipeText(m_textBeforeForm, m_form->recipe(), m_catalog));
    const QSignalBlocker notAnEdit(m_text);
    m_text->replaceText(m_list->text());
    m_notice->hide();
    showPlan();
}

const HostBoard::Entry* RecipesPage::readyHost() const
{
    const HostBoard::Entry* host = m_board.find(m_host->first());
    return host && host->isReady() ? host : nullptr;
}

void RecipesPage::showPlan()
{
    if (m_loaded) {
        m_list->allowSaving(m_textIsReadable); // At once, for a Ctrl+S that follows the edit.
    }
    m_planning.cancel();
    m_planning = showPlanThen({});
}

Task RecipesPage::showPlanThen(const std::function<void(const Plan&, const RecipeList::Reading&)>& then)
{
    if (!m_textIsReadable) {
        return {};
    }
    const auto take = [this, then](const RecipeList::Reading& reading) {
        takeReading(reading);
        if (m_plan && then) {
            then(*m_plan, reading);
        }
    };
    return m_list->readFiles(m_form->recipe(), take, [this](const Error& problem) { showProblem(problem); });
}

void RecipesPage::takeReading(const RecipeList::Reading& reading)
{
    const QString hostName = m_host->first();
    const HostBoard::Entry* host = m_board.find(hostName);
    const auto facts = host ? host->result.facts : nullptr;
    try {
        const Recipe& recipe = reading.recipe;
        // Looking into a base runs its code, so the base of an unread recipe is left alone.
        const bool mayInspect = readyHost() && isVisible() && reading.isTrusted;
        const Surroundings surroundings{facts ? facts->buildTargets() : QStringList(),
                                        m_lookups->base(hostName, recipe.base, mayInspect)};
        const Plan& plan = m_plan.emplace(resolveRecipe(recipe, m_catalog, surroundings));
        m_form->showPlan(plan, surroundings.hostTargets, hostName);
        m_dependencies->showPlan(plan);
        const Dockerfile dockerfile = renderDockerfile(plan, plan.unpinnedLock());
        m_dockerfile->showText(dockerfile.text);
        m_dockerfile->setEnabled(true);
        m_scripts->showText(dockerfile.stepScripts());
        m_scripts->setEnabled(true);
        m_tag->setPlaceholderText(defaultTag(recipe.name, facts ? facts->account.name : "USER"));
        showConflicts(plan);
    } catch (const Error& problem) {
        showProblem(problem);
    }
}

void RecipesPage::showConflicts(const Plan& plan)
{
    const std::vector<Error> conflicts = findConflicts(plan);
    m_build->setEnabled(conflicts.empty());
    if (conflicts.empty()) {
        m_problem->hide();
        return;
    }
    constexpr std::size_t mostShown = 3;
    QStringList further;
    for (std::size_t index = 1; index < std::min(conflicts.size(), mostShown); ++index) {
        further << tr("Also: %1").arg(conflicts[index].summary());
    }
    m_problem->showMessage(Tone::Bad, conflicts.front().summary(),
                           (QStringList{conflicts.front().advice()} + further).join('\n'));
    Plan moved = plan;
    moved.base = suggestBase(plan.recipe, m_catalog);
    if (moved.base && !plan.recipe.buildsItsBase() && findConflicts(moved).size() < conflicts.size()) {
        QPushButton* use = makeButton("useSuggestedBase", tr("Use %1").arg(moved.base->image));
        connect(use, &QPushButton::clicked, this, [this, image = moved.base->image] {
            Recipe changed = m_form->recipe();
            changed.base = image;
            m_form->change(changed);
        });
        m_problem->addControls({use});
    }
}

void RecipesPage::showProblem(const Error& problem)
{
    m_plan.reset();
    m_problem->showError(problem);
    m_list->allowSaving(false);
    m_dockerfile->setEnabled(false);
    m_scripts->setEnabled(false);
    m_build->setEnabled(false);
}

void RecipesPage::listVersions(const QString& name)
{
    showPlanThen([this, name](const Plan& plan, const RecipeList::Reading& reading) {
        if (const ComponentRow* row = m_form->components().rowOf(name); row && plan.find(name)) {
            // Asking may run the base, and carries the component's secret to its source.
            const bool mayAsk = readyHost() && reading.isTrusted;
            m_lookups->listVersions(row->versionBox(), mayAsk ? m_host->first() : QString(), plan, *plan.find(name));
        }
    });
}

void RecipesPage::editSecrets()
{
    auto* dialog = new SecretsDialog(m_services, m_form->recipe().secrets, this);
    connect(dialog, &SecretsDialog::namesChanged, this, [this](const QStringList& names) {
        Recipe changed = m_form->recipe();
        changed.secrets = names;
        const auto dropIfGone = [&names](ComponentChoice& choice) {
            choice.secret = names.contains(choice.secret) ? choice.secret : QString();
        };
        dropIfGone(changed.rocm);
        std::ranges::for_each(changed.components, dropIfGone);
        m_form->change(changed);
    });
    connect(dialog, &SecretsDialog::keptOnlyInMemory, this, [this](const QString& name) {
        m_notice->showMessage(Tone::Warning, tr("There is no keychain."),
                              tr("%1 is kept only until you quit.").arg(name));
    });
    dialog->open();
}

void RecipesPage::importSpackYaml()
{
    chooseFile(this, tr("Choose a spack.yaml"), QFileDialog::AcceptOpen, {}, [this](const QString& path) {
        const auto take = [this, path](const QString& text) {
            m_notice->attempt([&] {
                m_form->change(withSpackYaml(m_form->recipe(), text, path));
                m_notice->showMessage(Tone::Good, {},
                                      tr("Took the packages, settings and any preferred GPU targets of %1.").arg(path));
            });
        };
        startTask(this, [path](const TaskContext&) { return readTextFile(path); }, take, m_notice->errorHandler());
    });
}

void RecipesPage::exportTo(const QString& title, const QString& name,
                           const std::function<QString(const Plan&, const QString&)>& write)
{
    if (!m_plan && !m_problem->isHidden()) {
        m_notice->showError({tr("The recipe has an error."), tr("Correct it, and then export the recipe.")});
        return;
    }
    showPlanThen([this, title, name, write](const Plan& plan, const RecipeList::Reading&) {
        const auto chosen = [this, plan, write](const QString& path) {
            startTask(
                this, [plan, write, path](const TaskContext&) { return write(plan, path); },
                [this, path](const QString& remark) {
                    m_notice->showMessage(Tone::Good, {}, tr("Exported to %1. %2").arg(path, remark).trimmed());
                },
                m_notice->errorHandler());
        };
        name.isEmpty() ? chooseFolder(this, title, chosen)
                       : chooseFile(this, title, QFileDialog::AcceptSave, name, chosen);
    });
}

void RecipesPage::exportFile(const QString& title, const QString& fileName,
                             const std::function<QString(const Plan&)>& write, const QString& remark)
{
    exportTo(title, fileName, [write, remark](const Plan& plan, const QString& path) {
        writeFile(path, write(plan).toUtf8());
        return remark;
    });
}

void RecipesPage::whenTrusted(const std::function<void(const Recipe&)>& action)
{
    const auto proceed = [this, action](const Plan& plan, const RecipeList::Reading& reading) {
        if (reading.isTrusted) {
            action(Recipe(plan.recipe));
            return;
        }
        const QStringList hosts = m_host->names();
        reviewRecipe(this, plan.recipe, hosts.size() > 3 ? tr("%1 hosts").arg(hosts.size()) : hosts.join(", "),
                     [this, action, recipe = plan.recipe, key = reading.reviewKey, label = m_list->draft().label] {
                         m_list->trust(label, key);
                         action(recipe);
                     });
    };
    m_list->catchUpWithFile([this, proceed] { showPlanThen(proceed); });
}

} // namespace rockyard
