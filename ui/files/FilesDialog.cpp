#include "ui/files/FilesDialog.h"

#include "core/inventory/Inventory.h"
#include "core/probe/Probe.h"
#include "ui/widgets/ElidedLabel.h"

#include <QApplication>
#include <QDrag>
#include <QElapsedTimer>
#include <QMimeData>
#include <QScreen>
#include <QStandardPaths>

namespace rockyard {
namespace {

constexpr const char* hostFilesType = "application/x-rockyard-host-files";

/// Folders are marked as in the host's list, by a slash.
class LocalFiles : public QFileSystemModel {
public:
    using QFileSystemModel::QFileSystemModel;
    QVariant data(const QModelIndex& index, int role) const override
    {
        const QVariant value = role == Qt::DecorationRole ? QVariant() : QFileSystemModel::data(index, role);
        return role == Qt::DisplayRole && isDir(index) ? QVariant(value.toString() + '/') : value;
    }
};

} // namespace

FilesDialog::FilesDialog(Services& services, const QString& host, const QString& container, const QString& startAt,
                         QWidget* parent)
    : QDialog(parent), m_localFiles(new LocalFiles(this)), m_state(named("transferState", new ElidedLabel({})))
{
    m_reach = [&services, host, container](const std::stop_token& stop) {
        return Place{connectTo(services, host, stop), container,
                     container.isEmpty() ? QStringList()
                                         : probeHostOnce(services, host, stop).facts.requireEngine().command};
    };
    const QString place = container.isEmpty() ? host : tr("%1 on %2").arg(container, host);
    QVBoxLayout* layout = startDialog(this, tr("Files on %1").arg(host), 110);
    QHBoxLayout* sides = makeRow({makeLocalSide(), makeHostSide(place)});
    sides->setSpacing(18);
    sides->setStretch(0, 2);
    sides->setStretch(1, 3);
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setFixedWidth(fontMetrics().averageCharWidth() * 30);
    QPushButton* close = onClick(makeButton("cancel", tr("Close")), this, &FilesDialog::reject);
    QHBoxLayout* footer = makeRow({m_state, m_bar, m_stop, close});
    footer->setStretch(0, 1);
    addParts(layout, {{sides, 1}, m_problem, footer});
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false); // Enter opens a folder.
    }
    resize(QSize(fontMetrics().averageCharWidth() * 150, fontMetrics().height() * 36)
               .boundedTo(screen()->availableSize() * 0.92));
    connect(m_stop, &QPushButton::clicked, this, [this] {
        m_transfer.cancel();
        setBusy(false);
        m_state->setText(tr("Cancelled. A download goes on from here when you start it again."));
    });
    setBusy(false);
    m_state->setText(tr("Select files and click a button, or drag them across."));
    const QString downloads = QStandardPaths::writableLocation(QStandardPaths::DownloadLocation);
    goToLocal(QFileInfo(downloads).isDir() ? downloads : QDir::homePath());
    goTo(startAt);
}

QWidget* FilesDialog::makeLocalSide()
{
    m_local->setModel(m_localFiles);
    m_local->setAccessibleName(tr("Files of this computer"));
    m_local->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_local->setUniformItemSizes(true);
    m_local->setDragEnabled(true);
    m_local->viewport()->setAcceptDrops(true);
    m_local->viewport()->installEventFilter(this);
    QPushButton* up =
        onClick(makeButton("localUp", tr("Up")), this, [this] { goToLocal(m_localFiles->rootPath() + "/.."); });
    auto* side = new QWidget;
    makeColumn(side, {makeLabel(tr("This computer"), TextStyle::Strong),
                      makeRow({m_localPath, up}),
                      {m_local, 1},
                      makeRow({nullptr, m_upload})});
    connect(m_localPath, &QLineEdit::editingFinished, this,
            [this] { goToLocal(expandHome(m_localPath->text().trimmed(), QDir::homePath())); });
    connect(m_local, &QListView::activated, this,
            [this](const QModelIndex& index) { goToLocal(m_localFiles->filePath(index)); });
    connect(m_upload, &QPushButton::clicked, this, [this] {
        QStringList paths;
        for (const QModelIndex& index : m_local->selectionModel()->selectedIndexes()) {
            paths << m_localFiles->filePath(index);
        }
        startUpload(paths);
    });
    return side;
}

QWidget* FilesDialog::makeHostSide(const QString& title)
{
    m_files->allowSorting();
    m_files->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_files->viewport()->setAcceptDrops(true);
    m_files->viewport()->installEventFilter(this);
    QPushButton* up = onClick(makeButton("hostUp", tr("Up")), this, [this] { goTo(m_shown + "/.."); });
    auto* side = new QWidget;
    makeColumn(
        side,
        {makeLabel(title, TextStyle::Strong), makeRow({m_path, up}), {m_files, 1}, makeRow({m_download, nullptr})});
    connect(m_path, &QLineEdit::returnPressed, this, [this] { goTo(m_path->text().trimmed()); });
    connect(m_files, &RowTable::activated, this, [this] {
        if (m_files->selectedKey().endsWith('/')) {
            goTo(m_shown + '/' + m_files->selectedKey());
        }
    });
    connect(m_download, &QPushButton::clicked, this, [this] { startDownload(chosenOnHost()); });
    return side;
}

void FilesDialog::goToLocal(const QString& path)
{
    if (QFileInfo(path).isDir() && QDir::cleanPath(path) != m_localFiles->rootPath()) {
        m_local->clearSelection();
        m_local->setRootIndex(m_localFiles->setRootPath(QDir::cleanPath(path)));
    }
    m_localPath->setText(m_localFiles->rootPath());
}

void FilesDialog::goTo(const QString& path)
{
    m_listing.cancel();
    m_listing = startTask(
        this,
        [reach = m_reach, path](const TaskContext& task) { return listFiles({reach(task.stop()), path}, task.stop()); },
        [this](const FileListing& listing) { showListing(listing); }, m_problem->errorHandler());
}

void FilesDialog::showListing(const FileListing& listing)
{
    if (std::exchange(m_shown, listing.path) != listing.path) {
        m_problem->hide();
    }
    m_path->setText(m_shown);
    std::vector<Row> rows;
    for (const auto& [path, facts] : listing.files) {
        const bool isFolder = facts.kind == FileFacts::Kind::Folder;
        const QString name = QString::fromStdString(nameOf(path)) + (isFolder ? "/" : "");
        rows.push_back({name,
                        {{name},
                         isFolder ? Cell() : Cell{formatBytes(facts.size), Tone::Plain, facts.size},
                         dateCell(QDateTime::fromSecsSinceEpoch(facts.modifiedAt))}});
    }
    std::ranges::sort(rows, [](const Row& first, const Row& second) {
        const auto rank = [](const Row& row) { return std::pair(row.key.startsWith('.'), !row.key.endsWith('/')); };
        return rank(first) == rank(second) ? naturallyBefore(first.key, second.key) : rank(first) < rank(second);
    });
    if (rows.size() >= mostFilesListed) {
        m_state->setText(
            tr("Only %L1 files are listed. The folder as a whole can still be downloaded.").arg(mostFilesListed));
    }
    m_files->setRows(std::move(rows));
}

QStringList FilesDialog::chosenOnHost() const
{
    QStringList paths;
    for (const QString& name : m_files->selectedKeys()) {
        paths << m_shown + '/' + name;
    }
    return paths;
}

bool FilesDialog::eventFilter(QObject* watched, QEvent* event)
{
    if (auto* drop = dynamic_cast<QDropEvent*>(event)) {
        return takeDrag(watched, drop);
    }
    const auto* mouse = watched == m_files->viewport() ? dynamic_cast<QMouseEvent*>(event) : nullptr;
    if (mouse && event->type() == QEvent::MouseButtonPress) {
        m_pressedAt = mouse->pos();
    } else if (mouse && event->type() == QEvent::MouseMove && mouse->buttons() == Qt::LeftButton &&
               m_files->indexAt(m_pressedAt).isValid()) {
        if ((mouse->pos() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance()) {
            auto* drag = new QDrag(this);
            drag->setMimeData(new QMimeData);
            drag->mimeData()->setData(hostFilesType, "selection");
            drag->exec(Qt::CopyAction);
        }
        return true;
    }
    return QDialog::eventFilter(watched, event);
}

bool FilesDialog::takeDrag(QObject* watched, QDropEvent* event)
{
    QStringList local;
    for (const QUrl& url : event->mimeData()->urls()) {
        local << url.toLocalFile();
    }
    local.removeAll({});
    const bool isUpload = watched == m_files->viewport();
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(m_upload->isEnabled() &&
                       (isUpload ? !local.isEmpty() : event->mimeData()->hasFormat(hostFilesType)));
    if (event->type() == QEvent::Drop && event->isAccepted()) {
        isUpload ? startUpload(local) : startDownload(chosenOnHost());
    }
    return true;
}

void FilesDialog::startDownload(const QStringList& paths)
{
    if (paths.isEmpty()) {
        m_state->setText(tr("Select what to download first."));
        return;
    }
    transfer(tr("Downloading"),
             [paths, folder = m_localFiles->rootPath()](const Place& place, bool replaces, const FileProgress& progress,
                                                        const std::stop_token& stop) {
                 Paths skipped;
                 for (const QString& path : paths) {
                     std::ranges::move(download(place, path, folder, replaces, progress, stop).skipped,
                                       std::back_inserter(skipped));
                 }
                 return skipped;
             });
}

void FilesDialog::startUpload(const QStringList& paths)
{
    if (paths.isEmpty() || m_shown.isEmpty()) {
        m_state->setText(tr("Select what to upload, and open the folder that it is to go to."));
        return;
    }
    transfer(tr("Uploading"), [paths, folder = m_shown](const Place& place, bool replaces, const FileProgress& progress,
                                                        const std::stop_token& stop) {
        return upload(paths, {place, folder}, replaces, progress, stop).skipped;
    });
}

void FilesDialog::transfer(const QString& doing, const Work& work, bool replaces)
{
    setBusy(true);
    m_problem->hide();
    m_state->setText(doing + "…");
    const auto finish = [this](const QString& text) {
        setBusy(false);
        m_state->setText(text);
        goTo(m_shown);
    };
    const auto run = [this, reach = m_reach, doing, work, replaces, finish](const TaskContext& task) {
        QElapsedTimer shown;
        shown.start();
        const auto progress = [&](qint64 done, qint64 total) {
            if (shown.elapsed() > 100) {
                shown.restart();
                task.post([this, doing, done, total] {
                    m_bar->setRange(0, 1000);
                    m_bar->setValue(static_cast<int>(done * 1000 / std::max({total, done, qint64{1}})));
                    m_state->setText(tr("%1: %2 of %3").arg(doing, formatBytes(done), formatBytes(total)));
                });
            }
        };
        try {
            const QStringList skipped = shownPaths(work(reach(task.stop()), replaces, progress, task.stop()));
            task.post([finish, skipped] {
                finish(skipped.isEmpty() ? tr("Everything has arrived.")
                                         : tr("Done, without what is unreadable or a link that leads outside: %1")
                                               .arg(skipped.mid(0, 5).join(", ")));
            });
        } catch (const WouldOverwrite& taken) {
            task.post([this, finish, taken, doing, work] {
                finish(tr("Nothing was replaced."));
                confirm(this, taken.summary(), tr("What is replaced can't be brought back."), tr("Replace"),
                        [this, doing, work] { transfer(doing, work, true); });
            });
        }
    };
    m_transfer = startWorker(this, run, [this, finish](const Error& error) {
        finish({});
        m_problem->showError(error);
    });
}

void FilesDialog::setBusy(bool busy)
{
    m_bar->setRange(0, 0);
    m_bar->setVisible(busy);
    m_stop->setVisible(busy);
    m_upload->setEnabled(!busy);
    m_download->setEnabled(!busy);
}

void FilesDialog::reject()
{
    if (m_stop->isHidden()) {
        QDialog::reject();
    } else {
        confirm(this, tr("Stop the transfer?"), tr("Closing ends it. What has arrived stays."), tr("Stop and close"),
                [this] { done(Rejected); });
    }
}

} // namespace rockyard
