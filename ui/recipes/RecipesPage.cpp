#include "ui/recipes/RecipesPage.h"

#include "core/recipes/Dockerfile.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/RecipeLibrary.h"
#include "ui/widgets/FormDialog.h"

#include <QScrollBar>
#include <QSplitter>
#include <QTimer>

namespace rockyard {

RecipesPage::RecipesPage(Services& services, HostBoard& board, QWidget* parent)
    : QWidget(parent), m_services(services), m_board(board)
{
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_chooser->setMinimumContentsLength(16);
    // Measuring a thousand names would stall the window.
    m_host->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_host->setMinimumContentsLength(20);
    m_tag->setAccessibleName(tr("Image name"));
    m_tag->setMinimumWidth(fontMetrics().averageCharWidth() * 36);
    m_notice->allowDismissing();
    m_save->setShortcut(QKeySequence::Save);
    m_dockerfile->setReadOnly(true);
    m_views->setObjectName("recipeViews");
    m_views->addTab(m_dockerfile, tr("Dockerfile"));
    m_views->addTab(m_text, tr("Recipe file"));
    m_views->setTabToolTip(1, tr("The whole recipe as YAML, with its checks, steps and launch settings"));

    QPushButton* open = makeButton("openRecipe", tr("Open file…"));
    QVBoxLayout* page = startPage(this, tr("Recipes"), {m_chooser, open, m_save});
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    QScrollArea* formArea = makeScrolling(m_form);
    splitter->addWidget(formArea);
    splitter->addWidget(m_views);
    splitter->setSizes({4200, 5800});
    page->addWidget(m_notice);
    page->addWidget(splitter, 1);
    page->addWidget(m_problem);
    page->addLayout(makeRow({nullptr, makeLabel(tr("Image")), m_tag, makeLabel(tr("on")), m_host, m_build}));
    setFocusProxy(m_chooser);

    connect(m_form, &RecipeForm::edited, this, &RecipesPage::takeForm);
    // The user's packages come last, and the form grows only once its new row has been laid out.
    connect(m_form, &RecipeForm::packageAdded, this, [bar = formArea->verticalScrollBar()] {
        QTimer::singleShot(100, bar, [bar] { bar->setValue(bar->maximum()); });
    });
    connect(m_text, &CodeView::textChanged, this, &RecipesPage::takeText);
    connect(m_host, &QComboBox::activated, this, &RecipesPage::showPreview);
    connect(m_chooser, &QComboBox::activated, this, &RecipesPage::showDraft);
    connect(m_chooser, &QComboBox::activated, m_notice, &QWidget::hide);
    connect(&board, &HostBoard::inventoryRead, this, &RecipesPage::showHosts);
    connect(&board, &HostBoard::hostsAnswered, this, [this](const QStringList& names) {
        if (names.contains(m_host->currentText())) {
            showPreview();
        }
    });
    connect(open, &QPushButton::clicked, this, &RecipesPage::chooseFileToOpen);
    connect(m_save, &QPushButton::clicked, this, &RecipesPage::save);
    connect(m_build, &QPushButton::clicked, this,
            [this] { Q_EMIT buildRequested({m_form->recipe(), m_host->currentText(), m_tag->text().trimmed()}); });
    loadLibrary();
    showHosts();
}

void RecipesPage::loadLibrary()
{
    try {
        m_catalog = Catalog::load(m_services.folders);
        const RecipeListing listing = listRecipes(m_services.folders, m_catalog);
        for (const auto& [name, listed] : listing.recipes) {
            addDraft(name, listed.path);
        }
        if (!listing.problems.empty()) {
            m_notice->showError(listing.problems.front());
        }
    } catch (const Error& error) {
        m_notice->showMessage(Tone::Bad, error.summary(), error.advice() + tr(" Then start Rockyard again."));
        m_drafts.push_back({});
        m_chooser->addItem({});
        setEnabled(false);
        return;
    }
    m_chooser->setCurrentText(starterRecipeName);
    showDraft();
}

void RecipesPage::addDraft(const QString& label, const QString& path)
{
    const QString text = readTextFile(path);
    m_drafts.push_back({label, path, text, text});
    m_chooser->addItem(label);
}

void RecipesPage::chooseFileToOpen()
{
    chooseFile(this, tr("Open a recipe"), QFileDialog::AcceptOpen, {}, [this](const QString& path) { openFile(path); });
}

void RecipesPage::openFile(const QString& path)
{
    try {
        addDraft(QFileInfo(path).fileName(), path);
    } catch (const Error& error) {
        m_notice->showError(error);
        return;
    }
    m_chooser->setCurrentIndex(m_chooser->count() - 1);
    showDraft();
    m_views->setCurrentWidget(m_text);
    m_notice->showMessage(
        Tone::Info, {},
        tr("A recipe runs commands on your host, and can mount a folder there. Read it before you build it."));
}

void RecipesPage::editRecipeOf(const Job& job)
{
    const auto isTheSame = [&](const Draft& each) {
        try {
            return writeRecipe(readRecipe(each.text, each.label, m_catalog)) == job.recipeText;
        } catch (const Error&) {
            return false;
        }
    };
    const auto index = std::ranges::find_if(m_drafts, isTheSame) - m_drafts.begin();
    if (index == m_chooser->count()) {
        m_drafts.push_back({tr("%1, as built").arg(job.lock.recipe), {}, job.recipeText, job.recipeText});
        m_chooser->addItem({});
    }
    m_chooser->setCurrentIndex(static_cast<int>(index));
    m_host->setCurrentText(job.host);
    showDraft();
}

void RecipesPage::showDraft()
{
    // If its text can't be read, the last recipe must not stay on show.
    m_form->showRecipe({}, m_catalog);
    m_dockerfile->clear();
    m_tag->setPlaceholderText({});
    {
        const QSignalBlocker notAnEdit(m_text);
        m_text->setPlainText(draft().text);
    }
    takeText();
}

void RecipesPage::takeText()
{
    draft().text = m_text->toPlainText();
    try {
        m_form->showRecipe(readRecipe(draft().text, draft().label, m_catalog), m_catalog);
        m_textIsReadable = true;
    } catch (const Error& problem) {
        m_textIsReadable = false;
        m_views->setCurrentWidget(m_text);
        showProblem(problem);
    }
    // An edit in the form would overwrite text that is only a typo away from being right.
    m_form->setEnabled(m_textIsReadable);
    showPreview();
}

void RecipesPage::takeForm()
{
    draft().text = writeRecipe(m_form->recipe());
    const QSignalBlocker notAnEdit(m_text);
    m_text->showText(draft().text);
    showPreview();
}

void RecipesPage::showPreview()
{
    const bool edited = draft().text != draft().savedText;
    m_chooser->setItemText(m_chooser->currentIndex(), edited ? tr("%1 (edited)").arg(draft().label) : draft().label);
    if (!m_textIsReadable) {
        return;
    }
    const HostBoard::Entry* host = m_board.find(m_host->currentText());
    const auto facts = host ? host->result.facts : nullptr;
    const QStringList hostTargets = facts ? facts->targets() : QStringList();
    try {
        const Plan plan = makePlan(m_form->recipe(), m_catalog, hostTargets);
        m_form->showPlan(plan, hostTargets);
        m_dockerfile->showText(renderDockerfile(plan, plan.unpinnedLock()).text);
        m_tag->setPlaceholderText(defaultTag(plan.recipe.name, facts ? facts->account.name : "USER"));
        m_problem->hide();
        m_dockerfile->setEnabled(true);
        m_build->setEnabled(true);
        m_save->setEnabled(edited);
    } catch (const Error& problem) {
        showProblem(problem);
    }
}

void RecipesPage::showProblem(const Error& problem)
{
    m_problem->showError(problem);
    for (QWidget* stale : std::initializer_list<QWidget*>{m_dockerfile, m_build, m_save}) {
        stale->setEnabled(false);
    }
}

void RecipesPage::showHosts()
{
    QStringList names;
    QStringList shown;
    for (const HostBoard::Entry& entry : m_board.entries()) {
        names << entry.host.name;
    }
    for (int index = 0; index < m_host->count(); ++index) {
        shown << m_host->itemText(index);
    }
    if (names != shown) {
        const QString chosen = m_host->currentText();
        m_host->clear();
        m_host->addItems(names);
        m_host->setCurrentText(chosen);
    }
    showPreview();
}

void RecipesPage::chooseHost(const QString& name)
{
    m_host->setCurrentText(name);
    showPreview();
}

QStringList RecipesPage::unsavedRecipes() const
{
    QStringList labels;
    for (const Draft& each : m_drafts) {
        if (each.text != each.savedText) {
            labels << each.label;
        }
    }
    return labels;
}

// A file goes back where it came from. A starter, or a recipe under a new name, goes to the user's recipes.
void RecipesPage::save()
{
    const QString name = m_form->recipe().name;
    const bool fromElsewhere = !draft().path.isEmpty() && !isInLibrary(m_services.folders, draft().path);
    const bool inPlace = fromElsewhere || (name == draft().label && !draft().path.startsWith(':'));
    const QString path = inPlace ? draft().path : savedRecipePath(m_services.folders, name);
    const QString label = fromElsewhere ? draft().label : name;
    if (inPlace || !QFile::exists(path)) {
        writeDraft(path, label);
    } else {
        confirm(this, tr("Replace your recipe %1?").arg(name), tr("What %1 holds now will be lost.").arg(path),
                tr("Replace"), [this, path, label] { writeDraft(path, label); });
    }
}

void RecipesPage::writeDraft(const QString& path, const QString& label)
{
    const Draft saved{label, path, draft().text, draft().text};
    try {
        ensureFolder(QFileInfo(path).path());
        writeFile(path, saved.text.toUtf8());
    } catch (const Error& error) {
        m_notice->showError(error);
        return;
    }
    if (label != draft().label) {
        draft().text = draft().savedText;
        m_chooser->setItemText(m_chooser->currentIndex(), draft().label);
        const auto index = std::ranges::find(m_drafts, label, &Draft::label) - m_drafts.begin();
        if (index == m_chooser->count()) {
            addDraft(label, path);
        }
        m_chooser->setCurrentIndex(static_cast<int>(index));
    }
    draft() = saved;
    showPreview();
    m_notice->showMessage(Tone::Good, {}, tr("Saved as %1.").arg(path));
}

} // namespace rockyard
