#include "ui/recipes/ComponentDialog.h"

#include "core/recipes/Patches.h"
#include "core/recipes/Validation.h"
#include "ui/recipes/Fields.h"
#include "ui/recipes/SwitchTree.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/FileDialogs.h"

namespace rockyard {
namespace {

QLayout* makeSourceRow(QLineEdit* source, QWidget* dialog)
{
    QPushButton* folder = makeButton("chooseSourceFolder", ComponentDialog::tr("Folder…"));
    source->setAccessibleName(ComponentDialog::tr("Source"));
    QObject::connect(folder, &QPushButton::clicked, dialog, [source, dialog] {
        chooseFolder(dialog, ComponentDialog::tr("Build from a folder of this computer"),
                     [source](const QString& path) { source->setText(path); });
    });
    return makeRow({source, folder});
}

} // namespace

ComponentDialog::ComponentDialog(const CatalogEntry& entry, const ComponentChoice& choice, const QStringList& secrets,
                                 Accept accept, QWidget* parent)
    : FormDialog(tr("Settings of %1")
                     .arg(choice.name == rocmComponentName ? tr("ROCm from %1").arg(choice.kind) : choice.name),
                 tr("Apply"), parent),
      m_choice(choice), m_accept(std::move(accept))
{
    m_source->setText(choice.source);
    m_source->setPlaceholderText(entry.source);
    form()->addRow(tr("Source"), makeSourceRow(m_source, this));
    form()->setRowVisible(form()->rowCount() - 1, entry.takesVersion());
    m_optionsRow = form()->rowCount();
    addCommonFields(secrets, entry.isCompiled() || !choice.patches.isEmpty() || choice.editable);
    showOptions(entry);
    if (!entry.docs.isEmpty() && entry.role != CatalogEntry::Role::Kind) {
        setBody({named("componentDocs", makeParagraph(tr("Documentation: %1").arg(entry.docs), TextStyle::Muted))});
    }
}

ComponentDialog::ComponentDialog(const Catalog& catalog, const QStringList& secrets, Accept accept, QWidget* parent)
    : FormDialog(tr("Add a component of your own"), tr("Add"), parent), m_accept(std::move(accept)),
      m_version(makeLineEdit("componentVersion", tr("A branch, tag or commit; the default branch if empty"))),
      m_name(makeLineEdit("componentName", tr("Taken from the source")))
{
    QComboBox* kinds = makeComboBox("componentKind", tr("Kind"));
    QLabel* about = new ElidedLabel({});
    for (const CatalogEntry* kind : catalog.entries(CatalogEntry::Role::Kind)) {
        kinds->addItem(kind->name);
    }
    m_source->setPlaceholderText(tr("A git repository, a tar archive or a folder: https://example.org/my-ops.git"));
    form()->addRow(tr("Kind"), kinds);
    form()->addRow(QString(), about);
    form()->addRow(tr("Source"), makeSourceRow(m_source, this));
    form()->addRow(tr("Version"), m_version);
    form()->addRow(tr("Name"), m_name);
    m_optionsRow = form()->rowCount();
    addCommonFields(secrets, true);
    const auto showKind = [this, &catalog, about](const QString& kind) {
        m_choice.kind = kind;
        about->setText(catalog.entryFor(m_choice).description);
        showOptions(catalog.entryFor(m_choice));
    };
    kinds->setCurrentText("python-git");
    showKind(kinds->currentText());
    connect(kinds, &QComboBox::currentTextChanged, this, showKind);
    m_source->setFocus();
}

void ComponentDialog::addCommonFields(const QStringList& secrets, bool isCompiled)
{
    setMinimumWidth(fontMetrics().averageCharWidth() * 112);
    m_env = makeLinesEdit("componentEnv", joinAssignments(m_choice.env),
                          tr("For its build, one on each line: MAX_JOBS=8"), 2);
    form()->addRow(tr("Variables"), m_env);
    if (!isCompiled) {
        return;
    }
    if (!secrets.isEmpty()) {
        m_secret = makeComboBox("componentSecret", tr("Secret"));
        m_secret->addItem(secrets.size() == 1 ? tr("Automatic: %1 for a source of your own").arg(secrets.front())
                                              : tr("None"));
        m_secret->addItems(secrets);
        m_secret->setCurrentIndex(static_cast<int>(secrets.indexOf(m_choice.secret)) + 1);
        form()->addRow(tr("Secret"), m_secret);
    }
    if (m_choice.name != rocmComponentName) {
        m_editable = makeCheckBox("componentEditable", tr("Put its checkout in my workspace, and run it from there"),
                                  m_choice.editable);
        form()->addRow(tr("Editable"), m_editable);
        // A folder is built as it is now, and a sync does for it what Editable does for a repository.
        const auto fitToSource = [this] {
            const bool isFolder = isLocalSource(m_source->text().trimmed());
            m_editable->setDisabled(isFolder);
            if (m_name) {
                m_version->setDisabled(isFolder);
            }
        };
        connect(m_source, &QLineEdit::textChanged, this, fitToSource);
        fitToSource();
    }
    m_patches = named("componentPatches", new QListWidget);
    m_patches->setAccessibleName(tr("Patches"));
    m_patches->setFixedHeight(fontMetrics().height() * 2 + 14);
    std::ranges::for_each(m_choice.patches, [this](const QString& patch) { addPatch(patch); });
    QPushButton* add = makeButton("addPatch", tr("Add…"));
    QPushButton* remove = makeDangerButton("removePatch", tr("Remove"));
    remove->setEnabled(false);
    form()->addRow(tr("Patches"), makeRow({m_patches, add, remove}));
    connect(m_patches, &QListWidget::currentRowChanged, remove, [remove](int row) { remove->setEnabled(row >= 0); });
    connect(remove, &QPushButton::clicked, this, [this] { delete m_patches->currentItem(); });
    connect(add, &QPushButton::clicked, this, [this] {
        chooseFile(this, tr("Add a patch"), QFileDialog::AcceptOpen, {}, [this](const QString& path) {
            try {
                addPatch(readPatchFile(path));
            } catch (const Error& error) {
                showProblem(error);
            }
        });
    });
}

void ComponentDialog::addPatch(const QString& patch)
{
    static const QRegularExpression firstFile(R"(^\+\+\+ (?:b/)?(\S+))", QRegularExpression::MultilineOption);
    const bool isText = patchForm(patch) == PatchForm::Text;
    auto* item =
        new QListWidgetItem(isText ? tr("Changes %1").arg(firstFile.match(patch).captured(1)) : patch, m_patches);
    item->setData(Qt::UserRole, patch);
}

void ComponentDialog::showOptions(const CatalogEntry& entry)
{
    for (const OptionField& field : std::exchange(m_options, {})) {
        form()->removeRow(field.widget->parentWidget());
    }
    for (const EntryOption& option : entry.options) {
        const OptionField& field = m_options.emplace_back(makeOptionField(option));
        field.widget->setObjectName("option-" + option.name);
        field.widget->setAccessibleName(option.name);
        auto* holder = new QWidget;
        const bool isFlag = option.type == EntryOption::Type::Flag;
        auto* lines = new QBoxLayout(isFlag ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, holder);
        lines->setContentsMargins(0, 0, 0, 0);
        lines->setSpacing(2);
        lines->addWidget(field.widget);
        if (!option.help.isEmpty()) {
            lines->addWidget(makeParagraph(option.help, TextStyle::Muted), isFlag ? 1 : 0);
        }
        form()->insertRow(m_optionsRow + static_cast<int>(m_options.size()) - 1, labelOf(option.name), holder);
    }
}

ComponentDialog::OptionField ComponentDialog::makeOptionField(const EntryOption& option) const
{
    const QString value = m_choice.options.value(option.name, option.defaultValue);
    if (!option.switches.empty()) {
        auto* tree = new SwitchTree(option, value);
        return {option, tree, [tree] { return tree->value(); }};
    }
    if (option.type == EntryOption::Type::List || value.contains('\n')) {
        QPlainTextEdit* edit = makeLinesEdit({}, value, tr("One on each line"),
                                             std::clamp<int>(static_cast<int>(value.count('\n')) + 2, 3, 7));
        return {option, edit, [edit] { return edit->toPlainText().trimmed(); }};
    }
    if (option.type == EntryOption::Type::Flag) {
        QCheckBox* box = makeCheckBox({}, {}, value == "true");
        return {option, box, [box] { return QString(box->isChecked() ? "true" : "false"); }};
    }
    if (!option.choices.isEmpty()) {
        QComboBox* box = makeComboBox({}, {});
        box->addItems(option.choices);
        box->setCurrentText(value);
        return {option, box, [box] { return box->currentText(); }};
    }
    QLineEdit* edit = makeLineEdit({}, {});
    edit->setText(value);
    return {option, edit, [edit] { return edit->text().trimmed(); }};
}

void ComponentDialog::submit()
{
    ComponentChoice choice = m_choice;
    choice.source = m_source->text().trimmed();
    if (isLocalSource(choice.source)) {
        choice.version.clear();
    }
    choice.env = splitAssignments(m_env->toPlainText(), "MAX_JOBS=8");
    // A default is left out of the recipe, so that it follows the catalogue.
    for (const OptionField& field : m_options) {
        if (const QString value = field.value(); value != field.option.defaultValue) {
            choice.options[field.option.name] = value;
        } else {
            choice.options.remove(field.option.name);
        }
    }
    if (m_secret) {
        choice.secret = m_secret->currentIndex() == 0 ? QString() : m_secret->currentText();
    }
    choice.editable = m_editable && m_editable->isChecked() && m_editable->isEnabled();
    choice.patches.clear();
    for (int row = 0; m_patches && row < m_patches->count(); ++row) {
        choice.patches << m_patches->item(row)->data(Qt::UserRole).toString();
    }
    if (m_name) {
        static const QRegularExpression ending(R"(\.(git|tar(\.\w+)?|tgz)([?#].*)?$)");
        choice.version = m_version->isEnabled() ? m_version->text().trimmed() : QString();
        choice.name = m_name->text().trimmed();
        if (choice.name.isEmpty()) {
            choice.name =
                QString(choice.source).replace(':', '/').section('/', -1, -1, QString::SectionSkipEmpty).remove(ending);
        }
        if (choice.name.isEmpty()) {
            throw Error(tr("The source is missing."),
                        tr("Give the URL that you would clone. Only the kind script can do without one."));
        }
    }
    m_accept(choice);
}

} // namespace rockyard
