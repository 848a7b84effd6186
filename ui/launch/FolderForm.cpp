#include "ui/launch/FolderForm.h"

#include "ui/launch/FolderBrowser.h"
#include "ui/widgets/FileDialogs.h"
#include "ui/widgets/Icons.h"

namespace rockyard {

FolderForm::FolderForm(Services& services, QString host, const std::vector<Mount>& mounts, bool freezesCode)
    : m_services(services), m_host(std::move(host))
{
    QPushButton* browseWorkspace = makeButton("browseWorkspace", tr("Browse…"), "folder");
    QPushButton* add = makeButton("addMount", tr("Add a folder…"), "add");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    QPushButton* chooseSynced = onClick(makeButton("chooseSyncedFolder", tr("Choose…"), "folder"), this, [this] {
        chooseFolder(this, tr("Choose the folder to sync"), [this](const QString& path) { setSyncedFolder(path); });
    });
    const QString copy = freezesCode ? tr("The run gets a copy of this folder on %1, as it is when you submit.")
                                     : tr("The shell opens in a copy of this folder on %1, which follows your edits.");
    addParts(layout, {makeLabel(tr("Your code"), TextStyle::Strong),
                      makeParagraph(copy.arg(m_host) + tr(" Files that git ignores are not copied."), TextStyle::Muted),
                      makeRow({m_sync, chooseSynced})});
    layout->addSpacing(12);
    layout->addWidget(makeLabel(tr("Workspace"), TextStyle::Strong));
    layout->addWidget(makeParagraph(tr("A folder on %1 that is mounted at the same path, and created if it is missing. "
                                       "It is the working folder unless you choose one under Your code.")
                                        .arg(m_host),
                                    TextStyle::Muted));
    layout->addLayout(makeRow({m_workspace, browseWorkspace}));
    layout->addSpacing(12);
    layout->addWidget(makeLabel(tr("Data"), TextStyle::Strong));
    layout->addWidget(makeParagraph(tr("More of the host's folders, such as data sets and models."), TextStyle::Muted));
    layout->addLayout(m_list);
    layout->addLayout(makeRow({add, nullptr}));
    layout->addStretch();
    std::ranges::for_each(mounts, [this](const Mount& mount) { addMount(mount); });

    connect(m_sync, &QLineEdit::textChanged, this, &FolderForm::changed);
    connect(m_workspace, &QLineEdit::textChanged, this, &FolderForm::changed);
    connect(browseWorkspace, &QPushButton::clicked, this,
            [this] { browse(workspace(), [this](const QString& path) { setWorkspace(path); }); });
    connect(add, &QPushButton::clicked, this,
            [this] { browse({}, [this](const QString& path) { addMount({path}); }); });
}

void FolderForm::browse(const QString& startAt, const std::function<void(const QString&)>& chosen)
{
    auto* browser = openDialog(new FolderBrowser(m_services, m_host, startAt, this));
    connect(browser, &FolderBrowser::chosen, this, chosen);
}

void FolderForm::addMount(const Mount& mount)
{
    const MountRow row{makeLineEdit("mountSource", tr("On the host"), tr("Path on the host")),
                       makeLineEdit("mountTarget", tr("The same path inside"), tr("Path in the container")),
                       makeCheckBox("mountReadOnly", tr("Read-only"), mount.readOnly)};
    row.source->setText(mount.source);
    row.target->setText(mount.target);
    QPushButton* remove = makeToolButton("removeMount", {}, themedIcon("close"), tr("Remove this mount"));
    auto* line = new QWidget;
    line->setLayout(makeRow({row.source, makeLabel("→", TextStyle::Muted), row.target, row.readOnly, remove}));
    m_list->addWidget(line);
    m_rows.push_back(row);

    connect(row.source, &QLineEdit::textChanged, this, &FolderForm::changed);
    connect(row.target, &QLineEdit::textChanged, this, &FolderForm::changed);
    connect(row.readOnly, &QCheckBox::toggled, this, &FolderForm::changed);
    connect(remove, &QPushButton::clicked, this, [this, row, line] {
        std::erase_if(m_rows, [&](const MountRow& each) { return each.source == row.source; });
        line->deleteLater();
        Q_EMIT changed();
    });
    Q_EMIT changed();
}

void FolderForm::setMounts(const std::vector<Mount>& wanted)
{
    if (wanted == mounts()) {
        return;
    }
    m_rows.clear();
    clearLayout(m_list);
    std::ranges::for_each(wanted, [this](const Mount& mount) { addMount(mount); });
}

std::vector<Mount> FolderForm::mounts() const
{
    std::vector<Mount> mounts;
    for (const MountRow& row : m_rows) {
        if (const QString source = row.source->text().trimmed(); !source.isEmpty()) {
            mounts.push_back({source, row.target->text().trimmed(), row.readOnly->isChecked()});
        }
    }
    return mounts;
}

} // namespace rockyard
