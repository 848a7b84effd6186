#include "ui/launch/FolderBrowser.h"

#include "core/inventory/Inventory.h"

#include <QDir>
#include <QKeyEvent>

namespace rockyard {

FolderBrowser::FolderBrowser(Services& services, const QString& host, const QString& startAt, QWidget* parent)
    : FormDialog(tr("Choose a folder on %1").arg(host), tr("Choose"), parent), m_services(services), m_host(host)
{
    QPushButton* up = onClick(makeButton("folderUp", tr("Up"), "up"), this, [this] { goTo(m_shown + "/.."); });
    QPushButton* home = onClick(makeButton("folderHome", tr("Home")), this, [this] { goTo("~"); });
    m_folders->setAccessibleName(tr("Folders"));
    m_folders->setUniformItemSizes(true);
    m_folders->setIconSize({16, 16});
    m_folders->setMinimumHeight(fontMetrics().height() * 18);
    form()->addRow(makeRow({m_path, up, home}));
    setBody({m_folders, m_state}, m_folders);
    setReady(false);

    connect(m_folders, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) { goTo(pathOf(item)); });
    connect(m_folders, &QListWidget::itemSelectionChanged, this, [this] {
        const QListWidgetItem* item = m_folders->selectedItems().value(0);
        m_path->setText(item ? pathOf(item) : m_shown);
    });
    goTo(startAt, true);
}

QString FolderBrowser::pathOf(const QListWidgetItem* item) const
{
    return QDir::cleanPath(m_shown + '/' + item->text());
}

void FolderBrowser::goTo(const QString& path, bool orHome)
{
    m_listing.cancel();
    m_state->setText(tr("Reading…"));
    m_listing = startTask(
        this,
        [&services = m_services, host = m_host, path](const TaskContext& task) {
            return listFolders(*connectTo(services, host, task.stop()), path, task.stop());
        },
        [this](const FolderListing& listing) { showListing(listing); },
        [this, orHome](const Error& error) {
            m_state->setText(error.message());
            if (orHome) {
                goTo("~");
            }
        });
}

void FolderBrowser::showListing(const FolderListing& listing)
{
    m_shown = QDir::cleanPath(listing.path);
    m_folders->clear();
    const QIcon icon = themedIcon("folder", Tone::Muted);
    for (const QString& name : listing.folders) {
        m_folders->addItem(new QListWidgetItem(icon, name));
    }
    m_path->setText(m_shown);
    QStringList facts{listing.writable ? tr("You may write here.") : tr("You may only read here.")};
    if (listing.folders.isEmpty()) {
        facts << tr("It has no folders.");
    } else if (listing.folders.size() >= mostFoldersListed) {
        facts << tr("Only %L1 folders are listed. Type the path of another.").arg(mostFoldersListed);
    }
    m_state->setText(facts.join(' '));
    setReady(true);
}

// Enter goes into a folder, and only the button chooses it.
void FolderBrowser::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && m_path->hasFocus() && m_path->text() != m_shown) {
        goTo(m_path->text().trimmed());
    } else if (event->key() == Qt::Key_Backspace && m_folders->hasFocus()) {
        goTo(m_shown + "/..");
    } else if (!isEnter || !m_folders->hasFocus()) {
        FormDialog::keyPressEvent(event);
    }
}

void FolderBrowser::submit()
{
    Q_EMIT chosen(m_path->text().trimmed());
}

} // namespace rockyard
